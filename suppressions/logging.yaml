# What an app writes to its log, no journey reads.
version: 1
rules:
  - id: logging/console
    reason: Writes to the console.
    pattern:
      call:
        - "{console.,console#}{debug,trace,warn,error,assert,count*,dir*,group*,time*,profile*,clear,[]}"
        - process.stderr.write
        - $inspect{,().with}
    examples:
      - console.error('payment failed', attempts + 1);
      - |
        const { warn } = console;
        warn('slow', took * 2);
      - if (items.length > 100) { console.warn('a very large cart'); }
      - server.on('error', console.error);
      - "console.warn(t('hives.left', { count: left + 1 }));"
    nearMisses:
      - |
        const console = openGameConsole();
        console.clear();
      - console.error('dropped', queue.shift());
      - broker.subscribe(topic, () => console.error('subscribed'));
      - if (!charge(card)) console.error('declined');

  - id: logging/console-output
    reason: Writes to the console.
    pattern:
      call: "{console.,console#}{log,info,table}"
    # What a command-line program prints is its work.
    paths: ["!**/cli/**", "!**/cli.*"]
    exceptFilesWith:
      - ^\W?#!(?![\s\S]*\b(listen|serve)\()
      - (from|require\()\s*['"](commander|yargs|cac|meow|sade|citty|clipanion|@oclif/core)['"/](?![\s\S]*\b(listen|serve)\()
    examples:
      - console.log(`${items.length + 1} items`);
      - for (const item of items) console.log(item.price * 100);
      - |
        function report(text) { console.log(text); }
        report(total - 1);
    nearMisses:
      - |
        #!/usr/bin/env node
        console.log(total - 1);
      - |
        import { program } from 'commander';
        console.log(total - 1);
      - export const rank = Math.log(orders + 1);

  - id: logging/library
    reason: Sets up or calls a logger.
    pattern:
      - call:
          - "{pino,pino-*,winston,winston-*,bunyan,loglevel,log4js,npmlog,signale,roarr,tslog,loglayer,fancy-log}#**"
          - "{debug,obug,morgan,koa-logger,koa-pino-logger,express-winston,hono/logger,nestjs-pino,electron-log}#**"
          - "@{logtape/*,logtail/*,aws-lambda-powertools/logger,datadog/browser-logs,axiomhq/*}#**"
          - consola{,/*}#**
          - util#{debuglog,debug}**
          - "@nestjs/common#{Logger,ConsoleLogger,LoggerService}**"
          - "{fastify#**.log,fastify#Fastify*Logger(),firebase-functions{,/*}#logger,firebase-functions/logger#}**"
        except: [consola**.prompt**]
      - code: $_.use($MIDDLEWARE)
        where:
          $MIDDLEWARE:
            - "{morgan,pino-http,koa-logger,koa-pino-logger,express-winston,hono/logger}#**"
            - ~{request,http,access}Logger{,()}
    examples:
      - |
        import pino from 'pino';
        const out = pino().child({ part: 'cart' });
        out.info(total * 100);
      - |
        const say = require('debug')('shop');
        say('user %s', id + 1);
      - |
        import { Logger } from '@nestjs/common';
        class A { out = new Logger('A'); run(n) { this.out.log(n + 1); go(); } }
        new Logger('B').warn(n - 1);
      - |
        import type { Logger as Sink } from 'winston';
        export function f(sink: Sink) { sink.info(n + 1); }
      - |
        import morgan from 'morgan';
        app.use(morgan('dev'));
    nearMisses:
      - |
        import pino from 'pino';
        export function f(pino) { pino.pour(glasses + 1); }
      - |
        import { consola } from 'consola';
        await consola.prompt('Delete it?');
      - |
        import helmet from 'helmet';
        app.use(helmet());

  - id: logging/by-name
    reason: Calls something that is named and used like a logger.
    pattern:
      - call:
          - ~**.{log,*logger,logging,*loggerService,logService,loggingService}{,(),.child(),.child().child()}.{log,trace,debug,verbose,silly,http,info,notice,success,warn,warning,err,error,exception,fatal,crit,critical,child,time,timeEnd,getContext,setContext,setLevel,[]}
          - ~*Log.{log,err,error,warn,debug,verbose,critical}
          - ~{,this.}{log,logger,debug,debugLog,dlog,logDebug,logInfo,logWarn,logWarning,logError,logException,logEvent}
          - ~{req,request,ctx,context,app,fastify,server}.log
          - ~**.{create,get,make,use}Logger
        except:
          - Math.**
          - "{mathjs,simple-git,isomorphic-git,@clack/prompts,@oclif/core}#**"
          - ~**.*blogger.**
          - ~*{dialog,catalog,blog,backlog}.**
          - ~**.{audit,activity,history,ledger,workout,time}{Log,Logger}**
        body: console|std(out|err)|[lL]og(ger)?\.(log|info|warn|error|debug)|pino|winston|bunyan|['"](debug|warn)['"]|appendFile|WriteStream
      - property: logLevel
        holds: literal
      - property: logLevel
        holds: number
      - property: [logger, logging, disableRequestLogging, bufferLogs, missingWarn, fallbackWarn]
      - property: [level, silent]
        of: ["~**.{log,*logger}", "{pino,winston,log4js,consola,bunyan}#**"]
      - function: get{Log,Logging}{Message,Context,Data}
      - variable: logLevel
        holds: literal
      - variable: log{,ger}{Ctx,Context,Prefix,Tag}
      - guard:
          - ~**.{log,*logger}.{is*Enabled,level}{,()}
          - debug#().enabled
    examples:
      - |
        start({
          logLevel: config.level, // here
        });
      - req.log.info('paid', total + tax);
      - logEvent('paid', total + tax);
      - SyncLog.log('sent', attempt + 1);
      - SyncLog.err('failed', attempt + 1);
      - this.logger.warn(`retry ${attempt + 1}`);
    nearMisses:
      - hook.logLevel = form.logLevel;
      - dialog.warn(user, 'Your card is about to expire');
      - confirmDialog.error(user, attempts + 1);
      - audit.log(user, 'refund', amount * 100);
      - auditLogger.log(user, 'refund');
      - auditLog.log(user, 'refund');
      - |
        const { log } = Math;
        export const rank = log(orders + 1);
      - |
        function log(entry) { entries.push(entry); }
        log(workout);

  - id: logging/interceptors
    reason: Only puts a logger, a tracer or an error tracker in the way of requests.
    pattern:
      - read: &loggers ~*{logger,logging,sentry,tracing,metrics,telemetry}*{Interceptor,GlobalFilter,Middleware}
        except: &audits ["~*{audit,activity}*"]
      - code: $USE($PART)
        where:
          $USE: ~Use{Interceptors,Filters}
          $PART: *loggers
        except: *audits
      - code: $_.apply($PART).forRoutes($$$)
        where:
          $PART: *loggers
        except: *audits
    examples:
      - |
        export const interceptors = [
          addToken,
          loggingInterceptor, // here
        ];
      - |
        export class Hives {
          @UseInterceptors(LoggingInterceptor) // here
          list() {}
        }
      - consumer.apply(RequestLoggerMiddleware).forRoutes('*');
    nearMisses:
      - consumer.apply(AuditLoggerMiddleware).forRoutes('*');
      - consumer.apply(TenantMiddleware).forRoutes('*');
