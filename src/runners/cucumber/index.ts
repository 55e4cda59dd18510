// The runner for Cucumber.
import { join } from 'node:path';
import { fileBeside, packagedRunner } from '../hosted/runner.js';
import type { Runner } from '../runner.js';
import { quote } from '../shell.js';

export const cucumber: Runner = packagedRunner({
  name: 'cucumber',
  packageName: '@cucumber/cucumber',
  title: 'Cucumber',
  majors: [12, 12],
  configFile: /^cucumber\.(?:[cm]?[jt]s|json|ya?ml)$/,
  launch: (args, { dir }) => ({
    realm: 'runner',
    words: ['--require', fileBeside(import.meta.url, 'in-host.cjs'), quote(join(dir, 'bin/cucumber.js')), ...args],
  }),
});
