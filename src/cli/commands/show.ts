// `waylay show`: one mutant of the last run.
import { Command } from 'commander';
import { printable } from '../../base/text.js';
import { findMutant, readReport } from '../../report/read.js';
import { patchFor, renderMutant } from '../../report/terminal-detail.js';
import { terminalStyleOf } from '../../report/terminal-mutant.js';

export const command = new Command('show')
  .description("show a mutant's diff, verdict and trials from the last run")
  .argument('<id>', 'a mutant id, the start of one, or FILE:LINE')
  .option('--patch', 'print only the patch, for `git apply`')
  .action((id: string, options: { patch?: true }) => {
    const report = readReport({ dir: process.cwd() });
    const mutant = findMutant(report, id);
    if (!options.patch) return console.log(renderMutant(report, mutant, terminalStyleOf(process.stdout)));
    // A pipe gets the source's exact characters, and a terminal none that it would obey.
    const patch = patchFor(report, mutant);
    process.stdout.write(process.stdout.isTTY ? patch.split(/\r?\n/).map(printable).join('\n') : patch);
  });
