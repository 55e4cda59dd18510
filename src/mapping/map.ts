// The map: which journeys reach which sites, and how each journey does with no mutant on.
import type { ReportedJourney } from '../model/report.js';
import type { EnvironmentEvent } from '../probe/events.cjs';
import type { Journeys } from '../runners/dependencies.js';
import type { JourneyRun, SuiteJourney } from '../runners/runner.js';
import { type SiteCoverage, wasHit } from '../slot/coverage.js';
import { reaching } from '../slot/selection.js';

export interface MappedJourney extends Pick<JourneyRun, 'journey' | 'ms' | 'waits' | 'failure'> {
  readonly standing: ReportedJourney['standing'];
  /** It was not run, but taken from a stored map. */
  readonly wasSpared?: boolean;
}

export interface SuiteMap {
  /** In suite order. */
  readonly journeys: readonly MappedJourney[];
  readonly sites: ReadonlyMap<number, SiteCoverage>;
  /** The indexes of the instrumented files that the twin loaded. */
  readonly loaded: ReadonlySet<number>;
  /** What the twin used around it, such as ports, hosts, stores and files. */
  readonly environment: readonly EnvironmentEvent[];
  /** Whether journeys in different processes of the runner could meet, as in a server, a database or a file. */
  readonly sharedState: boolean;
}

/** What a stored map says of today's suite. */
export interface KnownMap extends Pick<SuiteMap, 'journeys' | 'environment' | 'sharedState'> {
  /** The ids of the journeys that are as they were, and reach none of this run's sites. */
  readonly skippable: ReadonlySet<string>;
}

/** Fills in the journeys that were left out of a run. `listed` is the whole suite in order. */
export function withKnown(map: SuiteMap, listed: Journeys, known: KnownMap): SuiteMap {
  const spared = known.journeys.map((mapped) => ({ ...mapped, wasSpared: true }));
  const byId = new Map([...spared, ...map.journeys].map((mapped) => [mapped.journey.id, mapped]));
  const ordered = new Map([...listed, ...map.journeys.map(({ journey }) => journey)].map((one) => [one.id, one]));
  const journeys = [...ordered.values()].map((journey) => ({ ...(byId.get(journey.id) as MappedJourney), journey }));
  return {
    ...map,
    journeys,
    environment: [...map.environment, ...known.environment],
    sharedState: map.sharedState || known.sharedState,
  };
}

/** How many of the journeys were not run, but taken from a stored map. */
export function countSpared({ journeys }: SuiteMap): number {
  return journeys.filter(({ wasSpared }) => wasSpared).length;
}

/** The map as if `among` were all the journeys that pass: a site that only the others reach is reached by none. */
export function narrowedTo(map: SuiteMap, among: Journeys | undefined): SuiteMap {
  if (!among) return map;
  const others = journeysToTry(map).flatMap(({ journey }) => (among.includes(journey) ? [] : journey));
  const sites = [...map.sites].filter(([, coverage]) => !wasHit(coverage) || reaching(others, coverage).length === 0);
  return { ...map, journeys: map.journeys.filter(({ journey }) => !others.includes(journey)), sites: new Map(sites) };
}

/** It passes with no mutant on. */
export function isUsable({ standing }: Pick<MappedJourney, 'standing'>): boolean {
  return standing === 'sound' || standing === 'flaky';
}

/** It passes for the user, but could not be run for the map. */
export function isUnmapped({ standing }: Pick<MappedJourney, 'standing'>): boolean {
  return standing === 'broken-by-waylay' || standing === 'infrastructure';
}

export function usableJourneys({ journeys }: SuiteMap): SuiteJourney[] {
  return journeys.filter(isUsable).map(({ journey }) => journey);
}

/**
 * Those that pass, and those that skip themselves, since with a mutant on they may run and fail.
 * One that was skipped because a journey that it needs has failed is left out.
 */
export function journeysToTry({ journeys }: SuiteMap): MappedJourney[] {
  const setAside = new Set<string>();
  return journeys.filter((mapped) => {
    const { id, needs } = mapped.journey;
    const takesPart = isUsable(mapped) || (mapped.standing === 'skipped' && !needs.some((need) => setAside.has(need)));
    if (!takesPart) setAside.add(id);
    return takesPart;
  });
}

/** The hosts on other machines that the suite reached with no mutant on. */
export function reachedHosts({ environment }: SuiteMap): string[] {
  return environment.flatMap((event) => (event.kind === 'host' ? event.host : []));
}
