// Chooses the journeys for a trial, always in suite order.
import { sumBy } from '../base/collections.js';
import { type Journeys, withPrerequisites, withSetupAndTeardown } from '../runners/dependencies.js';
import type { SuiteJourney } from '../runners/runner.js';
import type { SiteCoverage } from './coverage.js';

/** About what it costs to start a twin once more. */
export const restartMs = 500;

export function costOf(usual: ReadonlyMap<string, { readonly ms: number }>, journeys: Journeys): number {
  return sumBy(journeys, ({ id }) => usual.get(id)?.ms ?? 0);
}

/** The journeys that reach a site: those that run it, and those that declare a need for one that does. */
export function reaching(suite: Journeys, coverage: SiteCoverage): Journeys {
  if (coverage.hitOutsideJourneys) return suite;
  const reached = new Set<string>();
  return suite.filter(({ id, file, needs }) => {
    const reaches = coverage.journeys.has(id) || coverage.files.has(file) || needs.some((need) => reached.has(need));
    if (reaches) reached.add(id);
    return reaches;
  });
}

/** These, and before each that is order-dependent the earlier journeys of its file: that is mostly what it depends on. */
export function withEarlierInFile(suite: Journeys, journeys: Journeys, orderDependent: ReadonlySet<string>): Journeys {
  const earlier = journeys
    .filter(({ id }) => orderDependent.has(id))
    .flatMap((journey) => before(suite, journey).filter((other) => isInSameFile(journey, other)));
  return earlier.length > 0 ? withSetupAndTeardown(suite, [...journeys, ...earlier]) : journeys;
}

/** These, and all that run in the same process of the runner, and so find what these leave in its memory. */
export function sharingProcess(suite: Journeys, journeys: Journeys): Journeys {
  const processes = new Set(journeys.map(processOf));
  return suite.filter((journey) => processes.has(processOf(journey)));
}

/** The journeys before this one that could leave state for it. Without `sharedState`, only its own process can. */
export function predecessors(suite: Journeys, journey: SuiteJourney, sharedState: boolean): Journeys {
  return sharedState ? before(suite, journey) : sharingProcess(before(suite, journey), [journey]);
}

/** The order-dependent journeys that are among `journeys`, or could find state that one of those has left. */
export function dependentsAfter(
  suite: Journeys,
  journeys: Journeys,
  orderDependent: ReadonlySet<string>,
  sharedState: boolean,
): Journeys {
  const ids = new Set(journeys.map(({ id }) => id));
  return suite.filter(
    (journey) =>
      orderDependent.has(journey.id) &&
      [journey, ...predecessors(suite, journey, sharedState)].some(({ id }) => ids.has(id)),
  );
}

/** What to run again on a warm twin to repeat a journey: set-up projects have done their work, a serial group has not. */
export function repeatable(suite: Journeys, journey: SuiteJourney): Journeys {
  return withPrerequisites(suite, [journey]).filter((other) => isInSameFile(journey, other));
}

export function before(suite: Journeys, journey: SuiteJourney): Journeys {
  const index = suite.findIndex(({ id }) => id === journey.id);
  return suite.slice(0, Math.max(0, index));
}

function isInSameFile(a: SuiteJourney, b: SuiteJourney): boolean {
  return a.file === b.file && a.project === b.project;
}

function processOf({ suite, processKey }: SuiteJourney): string {
  return `${suite} ${processKey}`;
}
