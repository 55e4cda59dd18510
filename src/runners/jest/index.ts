// The runner for Jest.
import { join } from 'node:path';
import { fileBeside, packagedRunner } from '../hosted/runner.js';
import type { Runner } from '../runner.js';
import { quote, withoutFlags } from '../shell.js';

const overridden = {
  bare: /^--(?:(?:no-)?(?:coverage|collect-?[cC]overage|watch\w*|watch-all|ci)|updateSnapshot|json)$|^-u$/,
  valued: /^--cacheDirectory$/,
};
const forTrials = ['--ci', '--coverage=false', '--watchAll=false', '--watchman=false'];

export const jest: Runner = packagedRunner({
  name: 'jest',
  title: 'Jest',
  majors: [27, 30],
  reloadsModules: true,
  configFile: /^jest\.config\./,
  launch(args, { dir }, { scratch }) {
    const host = fileBeside(import.meta.url, 'in-host.cjs');
    const cacheDir = join(scratch, 'cache');
    const own = [...forTrials, quote(`--cacheDirectory=${cacheDir}`)];
    const given = withoutFlags(args, overridden).filter((word) => word !== '--');
    return { realm: 'server', cacheDir, words: ['--require', host, quote(join(dir, 'bin/jest.js')), ...given, ...own] };
  },
});
