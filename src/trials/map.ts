// The map: which journeys reach which sites, and how each journey does with no mutant on.
import type { SurroundingsEvent } from '../probe/events.cjs';
import type { ReportedJourney } from '../report/report.js';
import type { JourneyRun, SuiteJourney } from '../runners/runner.js';
import { type Attempt, wentWrong } from './attempt.js';
import type { Attempter } from './inquiry.js';
import { withNeeds } from './selection.js';
import { type Sighting, unite } from './sightings.js';
import { plainSources } from './sites.js';

export interface MappedJourney extends Pick<JourneyRun, 'journey' | 'ms' | 'waits' | 'failure'> {
  readonly standing: ReportedJourney['standing'];
}

export interface SuiteMap {
  /** In suite order. */
  readonly journeys: readonly MappedJourney[];
  readonly sites: ReadonlyMap<number, Sighting>;
  readonly loaded: ReadonlySet<number>;
  readonly surroundings: readonly SurroundingsEvent[];
  /** How many of the journeys were not run, but taken from a stored map. */
  readonly recalled?: number;
}

/** What an earlier run found. */
export interface KnownMap extends Pick<SuiteMap, 'journeys' | 'surroundings'> {
  /** The ids of the journeys that are as they were, and reach none of this run's sites. */
  readonly spared: ReadonlySet<string>;
}

/** Fills in the journeys that were left out of a run. */
export function withKnown(map: SuiteMap, listed: readonly SuiteJourney[], known: KnownMap): SuiteMap {
  const byId = new Map([...known.journeys, ...map.journeys].map((mapped) => [mapped.journey.id, mapped]));
  const ordered = new Map([...listed, ...map.journeys.map(({ journey }) => journey)].map((one) => [one.id, one]));
  const journeys = [...ordered.values()].map((journey) => ({ ...(byId.get(journey.id) as MappedJourney), journey }));
  const surroundings = [...map.surroundings, ...known.surroundings];
  return { ...map, journeys, surroundings, recalled: journeys.length - map.journeys.length };
}

export function isUsable({ standing }: Pick<MappedJourney, 'standing'>): boolean {
  return standing === 'sound' || standing === 'flaky';
}

export function usableJourneys({ journeys }: SuiteMap): SuiteJourney[] {
  return journeys.filter(isUsable).map(({ journey }) => journey);
}

/** Makes the map from a run of the whole suite. A journey that failed is run again, to learn whose fault that is. */
export async function settleMap(first: Attempt, attempt: Attempter): Promise<SuiteMap> {
  const suite = first.runs.map(({ journey }) => journey);
  const attempts = [first];
  const runsOf = new Map(first.runs.map((run) => [run.journey.id, [run]]));
  const unsettled = (): SuiteJourney[] => suite.filter(({ id }) => !runsOf.get(id)?.some(isSettled));

  async function again(journeys: readonly SuiteJourney[]): Promise<void> {
    if (journeys.length === 0) return;
    const next = await attempt({ journeys: withNeeds(suite, journeys), start: 'cold', goesOn: () => true });
    attempts.push(next);
    for (const run of next.runs) runsOf.get(run.journey.id)?.push(run);
  }

  await again(unsettled());
  const passPlain = new Set<string>();
  if (unsettled().length > 0) {
    const journeys = withNeeds(suite, unsettled());
    const plain = await attempt({ journeys, start: 'cold', sources: plainSources, goesOn: () => true });
    for (const { journey, status } of plain.runs) if (status === 'passed') passPlain.add(journey.id);
  }
  // Before waylay takes the blame, chance gets more room. So does a machine in trouble.
  const mayYetPass = ({ id }: SuiteJourney): boolean =>
    passPlain.has(id) || runsOf.get(id)?.at(-1)?.status === 'infrastructure';
  for (let round = 0; round < 3; round++) await again(unsettled().filter(mayYetPass));

  const sites = new Map<number, Sighting>();
  for (const [site, sighting] of attempts.flatMap((one) => [...one.sites])) {
    const earlier = sites.get(site);
    sites.set(site, earlier ? unite(earlier, sighting) : sighting);
  }
  return {
    journeys: suite.map(({ id }) => standingOf(runsOf.get(id) ?? [], passPlain.has(id))),
    sites,
    loaded: new Set(attempts.flatMap(({ loaded }) => [...loaded])),
    surroundings: attempts.flatMap(({ surroundings }) => surroundings),
  };
}

function isSettled({ status }: JourneyRun): boolean {
  return status === 'passed' || status === 'skipped';
}

function standingOf(runs: readonly JourneyRun[], passesPlain: boolean): MappedJourney {
  const settled = runs.find(isSettled);
  const { journey, ms, waits, status } = (settled ?? runs.at(-1)) as JourneyRun;
  const failure = runs.findLast(wentWrong)?.failure;
  const standing = (): MappedJourney['standing'] => {
    if (status === 'skipped' || status === 'infrastructure') return status;
    if (status === 'passed') return runs.some(flaked) ? 'flaky' : 'sound';
    if (passesPlain) return 'broken-by-waylay';
    return status === 'blocked' ? 'skipped' : 'known-failure';
  };
  return { journey, ms, waits, standing: standing(), failure: standing() === 'sound' ? undefined : failure };
}

/** A failure for which a server went down is not the journey's. */
function flaked({ status, tries, failure }: JourneyRun): boolean {
  return (status === 'failed' && failure?.how !== 'crash') || (status === 'passed' && tries > 1);
}
