// `waylay doctor`: checks the set-up.
import { Command } from 'commander';
import { ExitStatus } from '../../errors.js';
import { type DoctorOptions, doctor } from '../../jobs/doctor.js';
import { messageLines } from '../../report/text.js';
import { withRunner } from '../options.js';
import { watch } from '../watch.js';

export const command = withRunner(new Command('doctor'))
  .description('check the set-up, and run the suite once on a twin')
  .option('--base <ref>', 'the base to check')
  .option('--no-suite', 'start nothing')
  .action(async (flags: DoctorOptions) => {
    await watch(async (hooks) => {
      const checks = await doctor({ ...flags, ...hooks });
      if (checks.some(({ status }) => status === 'failed')) process.exitCode = ExitStatus.badInput;
      if (hooks.signal.aborted) process.exitCode = ExitStatus.interrupted;
      return checks;
    }).then((checks) => {
      for (const { status, message, remedy = '' } of checks) {
        console.log(`${status.padEnd(8)}${messageLines(`${message}\n${remedy}`).join(`\n${' '.repeat(8)}`)}`);
      }
    });
  });
