// The runner for WebdriverIO.
import { fileBeside, packagedRunner } from '../hosted/runner.js';
import type { Runner } from '../runner.js';
import { withoutFlags } from '../shell.js';

export const webdriverio: Runner = packagedRunner({
  name: 'webdriverio',
  packageName: '@wdio/cli',
  title: 'WebdriverIO',
  majors: [9, 9],
  configFile: /^wdio\.conf\./,
  forJourneys: true,
  reloadsModules: true,
  launch: (args) => ({
    // `onPrepare` and the services may serve the app from the launcher. Its workers get the `runner` realm.
    realm: 'server',
    words: [fileBeside(import.meta.url, 'in-host.js'), ...withoutFlags(args, { bare: /^--watch$/ })],
  }),
});
