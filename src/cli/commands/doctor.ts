// `waylay doctor`: checks the set-up.
import { Command } from 'commander';
import { ExitStatus } from '../../base/errors.js';
import { messageLines } from '../../base/text.js';
import { type DoctorOptions, doctor } from '../../jobs/doctor.js';
import { withRunner } from '../options.js';
import { withProgress } from '../progress.js';

export const command = withRunner(new Command('doctor'))
  .description('check the set-up, and run the suite once on a twin')
  .option('--base <ref>', 'the base to check')
  .option('--no-suite', 'start nothing')
  .action(async (flags: DoctorOptions) => {
    const checks = await withProgress((hooks) => doctor({ ...flags, ...hooks }));
    for (const { status, message, remedy = '' } of checks) {
      console.log(`${status.padEnd(8)}${messageLines(`${message}\n${remedy}`).join(`\n${' '.repeat(8)}`)}`);
    }
    if (checks.some(({ status }) => status === 'failed')) process.exitCode = ExitStatus.badInput;
  });
