// Sees Jest's config as Jest has resolved it, before the global set-up.
import Module = require('node:module');

import { wrap } from '../../probe/wrap.cjs';
import { handOver } from '../hosted/mailbox.cjs';
import { fileMayFailRun, ownReporter } from '../hosted/own-reporters.cjs';

interface Configs {
  readonly globalConfig: {
    readonly reporters?: readonly (readonly [string, object])[];
    readonly testResultsProcessor?: string;
  };
  readonly configs: readonly { readonly runner: string; readonly testRunner: string }[];
}

/** A `runner` that extends Jest's own still runs each file through that one. */
function extendsJestRunner(file: string): boolean {
  if (/[\\/]jest-runner[\\/]build[\\/]/.test(file)) return true;
  try {
    const exported = require(file);
    const { default: JestRunner } = Module.createRequire(file)('jest-runner');
    return (exported.default ?? exported).prototype instanceof JestRunner;
  } catch {
    // It needs Jest's own loader, or has nothing to do with Jest's runner.
    return false;
  }
}

function handOverIfUnsupported({ globalConfig: { reporters = [], testResultsProcessor }, configs }: Configs): void {
  const realRunner = process.argv.slice(1);
  if ([...reporters.map(([name]) => name), testResultsProcessor].some((name) => fileMayFailRun(name)))
    handOver(ownReporter, realRunner);
  if (!configs.every(({ runner, testRunner }) => testRunner.includes('jest-circus') && extendsJestRunner(runner)))
    handOver('it has a `runner` or `testRunner` of its own', realRunner);
}

/** Makes `reporter` the only reporter. */
export function adaptConfig(jestConfig: Module, reporter: string): void {
  jestConfig.exports = { __esModule: true, ...jestConfig.exports };
  wrap(jestConfig.exports, 'readConfigs', async (proceed, args) => {
    const read = (await proceed(...args)) as Configs;
    handOverIfUnsupported(read);
    const globalConfig = {
      ...read.globalConfig,
      reporters: [[reporter, {}]],
      testResultsProcessor: undefined,
      notify: false,
    };
    return { ...read, globalConfig: Object.freeze(globalConfig) };
  });
}
