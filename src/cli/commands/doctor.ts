// `waylay doctor`: checks the set-up.

import { Command } from 'commander';
import { ExitStatus } from '../../base/errors.js';
import { messageLines } from '../../base/text.js';
import { type DoctorOptions, doctor } from '../../jobs/doctor.js';
import { readiness } from '../../jobs/readiness.js';
import { renderReadiness } from '../../readiness/terminal.js';
import { terminalStyleOf } from '../../report/terminal-mutant.js';
import { withRunner } from '../options.js';
import { withProgress } from '../progress.js';

export const command = withRunner(new Command('doctor'))
  .description('check the set-up, and run the suite once on a twin')
  .option('--base <ref>', 'the base to check')
  .option('--no-suite', 'start nothing')
  .option('--readiness', 'say how far the suite can be trusted to gate changes, and exit 1 unless every point holds')
  .action(async (flags: DoctorOptions & { readonly readiness?: boolean }) => {
    if (flags.readiness) {
      const points = await withProgress((hooks) => readiness({ ...flags, ...hooks }));
      console.log(renderReadiness(points, terminalStyleOf(process.stdout)));
      if (points.some(({ status }) => status !== 'passed')) process.exitCode = ExitStatus.gateFailed;
      return;
    }
    const checks = await withProgress((hooks) => doctor({ ...flags, ...hooks }));
    for (const { status, message, remedy = '' } of checks) {
      console.log(`${status.padEnd(8)}${messageLines(`${message}\n${remedy}`).join(`\n${' '.repeat(8)}`)}`);
    }
    if (checks.some(({ status }) => status === 'failed')) process.exitCode = ExitStatus.badInput;
  });
