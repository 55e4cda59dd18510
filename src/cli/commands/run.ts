// `waylay run`: the per-PR step.
import { Command, Option } from 'commander';
import { reportToActions } from '../../github/actions.js';
import { storeMap } from '../../jobs/map.js';
import type { Gate } from '../../project/config-schema.js';
import { renderReport } from '../../report/terminal.js';
import { terminalStyleOf } from '../../report/terminal-mutant.js';
import { adviseOnTime, describeTime } from '../../report/time-spent.js';
import { type RunOptions, runInProject } from '../../run/run.js';
import { exitStatusOf } from '../gates.js';
import { shard, withGates, withScope, withTrials, withVerifier } from '../options.js';
import { withProgress } from '../progress.js';

type Flags = RunOptions & { readonly failOn?: Gate[]; readonly budget?: number; readonly map?: boolean };

export const command = withGates(withVerifier(withTrials(withScope(new Command('run')))))
  .description('break each changed line, and show the breaks that no journey notices')
  .addOption(
    new Option('--shard <I/N>', 'try only the Ith of N shares of the mutants, for `merge` to join')
      .argParser(shard)
      .conflicts('map'),
  )
  .addOption(
    new Option('--queue <url>', 'have `waylay worker` try the mutants, through this Redis server').conflicts([
      'map',
      'trusted',
      'redact',
    ]),
  )
  .addOption(
    new Option(
      '--map',
      'try no mutant: store which journeys enter which functions, for later runs to start from',
    ).conflicts(['trusted', 'redact', 'checks']),
  )
  .action(async (paths: string[], { failOn, budget, map, ...flags }: Flags) => {
    if (map) {
      console.log(await withProgress((hooks) => storeMap({ ...flags, ...hooks, budgetMs: budget })));
      return;
    }
    const { report, project, spent } = await withProgress((hooks) =>
      runInProject({ ...flags, ...hooks, paths, budgetMs: budget }),
    );
    console.log(renderReport(report, terminalStyleOf(process.stdout)));
    reportToActions(project, report);
    const advice = spent && adviseOnTime(report, spent);
    if (advice) console.log(advice);
    if (spent) console.log(describeTime(report, spent));
    process.exitCode = exitStatusOf(report, failOn ?? project.config.failOn);
  });
