// The runner for Vitest.
import { fileBeside, packagedRunner } from '../hosted/runner.js';
import type { Runner } from '../runner.js';

export const vitest: Runner = packagedRunner({
  name: 'vitest',
  title: 'Vitest',
  majors: [1, 5],
  reloadsModules: true,
  configFile: /^vitest\.(?:config|workspace)\./,
  launch: (args) => ({
    // A global set-up runs in the host. Its workers are the `runner` realm.
    realm: 'server',
    words: [
      fileBeside(import.meta.url, 'in-host.js'),
      ...args.slice(/^(?:run|watch|dev)$/.test(args[0] ?? '') ? 1 : 0),
    ],
  }),
});
