// `waylay replay`: one mutant of the last run, again.
import { Command } from 'commander';
import { ExitStatus } from '../../errors.js';
import { type ReplayOptions, replay } from '../../jobs/replay.js';
import { lookOf } from '../../report/terminal-mutant.js';
import { renderReplay } from '../../report/terminal-replay.js';
import { withRunner } from '../options.js';
import { watch } from '../watch.js';

export const command = withRunner(new Command('replay'))
  .description('run the journeys of one mutant again, with it on')
  .argument('<id>', 'a mutant id from the last run, the start of one, or FILE:LINE')
  .option('--headed', 'show the browser')
  .option('--trace', 'keep a trace of each journey')
  .action(async (id: string, flags: ReplayOptions) => {
    const replayed = await watch((hooks) => replay(id, { ...flags, ...hooks }));
    if (replayed) console.log(renderReplay(replayed, lookOf(process.stdout)));
    else process.exitCode = ExitStatus.interrupted;
  });
