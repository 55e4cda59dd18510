// Says where a run's time went.
import { sumBy } from '../base/collections.js';
import { duration, percent } from '../base/text.js';
import type { JourneyResult, JudgedMutant, Report } from '../model/report.js';

/** The stages of a run that started a twin. With the planning, they make up its time. */
export interface TimeSpent {
  /** Copying, building and starting the first twin. */
  readonly setUpMs: number;
  readonly mappingMs: number;
  readonly trialsMs: number;
}

function totalMs(trials: readonly JourneyResult[]): number {
  return sumBy(trials, ({ ms }) => ms);
}

function afterFirstFailure({ trials }: JudgedMutant): readonly JourneyResult[] {
  const first = trials.findIndex(({ status }) => status === 'failed');
  return first < 0 ? [] : trials.slice(first + 1);
}

export function describeTime({ ms, files }: Report, { setUpMs, mappingMs, trialsMs }: TimeSpent): string {
  const mutants = files.flatMap((file) => file.mutants);
  const confirming = totalMs(mutants.flatMap(afterFirstFailure)) / totalMs(mutants.flatMap(({ trials }) => trials));
  const stages = [
    `${duration(setUpMs)} starting the twin`,
    `${duration(mappingMs)} mapping`,
    `${duration(trialsMs)} in trials${confirming > 0 ? ` (${percent(confirming)} to confirm failures)` : ''}`,
    `${duration(Math.max(0, ms - setUpMs - mappingMs - trialsMs))} planning and the rest`,
  ];
  return `Time: ${stages.join(', ')}.`;
}
