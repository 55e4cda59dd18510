// `waylay replay`: one mutant of the last run, again.
import { Command } from 'commander';
import { type ReplayOptions, replay } from '../../jobs/replay.js';
import { terminalStyleOf } from '../../report/terminal-mutant.js';
import { withRunner } from '../options.js';
import { withProgress } from '../progress.js';
import { renderReplay } from '../terminal-replay.js';

export const command = withRunner(new Command('replay'))
  .description('run the journeys of one mutant again, with it on')
  .argument('<id>', 'a mutant id from the last run, the start of one, or FILE:LINE')
  .option('--headed', 'show the browser')
  .option('--trace', 'keep a trace of each journey')
  .action(async (id: string, flags: ReplayOptions) => {
    const replayed = await withProgress((hooks) => replay(id, { ...flags, ...hooks }));
    console.log(renderReplay(replayed, terminalStyleOf(process.stdout)));
  });
