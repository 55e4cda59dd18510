// The runner for AVA.
import { fileBeside, packagedRunner } from '../hosted/runner.js';
import type { Runner } from '../runner.js';
import { withoutFlags } from '../shell.js';

const overridden = { bare: /^(?:--(?:watch|update-snapshots)|-[wu])$/ };

export const ava: Runner = packagedRunner({
  name: 'ava',
  title: 'AVA',
  majors: [7, 7],
  configFile: /^ava\.config\./,
  reloadsModules: true,
  launch: (args) => ({
    // A shared worker runs in the host, and outlives test files. Those get the `runner` realm.
    realm: 'server',
    words: [fileBeside(import.meta.url, 'in-host.js'), ...withoutFlags(args, overridden)],
  }),
});
