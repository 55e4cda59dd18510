// `waylay verify`: the ledger, replayed.
import { Command } from 'commander';
import { renderVerification } from '../../audit/verify/terminal.js';
import { ExitStatus, WaylayError } from '../../base/errors.js';
import { type VerifyOptions, verify } from '../../jobs/verify.js';
import { terminalStyleOf } from '../../report/terminal-mutant.js';
import { withTrials } from '../options.js';
import { withProgress } from '../progress.js';

export const command = withTrials(new Command('verify'))
  .description('replay the ledger, and exit 1 if a journey has lost a kill')
  .option('--base <ref>', 'read the ledger from the merge base with this ref, and replay only what the change touches')
  .option('--accept', 'record the losses in the ledger as made on purpose')
  .option('--reason <text>', 'why the losses are accepted')
  .action(async (flags: VerifyOptions) => {
    if (flags.reason !== undefined && !flags.accept)
      throw new WaylayError('--reason goes with --accept.', 'Add --accept.');
    const verification = await withProgress((hooks) => verify({ ...flags, ...hooks }));
    console.log(renderVerification(verification, terminalStyleOf(process.stdout)));
    const has = (wanted: string): boolean => verification.replayed.some(({ status }) => status === wanted);
    if (has('lost') && !flags.accept) process.exitCode = ExitStatus.gateFailed;
    else if (has('unsure')) process.exitCode = ExitStatus.untrusted;
  });
