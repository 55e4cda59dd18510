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

const worthSavingMs = 60_000;

function totalMs(trials: readonly JourneyResult[]): number {
  return sumBy(trials, ({ ms }) => ms);
}

function afterFirstFailure({ trials }: JudgedMutant): readonly JourneyResult[] {
  const first = trials.findIndex(({ status }) => status === 'failed');
  return first < 0 ? [] : trials.slice(first + 1);
}

/** The runs of the journeys that came before a killer, only to show that the kill holds in the suite's own order. */
function aheadOfKiller(mutant: JudgedMutant): readonly JourneyResult[] {
  const { verdict } = mutant;
  if (verdict.kind !== 'killed') return [];
  return afterFirstFailure(mutant).filter(({ journey }) => !verdict.sequence.includes(journey));
}

/** Says how to save time, if much of it went on the journeys ahead of killers. */
export function adviseOnTime({ files, exact }: Report, { trialsMs }: TimeSpent): string | undefined {
  const mutants = files.flatMap((file) => file.mutants);
  const share = totalMs(mutants.flatMap(aheadOfKiller)) / totalMs(mutants.flatMap(({ trials }) => trials));
  if (exact || !(share * trialsMs >= worthSavingMs)) return undefined;
  return `${percent(share)} of the trials' time went on the journeys that come before each killer. If no journey depends on state that another leaves, "independentJourneys" in waylay.config saves that.`;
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
