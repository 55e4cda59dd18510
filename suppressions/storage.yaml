# The bookkeeping of a database or a cache, which no single journey can see.
version: 1
rules:
  - id: storage/locks
    reason: Only matters when two requests race.
    pattern:
      - call: ~**.{forUpdate,forShare,forNoKeyUpdate,setLock,skipLocked}{,()**}
        holds: unused
      - argument: 1
        of: ~**.{transacting,setIsolationLevel,setLock}
      - property: [isolationLevel, transaction]
      - property: [lock, skipLocked]
        of: ~**.find*
      - read: ~{trx,existingTrx}
        spreads: false
    examples:
      - |
        await hives.findOne({ where: { id },
          lock: { mode: 'pessimistic_write' }, // here
        });
      - await trx.selectFrom('hives').select('id').forUpdate().execute();
      - |
        await hives.rename(
          name,
          trx, // here
        );
    nearMisses:
      - |
        export async function load(trx) {
          return await trx.selectFrom('hives').where('id', '=', 3).forUpdate().execute(); }

  - id: storage/timestamps
    reason: Only stamps when a row last changed.
    pattern:
      - property: ["{updated,modified,lastModified,lastUpdated,touched}{At,On}", lastModified]
        holds: now
    examples:
      - |
        await hives.save({
          updatedAt: sql`CURRENT_TIMESTAMP`, // here
        });
      - |
        await hives.save({
          lastModified: dayjs().toDate(), // here
        });
      - |
        await hives.save({
          updatedAt: new Date(), // here
        });
    nearMisses:
      - |
        await hives.save({
          updatedAt: dayjs(form.day).toDate(), // here
        });
      - |
        await hives.save({
          deletedAt: new Date(), // here
        });
      - |
        res.json({
          updatedAt: hive.updatedAt, // here
        });

  - id: storage/cache
    reason: Only keeps an answer, or reuses one, that would otherwise be worked out again.
    pattern:
      - call: ~**.{*cache,*cacheManager,*cacheService,lru,memo}.{set,put}
        holds: unused
      - code: const $HIT = await $CACHE.get($$$);
        where: &hit
          $HIT: ~cached*
          $CACHE: ~**.{*cache*,redis*,kv,lru,memo}
      - code: const $HIT = $CACHE.get($$$);
        where: *hit
      - property: cache
        of: ~**.find*
      - guard: ~cached{,Value,Result,Data,Entry,Response}
    # A cache that holds one of these is the only place where it is kept.
    exceptFilesWith:
      ['[oO]tp\b|OTP|[nN]once|[sS]ession|[tT]oken|[vV]erif|[aA]ttempts|[rR]ateLimit|[cC]hallenge|\b[lL]ock']
    examples:
      - rateCache.set(day, rate * 100);
      - |
        if (cached !== undefined) { // here
          show(cached);
        }
    nearMisses:
      - rateCache.delete(day);
      - cache.set(nonce, user.id + 1);
