// Says where a run's time went.
import { duration, percent } from '../base/text.js';
import type { JudgedMutant, Report, Trial } from '../model/report.js';

function totalMs(trials: readonly Trial[]): number {
  return trials.reduce((sum, { ms }) => sum + ms, 0);
}

function afterFirstFailure({ trials }: JudgedMutant): readonly Trial[] {
  const first = trials.findIndex(({ status }) => status === 'failed');
  return first < 0 ? [] : trials.slice(first + 1);
}

/** One line, or none if no twin was started. */
export function describeTime({ spent, ms, files }: Report): string[] {
  if (!spent) return [];
  const { setUpMs, mappingMs, trialsMs } = spent;
  const mutants = files.flatMap((file) => file.mutants);
  const confirming = totalMs(mutants.flatMap(afterFirstFailure)) / totalMs(mutants.flatMap(({ trials }) => trials));
  const stages = [
    `${duration(setUpMs)} starting the twin`,
    `${duration(mappingMs)} mapping`,
    `${duration(trialsMs)} in trials${confirming > 0 ? ` (${percent(confirming)} to confirm failures)` : ''}`,
    `${duration(Math.max(0, ms - setUpMs - mappingMs - trialsMs))} planning and the rest`,
  ];
  return [`Time: ${stages.join(', ')}.`];
}
