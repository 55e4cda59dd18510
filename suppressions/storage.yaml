# A database's own bookkeeping, which no single journey can see.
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
      - read: ~{trx,existingTrx}
        spreads: false
    examples:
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
      - property: "{updated,modified,lastModified,lastUpdated,touched}{At,On}"
        holds: now
    examples:
      - |
        await hives.save({
          updatedAt: new Date(), // here
        });
    nearMisses:
      - |
        await hives.save({
          deletedAt: new Date(), // here
        });
      - |
        res.json({
          updatedAt: hive.updatedAt, // here
        });
