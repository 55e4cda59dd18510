# Warnings meant for developers.
version: 1
rules:
  - id: deprecation/warning
    reason: Warns a developer of deprecated or mistaken use.
    pattern:
      - call: util#deprecate
        wraps: first
      - call: depd#().function
        wraps: first
      - call:
          - depd#{,(),().property}
          - "{process.,process#}emitWarning"
          - "{warning,tiny-warning,process-warning,warn-once,deprecation-warning}#**"
          - "{vue#warn,@ember/debug#deprecate,@ember/debug#warn,@wordpress/deprecated#}"
      - call:
          - ~**.{deprecate,deprecated,warnOnce,warnDeprecat*,deprecationWarning,emitDeprecat*,logDeprecat*}
        except: [util#deprecate, "~**.{*service,*repository,*repo,api,db,client}.deprecate"]
        body: console|[wW]arn|depd|[lL]og
    examples:
      - |
        var old = require('depd')('shop');
        if (typeof status !== 'number') { old('Status must be a number'); }
      - if (options.legacy) process.emitWarning('legacy is going away', 'DeprecationWarning');
    nearMisses:
      - |
        import { deprecate } from 'node:util';
        export const next = deprecate((n) => n + 1, 'use succ');
      - |
        function deprecate(version) { version.retired = true; }
        deprecate(current);
