// `waylay worker`: tries mutants for runs on other machines.
import { Command } from 'commander';
import { ExitStatus } from '../../base/errors.js';
import { type WorkerOptions, worker } from '../../jobs/worker.js';
import { milliseconds, wholeNumber } from '../options.js';
import { withProgress } from '../progress.js';

type Flags = Pick<WorkerOptions, 'queue' | 'workers' | 'once'> & { readonly idle?: number };

export const command = new Command('worker')
  .description('try the mutants that `run` or `audit` puts on a queue')
  .requiredOption('--queue <url>', 'the Redis server, such as redis://localhost:6379')
  .option('--workers <n>', 'the most slots to run side by side (default: 1)', wholeNumber(1, 64))
  .option('--once', 'end when the first run does')
  .option('--idle <time>', 'end after this long with no run to serve, such as 10m', milliseconds)
  .action(({ idle, ...flags }: Flags) =>
    withProgress(async (hooks) => {
      await worker({ ...flags, ...hooks, idleMs: idle });
      if (hooks.signal.aborted) process.exitCode = ExitStatus.interrupted;
    }),
  );
