// Makes the map from a run of the whole suite. A journey that failed is run again, to learn whose fault that is.
import { type Journeys, withPrerequisites } from '../runners/dependencies.js';
import type { JourneyRun, SuiteJourney } from '../runners/runner.js';
import { type Attempt, type Attempter, isGreen, wentWrong } from '../slot/attempt.js';
import { type SiteCoverage, unite } from '../slot/coverage.js';
import { plainSources } from '../slot/sites.js';
import type { MappedJourney, SuiteMap } from './map.js';

/** `second` is given if the journeys that failed have been run again already. */
export async function classifyJourneys(
  first: Attempt,
  second: Attempt | undefined,
  attempt: Attempter,
): Promise<Omit<SuiteMap, 'sharedState'>> {
  const suite = first.runs.map(({ journey }) => journey);
  const attempts = [first];
  const runsOf = new Map(first.runs.map((run) => [run.journey.id, [run]]));
  const isFailing = ({ id }: SuiteJourney): boolean => !runsOf.get(id)?.some(isGreen);
  const failing = (): SuiteJourney[] => suite.filter(isFailing);

  function add(next: Attempt): void {
    attempts.push(next);
    for (const run of next.runs) runsOf.get(run.journey.id)?.push(run);
  }

  async function runAgain(journeys: Journeys): Promise<void> {
    if (journeys.length > 0)
      add(await attempt({ journeys: withPrerequisites(suite, journeys), start: 'cold', goesOn: () => true }));
  }

  // A journey that passed may have failed there only for want of another file.
  if (second) add({ ...second, runs: second.runs.filter(({ journey }) => isFailing(journey)) });
  else await runAgain(failing());
  const passOnPlainSource = new Set<string>();
  if (failing().length > 0) {
    const journeys = withPrerequisites(suite, failing());
    const plain = await attempt({ journeys, start: 'cold', sources: plainSources, goesOn: () => true });
    for (const { journey, status } of plain.runs) if (status === 'passed') passOnPlainSource.add(journey.id);
  }
  // Retry three more times before blaming the instrumentation or the machine.
  const mayYetPass = ({ id }: SuiteJourney): boolean =>
    passOnPlainSource.has(id) || runsOf.get(id)?.at(-1)?.status === 'infrastructure';
  for (let round = 0; round < 3; round++) await runAgain(failing().filter(mayYetPass));

  const sites = new Map<number, SiteCoverage>();
  for (const [site, coverage] of attempts.flatMap((one) => [...one.sites])) {
    const earlier = sites.get(site);
    sites.set(site, earlier ? unite(earlier, coverage) : coverage);
  }
  return {
    journeys: suite.map(({ id }) => classify(runsOf.get(id) ?? [], passOnPlainSource.has(id))),
    sites,
    loaded: new Set(attempts.flatMap(({ loaded }) => [...loaded])),
    environment: attempts.flatMap(({ environment }) => environment),
  };
}

function classify(runs: readonly JourneyRun[], passesOnPlainSource: boolean): MappedJourney {
  const { journey, ms, waits, status } = (runs.find(isGreen) ?? runs.at(-1)) as JourneyRun;
  const failure = runs.findLast(wentWrong)?.failure;
  const standing = (): MappedJourney['standing'] => {
    if (status === 'skipped' || status === 'infrastructure') return status;
    if (status === 'passed') return runs.some(flaked) ? 'flaky' : 'sound';
    if (passesOnPlainSource) return 'broken-by-waylay';
    return status === 'blocked' ? 'skipped' : 'known-failure';
  };
  return { journey, ms, waits, standing: standing(), failure: standing() === 'sound' ? undefined : failure };
}

/** A journey that failed because a server went down has not flaked. */
function flaked({ status, tries, failure }: JourneyRun): boolean {
  return (status === 'failed' && failure?.how !== 'crash') || (status === 'passed' && tries > 1);
}
