# What an operator sets and tunes. Journeys run with one value of each.
version: 1
rules:
  - id: settings/environment-read
    reason: Only reads a setting from the environment.
    pattern:
      - read:
          - "{process.env,process#env,import.meta.env,Bun.env}.*"
          - Deno.env.get()
          - $env/**#**
          - "@nestjs/config#ConfigService().{get,getOrThrow}()"
          - ~**.{configService,environmentService,envService}.get*()
          - ~{env,this.env,serverEnv,clientEnv,useRuntimeConfig(),useRuntimeConfig().public}.*
        spreads: false
    examples:
      - |
        export const store = {
          region: process.env.PHOTO_REGION ?? 'eu', // here
        };
      - export const region = (configService) => configService.get('REGION', 'eu');
    nearMisses:
      - if (token !== process.env.ADMIN_TOKEN) refuse();
      - export const most = Number(process.env.MAX_ITEMS ?? 10);

  - id: settings/key-name
    reason: Only names a key, which its writer and its reader both take from here.
    pattern:
      - variable: ["*_{storage,cache,query,metadata,context}_key", "{storage,cache}Key", "is_*_key"]
        holds: literal
    examples:
      - export const DRAFT_STORAGE_KEY = 'draft';
    nearMisses:
      - export const sortKey = 'name';

  - id: settings/tuning
    reason: Only tunes how much work is done at once, or how often it is tried.
    pattern:
      - property: &sizes
          - "*{maxSockets,maxFreeSockets,poolSize,poolMax,poolMin,maxConnections,connectionLimit,concurrency,batchSize,chunkSize,highWaterMark,bufferSize,cacheSize,cacheTtl*,maxListeners,saltRounds,sampleRate}"
          - "{maxRetriesPerRequest,removeOnComplete,removeOnFail,overscan,maxDuration}"
      - variable: *sizes
        holds: constant
      - property: [acceptEncoding, contentLength, userAgent]
        holds: literal
      - property: [attempts, retries, priority, backoff, keepAlive, lazyConnect, enableReadyCheck, enableOfflineQueue]
        of:
          [
            "~**.*{queue,queues,jobs,boss,agenda}.{add,addBulk,send,schedule,enqueue}",
            "{bull,bullmq,bee-queue,pg-boss,ioredis,redis,http,https,undici,@nestjs/bull*}#**",
          ]
    examples:
      - export const S3_MAX_SOCKETS = 200;
      - |
        await jobs.add('weigh', { id }, {
          attempts: 3, // here
        });
    nearMisses:
      - export const PAGE_SIZE = 20;
      - |
        await logins.save({
          attempts: 3, // here
        });
