// After an edit to some journeys and nothing else, a verdict stands if the edit had no part in it.
import type { JourneyHistory } from '../judge/journey-history.js';
import type { JudgedMutant } from '../model/report.js';
import type { Killed } from '../model/verdict.js';
import type { SuiteJourney } from '../runners/runner.js';
import { predecessors } from '../slot/selection.js';
import type { Site } from '../slot/sites.js';

export interface Edit {
  /** The files of journeys that have changed. */
  readonly files: ReadonlySet<string>;
  /** Whether the killer's file is as it was up to the step that failed. */
  readonly followsFailingStep: boolean;
}

/** `history` is of a map that was made since the edit. */
export function isUntouched(judged: JudgedMutant, site: Site, history: JourneyHistory, edit: Edit): boolean {
  const { verdict, reachedBy, trials } = judged;
  const present = new Map(history.suite.map((journey) => [journey.id, journey]));
  if (!trials.every(({ journey }) => present.has(journey))) return false;
  if (verdict.kind === 'killed') return killStands(verdict, history, edit);
  const isUnchanged = (id: string): boolean => present.has(id) && !edit.files.has(present.get(id)?.file as string);
  const reaching = [...history.reaching(site), ...history.plainSourceJourneys(site)].map(({ id }) => id);
  return (
    verdict.kind === 'survived' &&
    (verdict.why === 'never-differed') === history.neverDiffered(site) &&
    reaching.join() === reachedBy.join() &&
    [...reaching, ...trials.map(({ journey }) => journey)].every(isUnchanged)
  );
}

function killStands({ journey, sequence }: Killed, history: JourneyHistory, edit: Edit): boolean {
  const inOrder = history.map.journeys.map(({ journey }) => journey);
  const killer = inOrder.find(({ id }) => id === journey);
  if (!killer || history.isFlaky(killer.id)) return false;
  const ranAsBefore = (one: SuiteJourney): boolean =>
    !edit.files.has(one.file) ||
    (edit.followsFailingStep && one.file === killer.file && (one === killer || one.line < killer.line));
  // An earlier journey may now leave other state, with which the killer passes.
  const earlier = predecessors(inOrder, killer, history.map.sharedState);
  return [...earlier, ...inOrder.filter(({ id }) => sequence.includes(id))].every(ranAsBefore);
}
