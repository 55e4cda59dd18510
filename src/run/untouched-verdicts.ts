// After an edit to some journeys and nothing else, a verdict stands if none of those journeys had a part in it.
import type { JourneyHistory } from '../judge/journey-history.js';
import type { JudgedMutant } from '../model/report.js';
import { predecessors } from '../slot/selection.js';
import type { Site } from '../slot/sites.js';

/** `history` is of a map that was made since the edit. `edited` are the files of journeys that have changed. */
export function isUntouched(
  { verdict, reachedBy, trials }: JudgedMutant,
  site: Site,
  history: JourneyHistory,
  edited: ReadonlySet<string>,
): boolean {
  const inOrder = history.map.journeys.map(({ journey }) => journey);
  const unchanged = new Set(history.suite.filter(({ file }) => !edited.has(file)).map(({ id }) => id));
  if (!trials.every(({ journey }) => unchanged.has(journey))) return false;
  if (verdict.kind === 'killed') {
    // An earlier journey may now leave other state, with which the killer passes.
    const killer = inOrder.find(({ id }) => id === verdict.journey);
    if (!killer || history.isFlaky(killer.id)) return false;
    return predecessors(inOrder, killer, history.map.sharedState).every(({ file }) => !edited.has(file));
  }
  const reaching = [...history.reaching(site), ...history.plainSourceJourneys(site)].map(({ id }) => id);
  return (
    verdict.kind === 'survived' &&
    (verdict.why === 'never-differed') === history.neverDiffered(site) &&
    reaching.join() === reachedBy.join() &&
    reaching.every((id) => unchanged.has(id))
  );
}
