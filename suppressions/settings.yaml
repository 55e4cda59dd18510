# What an operator sets and tunes. Journeys run with one value of each.
version: 1
rules:
  - id: settings/environment-read
    reason: Only reads a setting from the environment.
    pattern:
      - read:
          - "{process.env,process#env,import.meta.env,Bun.env}{,.*}"
          - "**/environments/**#environment.*"
          - Deno.env.get()
          - $env/**#**
          - "{config,nconf}#get()"
          - "@nestjs/config#ConfigService().{get,getOrThrow}()"
          - ~**.{configService,environmentService,envService}.get*()
          - ~{env,this.env,serverEnv,clientEnv,useRuntimeConfig(),useRuntimeConfig().public}.*
        spreads: false
      - call: "@t3-oss/*#createEnv"
        spreads: false
      - variable: "{,server,client}env{,Vars,Validation}Schema"
        spreads: false
      - file: "**/environments/environment{,.*}.ts"
    examples:
      - |
        import config from 'config';
        export const host = config.get('db.host');
      - mailer.from = process.env.MAIL_FROM;
      - export const { MAIL_HOST, MAIL_USER = 'hives' } = process.env;
      - export const api = `${process.env.API_URL}/v1`;
      - |
        import { environment } from 'src/environments/environment';
        export const api = environment.apiUrl;
      - |
        export const envSchema = z.object({
          PORT: z.coerce.number().default(3000), // here
        });
      - |
        export const store = {
          region: process.env.PHOTO_REGION ?? 'eu', // here
        };
      - export const region = (configService) => configService.get('REGION', 'eu');
    nearMisses:
      - export const load = () => fetch(`${process.env.API_URL}/hives`);
      - export const title = (environment) => environment.name;
      - if (token !== process.env.ADMIN_TOKEN) refuse();
      - export const most = Number(process.env.MAX_ITEMS ?? 10);

  - id: settings/key-name
    reason: Only names a key, which its writer and its reader both take from here.
    pattern:
      - variable: ["*{storage,cache,query,metadata,context}Key", "is_*_key"]
        holds: literal
      - property: ["*cacheKey", storage_key]
        holds: literal
      - argument: 1
        of: ~{use{Local,Session}Storage,useStorage,atomWithStorage,persisted,PersistedState}
        holds: literal
    examples:
      - export const DRAFT_STORAGE_KEY = 'draft';
      - export const draftStorageKey = 'draft';
      - export class Hives { cacheKey = 'hives'; }
    nearMisses:
      - export const sortKey = 'name';

  - id: settings/wiring
    reason: Only registers settings, or says where a service is found.
    pattern:
      - argument: 1
        of: "@nestjs/config#registerAs"
      - code: $READ($SETTING, $$$) || $LITERAL
        where: &port
          $READ: [parseInt, Number, Number.parseInt]
          $SETTING: &ports ["process.env.{port,*_port}", "~env.{port,*{smtp,mail,db,database,redis,server}port}"]
      - code: $READ($SETTING ?? $LITERAL, $$$)
        where: *port
      - code: $READ($SETTING || $LITERAL, $$$)
        where: *port
      - code: $SETTING ?? $LITERAL
        where: &bare
          $SETTING: *ports
      - code: $SETTING || $LITERAL
        where: *bare
      - code: $_.get($NAME) ?? $LITERAL
        where:
          $NAME: '"{PORT,*_PORT,**.port}"'
    examples:
      - |
        import { registerAs } from '@nestjs/config';
        export default registerAs(
          'mail', // here
          () => settings,
        );
      - |
        export const mail = {
          port: parseInt(process.env.MAIL_PORT, 10) || 25, // here
        };
      - |
        export const mail = {
          port: Number(process.env.MAIL_PORT ?? 25), // here
        };
      - export const port = process.env.PORT ?? 3000;
    nearMisses:
      - export const most = Number(process.env.MAX_EXPORT) || 100;

  - id: settings/index
    reason: Only lists the files of settings.
    pattern:
      file: "**/config/index.{js,ts}"
    # Only for a file that holds nothing but imports and one list of names.
    exceptFilesWith: ['^(?!(//.*\n|import [^;]+;|\s)+export (const (config|settings)\w* =|default) \[[\w\s,]+\];?\s*$)']
    examples:
      - |
        // file: src/config/index.ts
        import mail from './mail.js';
        export const config = [mail];
    nearMisses:
      - |
        // file: src/config/index.ts
        export const roles = ['admin', 'owner'];

  - id: settings/tuning
    reason: Only tunes how much work is done at once, or how often it is tried.
    pattern:
      - property: &sizes
          - "*{maxSockets,maxFreeSockets,poolSize,poolMax,poolMin,maxConnections,connectionLimit,concurrency,batchSize,chunkSize,highWaterMark,bufferSize,cacheSize,cacheEntries,cacheTtl*,maxListeners,saltRounds,sampleRate}"
          - "{overscan,maxDuration,maxWait,maxQueryExecutionTime,maxNetworkRetries,lockDuration,stalledInterval}"
        holds: number
      - property: [removeOnComplete, removeOnFail, maxRetriesPerRequest]
      - variable: *sizes
        holds: constant
      - variable:
          - "*{tolerance,epsilon,maxEntries}"
          - "*{scroll,swipe,drag,overlap,resize,velocity,virtual}*{threshold,distance,offset,margin,speed,buffer}*"
        except: "*{payment,price,amount,balance,fault}*"
        holds: constant
      - argument: 2
        of: "{bcrypt,bcryptjs}#{hash,hashSync}"
        holds: constant
      - argument: 1
        of: "{bcrypt,bcryptjs}#genSalt{,Sync}"
      - property: ttl
        of: ~**.*cache
      - property: contentLength
        of: ~**.{set,header,headers,writeHead,Response,NextResponse}
      - property: [acceptEncoding, contentLength, userAgent]
        holds: literal
      - property:
          - "{attempts,maxAttempts,retries,retryLimit,retryBackoff,priority,backoff,expireIn{Seconds,Minutes}}"
          - "{keepAlive,lazyConnect,enableReadyCheck,enableOfflineQueue}"
        of:
          [
            "~**.*{queue,queues,jobs,boss,agenda}.{add,addBulk,send,schedule,enqueue}",
            "{bull,bullmq,bee-queue,pg-boss,ioredis,redis,http,https,undici,@nestjs/bull*,@aws-sdk/*}#**",
          ]
      - property: [max, maxSize, ttl, maxAge]
        of: "{lru-cache,quick-lru}#**"
      - argument: 1
        of: p-limit#
        holds: constant
    examples:
      - |
        import limitTo from 'p-limit';
        export const inTurn = limitTo(
          4, // here
        );
      - export const S3_MAX_SOCKETS = 200;
      - export const MAX_CACHE_ENTRIES = 200;
      - export const SWIPE_THRESHOLD = 0.3;
      - |
        import bcrypt from 'bcrypt';
        export const hash = (password) => bcrypt.hash(password,
          12, // here
        );
      - |
        export const rates = createCache({
          ttl: 60 * 1000, // here
        });
      - |
        await jobs.add('weigh', { id }, {
          attempts: 3, // here
        });
    nearMisses:
      - export const PAGE_SIZE = 20;
      - |
        await runners.save({
          concurrency: form.concurrency, // here
        });
      - export const FREE_SHIPPING_THRESHOLD = 50;
      - |
        const MAX_BATCH_SIZE = 50; // here
        export function add(ids) { if (ids.length > MAX_BATCH_SIZE) throw new Error('Too many'); }
      - |
        export const PLANS = { free: { seats,
          concurrency: 1, // here
        } };
      - |
        await logins.save({
          attempts: 3, // here
        });

  - id: settings/connection
    reason: Only says how the lines to a database or another service are secured or pooled.
    pattern:
      - property: [tls, ssl, pool, "{tls,ssl,pool}{Options,Config}"]
        holds: object
        spreads: false
      - property: pool
        of: ~**.createTransport
      - property: [ciphers, rejectUnauthorized, checkServerIdentity]
        spreads: false
      - property: [max, min, ssl, prepare, log, errorFormat, typescript, appInfo, analytics]
        of: ["{pg,mysql2,mysql2/*}#{Pool,createPool}", "{postgres,stripe}#", "@upstash/*#Ratelimit", ~PrismaClient]
      - code: $GLOBAL.$_ = $CLIENT
        where:
          $GLOBAL: ~global{,This,For*}
          $CLIENT: ~{prisma,db,conn,client,pool,redis}
    examples:
      - |
        export const db = new PrismaClient({
          errorFormat: 'pretty', // here
        });
      - globalForPrisma.prisma = prisma;
      - |
        export const db = connect({
          ssl: { ca: readFileSync(path) }, // here
        });
      - |
        export const db = connect({ pool: {
          max: 10, // here
        } });
    nearMisses:
      - |
        export const db = connect({
          database: tenant.name, // here
        });
      - |
        await monitors.save({
          tls: form.tls, // here
        });
