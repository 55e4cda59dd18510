# Journeys run with one setting of each switch. The condition is arid, and the code behind it is not.
version: 1
rules:
  - id: switches/feature-flag
    reason: Only asks whether a feature is switched on.
    pattern:
      - guard:
          - "{launchdarkly-*,@launchdarkly/*}#**.{useFlags(),useFlags().*,allFlags().*,*variation(),*variationDetail().value}"
          - "{unleash-client,unleash-proxy-client,@unleash/*}#**.{isEnabled(),useFlag(),useVariant(),useVariant().*,getVariant(),getVariant().*}"
          - "@growthbook/*#**.{isOn(),isOff(),getFeatureValue(),evalFeature().*,useFeatureIsOn(),useFeatureValue(),useFeature(),useFeature().*}"
          - "{statsig-*,@statsig/*}#**.{checkGate*(),getFeatureGate().value,useGate(),useGate().value,useGateValue(),useFeatureGate(),useFeatureGate().value,getExperiment().get()}"
          - "{posthog-*,posthog-js/*,@posthog/*}#**.{isFeatureEnabled(),getFeatureFlag*(),useFeatureFlag*()}"
          - "@openfeature/*#**.{get*Value(),get*Details().value,use*FlagValue(),useFlag(),useFlag().value}"
          - "@splitsoftware/*#**.{getTreatment*(),use*Treatments(),use*Treatments().**}"
          - "{flagsmith*,flagsmith/*,@flagsmith/*}#**.{hasFeature(),isFeatureEnabled(),get*Value(),useFlags(),useFlags().*.enabled}"
          - "{configcat-*,@configcat/*}#**.{getValue*(),useFeatureFlag(),useFeatureFlag().value}"
          - "@optimizely/*#**.{isFeatureEnabled(),decide().enabled,useDecision().0.enabled}"
          - "{flags/*,@vercel/flags/*}#flag()()"
      - guard:
          - ~**.{flags,*featureFlag*,flagService,flagClient,features,feature,featureService,*toggles,unleash,growthbook}.{isEnabled,isDisabled,isOn,isOff,isActive,enabled}()
          - ~**.{isFeatureEnabled,isFlagEnabled,featureEnabled,getFeatureFlag,useFeatureFlag,useFeatureFlagEnabled,useFeature,useFlag,checkGate,getTreatment,boolVariation}()
          - ~**.{ld,ldClient,launchDarkly}.variation()
          - ~**.{useFlags(),useFeatureFlags(),featureFlags,featureToggles}{,.*,.get(),.has(),.includes()}
          - ~{,this.,props.,ctx.,req.,locals.,res.locals.,window.}flags.*
          - ~{**.config,**.settings}.{flags,features}.*
          - ~{,this.}{config,appConfig}.{enable*,disable*}
          - "{,**#}{FEATURE,FF,ENABLE}_*"
        except:
          - ~**.config.{enabled,disabled}
          - ~**.flags.{length,size,map,filter,find,some,every,forEach,includes,indexOf,push,join,has,add,delete}
          - ~**.{user,account,member,message,post,comment,file}.flags.**
          - "{meow,mri,arg,minimist,yargs,@oclif/core}#**"
    examples:
      - |
        if (flags.isEnabled('new-shipping') && !flags.legacy) { // here
          ship();
        }
      - |
        import { useFlag as useSwitch } from '@unleash/proxy-client-react';
        const wrap = useSwitch('gift-wrap');
        if (!wrap) { // here
          ship();
        }
      - |
        import { FEATURE_GIFTS } from '@shop/settings';
        if (FEATURE_GIFTS || config.enableGifts) { // here
          wrap();
        }
    nearMisses:
      - if (featured || user.config.enableMail) mail();
      - if (user.flags & 4) refuse();
      - |
        if (flags.isEnabled('discounts') && total > 100) { // here
          discount();
        }
      - |
        if (flags.isEnabled('gift-wrap')) {
          cart.total += 250; }
      - if (account.isEnabled()) admit();

  - id: switches/environment
    reason: Only asks which environment the app runs in.
    pattern:
      - guard:
          - "{process.env,process#env,import.meta.env,Bun.env}.*"
          - Deno.env.get()
          - $env/**#**
          - $app/environment#{dev,building}
          - "{__DEV__,__PROD__,__TEST__,__DEBUG__,import.meta.hot,module.hot,import.meta.dev}"
          - "@angular/core#isDevMode()"
          - ~**.{env,config}.{nodeEnv,appEnv,isDev,isDevelopment,isProd,isProduction,isTest,debug}
          - ~{config.env,env.mode,environment.production}
          - ~**.env.{enable*,disable*,feature*,*enabled}
      - code: $_.get('env') === $LITERAL
      - code: $_.get('env') !== $LITERAL
    examples:
      - |
        import { env } from '$env/dynamic/private';
        export const pathStyle = env.PATH_STYLE === 'true';
      - |
        if (app.get('env') === 'development') { // here
          explain();
        }
      - export const secure = process.env.NODE_ENV === 'production';
      - |
        const isLive = process.env.STAGE === 'live';
        export const verbose = !isLive && import.meta.env.DEV;
    nearMisses:
      - if (token !== process.env.ADMIN_TOKEN) refuse();
      - if (items.length > Number(process.env.MAX_ITEMS)) refuse();

  - id: switches/rendering
    reason: Only asks whether the code runs in a browser, or whether its view is still there.
    pattern:
      - guard: &rendering
          - "{$app/environment#browser,window,document,{import.meta,process}.{client,server,browser}}"
          - ~**.{isBrowser,isPlatformBrowser(),isPlatformServer(),isSSR}
          - ~{,this.}{{,is,has}{Mounted,Unmounted,Hydrated},{,is}{Destroyed,Disposed}}{,.value,.current,Ref.current}
      - code: if (!$THERE) return $_;
        where: &there
          $THERE: *rendering
      - code: if (!$THERE) return;
        where: *there
      - code: if ($GONE) return;
        where:
          $GONE: ~{,this.}{,is}{Unmounted,Destroyed,Disposed}{,.value,.current,Ref.current}
    examples:
      - |
        import { browser } from '$app/environment';
        export function remember(hive) {
          if (!browser) return; // here
          save(hive);
        }
      - |
        if (isBrowser && !isUnmounted) { // here
          listen();
        }
    nearMisses:
      - |
        export function remember(visit) {
          if (!visit.browser) return; // here
          save(visit);
        }
