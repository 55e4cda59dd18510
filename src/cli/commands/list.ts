// `waylay list`: the mutants that `run` would try.
import { Command } from 'commander';
import { escapeCommands } from '../../github/workflow-commands.js';
import { list } from '../../jobs/list.js';
import { toMutationJson } from '../../report/mutation-json.js';
import { renderPlan } from '../../report/terminal.js';
import { terminalStyleOf } from '../../report/terminal-mutant.js';
import type { ListOptions } from '../../session/plan.js';
import { withScope } from '../options.js';

export const command = withScope(new Command('list'))
  .description('list the mutants that run would try, and start nothing')
  .option('--json', 'print a mutation.json')
  .action(async (paths: string[], { json, ...flags }: ListOptions & { json?: true }) => {
    const report = await list({ ...flags, paths });
    console.log(
      json
        ? escapeCommands(JSON.stringify(toMutationJson({ dir: process.cwd() }, report)))
        : renderPlan(report, terminalStyleOf(process.stdout)),
    );
  });
