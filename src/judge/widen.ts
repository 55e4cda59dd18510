// Finds the journeys that could fail on a mutant although they do not reach its line.
import { type Journeys, withSetupAndTeardown } from '../runners/dependencies.js';
import type { Attempt } from '../slot/attempt.js';
import type { SiteCoverage } from '../slot/coverage.js';
import { costOf, dependentsAfter, predecessors, repeatable, restartMs, sharingProcess } from '../slot/selection.js';
import type { JudgeInput, MutantAttempts } from './mutant-attempts.js';

/** Where the line runs in the runner's own process, every journey of that process must run before any verdict. */
function journeysOfRunnerProcess(
  { suite, reloadsModules }: JudgeInput,
  { realms }: SiteCoverage,
  journeys: Journeys,
): Journeys {
  return realms.has('runner') || reloadsModules ? sharingProcess(suite, journeys) : [];
}

/** If the other journeys of the process take less time than another restart, they join at once. */
export function withQuickJourneysOfRunnerProcess(input: JudgeInput, journeys: Journeys): Journeys {
  const { suite, coverage, usualTimes } = input;
  const inSameProcess = journeysOfRunnerProcess(input, coverage, journeys);
  if (inSameProcess.length === 0) return journeys;
  const wider = withSetupAndTeardown(suite, inSameProcess);
  return costOf(usualTimes, wider) - costOf(usualTimes, journeys) < restartMs ? wider : journeys;
}

/** `journeys` passed in `attempt`, whose twin is still up. Gives them, with any others that must be tried too. */
export async function widen(attempts: MutantAttempts, journeys: Journeys, attempt: Attempt): Promise<Journeys> {
  const { suite, coverage: mapped, sharedState, exact } = attempts.input;
  const seen = attempts.hitsIn(attempt);
  if (journeys.length === suite.length || exact || !seen || attempt.crash || seen.hitOutsideJourneys) return suite;
  if (ranOtherwise(journeys, mapped, seen)) return suite;
  if (seen.realms.has('server') && (await isCached(attempts, journeys, seen))) return suite;

  // A journey that is known to depend on earlier ones may fail on what the mutant made one of them leave behind.
  const dependents = dependentsAfter(suite, journeys, attempts.orderDependent, sharedState);
  const added = dependents.flatMap((journey) => [...predecessors(suite, journey, sharedState), journey]);
  const inSameProcess = journeysOfRunnerProcess(attempts.input, seen, journeys);
  return withSetupAndTeardown(suite, [...journeys, ...added, ...inSameProcess]);
}

/**
 * Whether the line ran for other journeys than in the map, or in a long loop for only one of the two. Then it may run
 * after the journey that caused it has ended, or depend on what others leave, so the map cannot say which to skip.
 */
function ranOtherwise(journeys: Journeys, mapped: SiteCoverage, seen: SiteCoverage): boolean {
  const sure = journeys.filter(({ id }) => !mapped.journeys.get(id)?.unsure);
  return (
    seen.loopedLong !== mapped.loopedLong || sure.some(({ id }) => mapped.journeys.has(id) !== seen.journeys.has(id))
  );
}

/** A line that runs less often the second time has left its result in the server, where any journey may find it. */
async function isCached(attempts: MutantAttempts, journeys: Journeys, first: SiteCoverage): Promise<boolean> {
  // A warm twin can only run the switched sources, so there is no telling.
  if (attempts.sources !== 'switched') return true;
  const hitting = journeys.filter(({ id }) => first.journeys.has(id));
  const wanted = new Set(hitting.flatMap((journey) => repeatable(journeys, journey)));
  const second = attempts.hitsIn(await attempts.runAgain(journeys.filter((journey) => wanted.has(journey))));
  return hitting.some(({ id }) => (second?.journeys.get(id)?.count ?? 0) < (first.journeys.get(id)?.count ?? 0));
}
