// Finds the configs for which waylay cannot do Vitest's job, and hands those over to Vitest's own command.
import { join } from 'node:path';
import { handOver } from '../hosted/mailbox.cjs';
import { fileMayFailRun, mayFailRun, ownReporter } from '../hosted/own-reporters.cjs';
import { packageVariable } from '../hosted/protocol.cjs';

const realRunner = [join(process.env[packageVariable] as string, 'vitest.mjs'), 'run', ...process.argv.slice(2)];

/** A reporter is a name, a name with options, or an object. */
function reporterMayFailRun(entry: unknown, builtIn: readonly unknown[]): boolean {
  const [reporter] = [entry].flat();
  if (typeof reporter !== 'object' || !reporter) return fileMayFailRun(reporter);
  const methods = Object.values(reporter).filter((value) => typeof value === 'function');
  return !builtIn.includes(reporter.constructor) && mayFailRun([reporter.constructor, ...methods].join());
}

/** A Vite plugin, which sees the project's reporters before the options for trials replace them. */
export function checkReporters(flagged: unknown, builtIn: readonly unknown[]): object {
  function handler({ test }: { test?: { reporters?: unknown } }): void {
    if ([flagged ?? test?.reporters ?? []].flat().some((entry) => reporterMayFailRun(entry, builtIn)))
      handOver(ownReporter, realRunner);
  }
  return { name: 'waylay:reporters', config: { order: 'pre', handler } };
}

/** In a browser or a custom pool, waylay's code cannot run beside the tests. */
export function checkPool({
  browser,
  pool,
}: {
  readonly browser?: { enabled?: boolean };
  readonly pool: string;
}): void {
  if (browser?.enabled) handOver('it runs tests in a browser', realRunner);
  if (!/^(?:forks|threads|vmForks|vmThreads)$/.test(pool)) handOver(`it runs tests in the pool ${pool}`, realRunner);
}
