// The runner for Mocha.
import { join } from 'node:path';
import { fileBeside, packagedRunner } from '../hosted/runner.js';
import type { Runner } from '../runner.js';
import { quote, withoutFlags } from '../shell.js';

const overridden = { bare: /^--(?:parallel|watch)$|^-[pw]$/, valued: /^(?:--jobs|-j)$/ };

export const mocha: Runner = packagedRunner({
  name: 'mocha',
  title: 'Mocha',
  majors: [9, 12],
  configFile: /^\.mocharc\./,
  launch(args, { dir, major }) {
    const program = join(dir, major >= 10 ? 'bin/mocha.js' : 'bin/mocha');
    // Once for Node, and once for Mocha, which starts another Node if its options hold flags for one.
    const host = ['--require', fileBeside(import.meta.url, 'in-host.cjs')];
    const own = ['--no-parallel', '--no-watch'];
    return { realm: 'runner', words: [...host, quote(program), ...host, ...own, ...withoutFlags(args, overridden)] };
  },
});
