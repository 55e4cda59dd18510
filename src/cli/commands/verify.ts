// `waylay verify`: the ledger, replayed.
import { Command } from 'commander';
import { ExitStatus, WaylayError } from '../../errors.js';
import { type VerifyOptions, verify } from '../../jobs/verify.js';
import { lookOf } from '../../report/terminal-mutant.js';
import { renderVerification } from '../../report/terminal-verify.js';
import { withTrials } from '../options.js';
import { watch } from '../watch.js';

export const command = withTrials(new Command('verify'))
  .description('replay the ledger, and exit 1 if a journey has lost a kill')
  .option('--base <ref>', 'read the ledger from the merge base with this ref, and replay only what the change touches')
  .option('--accept', 'record the losses in the ledger as made on purpose')
  .option('--reason <text>', 'why the losses are accepted')
  .action(async (flags: VerifyOptions) => {
    if (flags.reason !== undefined && !flags.accept)
      throw new WaylayError('--reason goes with --accept.', 'Add --accept.');
    const verification = await watch((hooks) => verify({ ...flags, ...hooks }));
    if (!verification) {
      process.exitCode = ExitStatus.interrupted;
      return;
    }
    console.log(renderVerification(verification, lookOf(process.stdout)));
    const has = (wanted: string): boolean => verification.replayed.some(({ status }) => status === wanted);
    if (has('lost') && !flags.accept) process.exitCode = ExitStatus.gateFailed;
    else if (has('unsure')) process.exitCode = ExitStatus.untrusted;
  });
