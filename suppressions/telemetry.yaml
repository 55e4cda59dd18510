# Metrics, traces, error reports and analytics go to operators, and not to the user.
version: 1
rules:
  - id: telemetry/metrics
    reason: Records a metric.
    pattern:
      - call:
          - "{prom-client,hot-shots,node-statsd,statsd-client,lynx,datadog-metrics,aws-embedded-metrics,web-vitals}#**"
          - "@{aws-lambda-powertools/metrics,willsoto/nestjs-prometheus}#**"
          - "{,perf_hooks#}performance.{mark,measure,clearMarks,clearMeasures}"
          - ~**.{metrics,metricsService,metricsClient,*statsd,statsdClient,telemetry}.{inc*,dec,decrement,count,counter,gauge,histogram,timing,distribution,observe,record*,track*,startTimer}{,(),().*}
          - ~**.metrics.*{,.labels()}.{inc,dec,observe,startTimer}{,()}
          - ~**.{*histogram,*gauge,*latency,*duration,*durationSeconds}{,.labels()}.{observe,record,startTimer}{,()}
          - ~**.{*counter,*gauge,*total}.labels().{inc,dec,set}
        except: "**.{timer,asyncTimer,asyncDistTimer}()**"
      - code: $_.use($MIDDLEWARE)
        where:
          $MIDDLEWARE: "{express-prom-bundle,express-prometheus-middleware,response-time,hono/timing}#**"
    examples:
      - |
        import { Counter } from 'prom-client';
        const placed = new Counter({ name: 'placed' });
        placed.inc(items.length + 1);
      - metrics.increment('orders', count + 1);
      - |
        const started = performance.now() - offset;
        metrics.timing('checkout', performance.now() - started);
    nearMisses:
      - stock.increment(item, count + 1);
      - |
        import { Counter } from './tally.js';
        new Counter().inc(votes + 1);

  - id: telemetry/tracing
    reason: Records a trace.
    pattern:
      - call:
          - "{@opentelemetry/api,@sentry/*,dd-trace,newrelic,elastic-apm-node}#**.{startActiveSpan,startSpanManual,with,withScope,withIsolationScope,trace,wrap,startSegment,start*Transaction}"
          - "@sentry/*#startSpan"
          - ~**.tracer.{startActiveSpan,trace}
        wraps: last
      - call:
          - "@opentelemetry/{sdk-*,exporter-*,instrumentation*,auto-instrumentations-*,resources}#**"
          - "{@opentelemetry/api,dd-trace}#**.{getTracer,getMeter,get*Span,scope,active,startSpan,setSpan,create*Counter,create*Gauge,createHistogram,inject,extract,init}"
          - "{@opentelemetry/api,dd-trace}#**.{Span,getSpan,getActiveSpan,startSpan,scope().active}().*"
          - "@opentelemetry/api#**.{*Counter,*Histogram,*Gauge}().{add,record,addCallback}"
          - "{@opentelemetry/api,@sentry/*,dd-trace}#**(=>).{set*,add*,recordException,updateName,end,finish}"
          - newrelic#{add*,record*,incrementMetric,noticeError,set*}
          - elastic-apm-node#**.{start,startSpan,captureError,set*,addLabels,end}
          - "@vercel/otel#registerOTel"
          - ~**.tracer.startSpan
          - ~**.*span.{setAttributes,setStatus,setTag,addTags,addEvent,recordException,end,finish}
    examples:
      - |
        import { trace } from '@opentelemetry/api';
        const unit = trace.getTracer('shop').startSpan('pay');
        unit.setAttribute('cents', total * 100);
      - span.addEvent('retry', attempt + 1);
    nearMisses:
      - |
        import { trace } from '@opentelemetry/api';
        trace.getTracer('shop').startActiveSpan('pay', () => charge(total * 100));
      - |
        const span = document.createElement('span');
        span.setAttribute('title', count + 1);

  - id: telemetry/error-reports
    reason: Reports to an error tracker.
    pattern:
      call:
        - "@sentry/*#{init,capture*,set*,add*,configureScope,flush,close,startInactiveSpan,*Integration,get*Scope,getActiveSpan}"
        - "@sentry/*#{metrics,logger,get*Scope(),getActiveSpan(),startInactiveSpan()}.*"
        - "{@bugsnag/*,rollbar,@honeybadger-io/*,raygun,@airbrake/*,logrocket,@datadog/browser-rum,applicationinsights}#**"
        - ~**.{sentry,bugsnag,rollbar}.{capture*,notify,addBreadcrumb,set*,error}
        - ~{captureException,captureError}
    examples:
      - |
        import * as Errors from '@sentry/node';
        Errors.captureException(error, attempt + 1);
    nearMisses:
      - payments.capture(order, total * 100);
      - |
        import * as Sentry from '@sentry/node';
        const user = await Sentry.startSpan({}, load);
        user.setRole(level + 1);

  - id: telemetry/analytics
    reason: Sends an analytics event.
    pattern:
      - call:
          - "{posthog-*,posthog-js/*,mixpanel,mixpanel-browser,analytics,analytics-node,@segment/*,@amplitude/*,amplitude-js,@rudderstack/*}#**.{PostHog,Analytics,init,load,capture*,track*,identify,alias,group*,page,screen,register,reset,logEvent,set*,flush,shutdown}"
          - "{react-ga,react-ga4,@vercel/analytics,@vercel/analytics/*,firebase/analytics,plausible-tracker,fathom-client,react-gtm-module}#**"
          - "@next/third-parties/google#send*Event"
          - "{gtag,ga,fbq,plausible,hj,dataLayer.push,_paq.push,umami.track}"
          - ~**.{analytics,analyticsService,analyticsClient,useAnalytics(),mixpanel,amplitude,posthog}.{track*,capture,identify,logEvent,flush,shutdown}
          - ~**.{*analytics,*telemetry,*posthog,*mixpanel,segment,plausible,umami,matomo,hubspot,intercom,customerio,klaviyo,june}{,Service,Client,Store}{,()}.{track*,capture*,identify*,alias,groupIdentify,people.*,register,sendEvent,logEvent,recordEvent}
          - ~**.{trackEvent,trackPageView,trackGoal,push*DataLayer,trackConversion,captureEvent,{send,track,capture,report}{Telemetry,Analytics}*}
          - ~{useTrack,usePlausible(),usePostHog,useTelemetry,useAnalytics}
      # An app's own reports have methods of these names, whose results are used.
      - call: ~**.{*analytics,*posthog,*mixpanel,amplitude,segment}{,Service,Client}{,()}.{page,screen,event,group}
        holds: unused
      - element: "{@vercel/{analytics,speed-insights}{,/*},@next/third-parties/*}#{Analytics,SpeedInsights,GoogleAnalytics,GoogleTagManager}"
    examples:
      - |
        import { Analytics } from '@vercel/analytics/react';
        export const page = <body><Hives />
          <Analytics /> {/* here */}
        </body>;
      - analytics.track('Order placed', total * 100);
      - this.hubspotService.identify(user.id, visits + 1);
      - window.gtag('event', 'purchase', total * 100);
    nearMisses:
      - shipment.track(parcel, legs + 1);
      - res.json(analytics.report(days + 1));
      - res.json(analytics.page(id + 1));

  - id: telemetry/modules
    reason: This file only serves logs, traces or error reports.
    pattern:
      file: "**/{telemetry,tracing,otel,opentelemetry,sentry,posthog,instrumentation,instrumentation-client,logger}{,.*,/**/*}.{js,mjs,cjs,ts,mts}"
    paths: ["!**/{api,routes,pages}/**", "!**/*.{controller,resolver,component}.*"]
    # What it writes to the database, users may well read.
    exceptFilesWith: ['\b(prisma|db|knex|\w*[rR]epo(sitory)?)\b[\w.]*\.(create|insert\w*|save|upsert)\(']
    examples:
      - |
        // file: src/lib/telemetry/device.ts
        export const size = width * height;
    nearMisses:
      - |
        // file: src/api/telemetry/route.ts
        export const size = readings + 1;
      - |
        // file: src/activity/logger.ts
        export const note = (teamId, action) => prisma.activity.create({ data: { teamId, action } });
