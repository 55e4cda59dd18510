// `waylay merge`: joins the shards of a CI matrix.
import { Command } from 'commander';
import { reportToActions } from '../../github/actions.js';
import { merge } from '../../jobs/merge.js';
import { loadConfig } from '../../project/config.js';
import { type Gate, gates } from '../../project/config-schema.js';
import { findRepository } from '../../project/git.js';
import { renderReport } from '../../report/terminal.js';
import { terminalStyleOf } from '../../report/terminal-mutant.js';
import { exitStatusOf } from '../gates.js';
import { listOf } from '../options.js';

export const command = new Command('merge')
  .description('join the reports of `run --shard` into that of one run')
  .argument('<dirs...>', "each shard's .waylay/out folder, or a folder that holds them all")
  .option('--fail-on <verdicts>', `exit 1 on any of: ${gates.join(', ')}`, listOf(gates))
  .action(async (dirs: string[], { failOn }: { failOn?: Gate[] }) => {
    const dir = process.cwd();
    // The reports hold their sources, so a job that only merges needs no checkout.
    const project = { dir, repository: await findRepository(dir).catch(() => dir), config: await loadConfig(dir) };
    const report = await merge(project, dirs);
    console.log(renderReport(report, terminalStyleOf(process.stdout)));
    reportToActions(project, report);
    process.exitCode = exitStatusOf(report, failOn ?? project.config.failOn);
  });
