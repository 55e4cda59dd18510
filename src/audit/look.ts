// What one run of some journeys shows of each.
import type { JourneyRun } from '../runners/runner.js';
import type { Attempt } from '../trials/attempt.js';

/** One run of a journey, with the sites that it hit. */
export interface Seen extends JourneyRun {
  readonly hit: ReadonlySet<number>;
  /** Those that the shared set-up of its file hit. */
  readonly setUp: ReadonlySet<number>;
}

export interface Look {
  /** By journey id. Those that did not get to run, or ran after a server went down, are absent. */
  readonly seen: ReadonlyMap<string, Seen>;
  readonly attempt: Attempt;
}

export function seenIn({ runs, sites, crash }: Attempt): Map<string, Seen> {
  const hits = new Map<string, Set<number>>();
  for (const [site, { journeys, files }] of sites) {
    for (const key of [...journeys.keys(), ...files]) hits.set(key, (hits.get(key) ?? new Set()).add(site));
  }
  const hitBy = (key: string): ReadonlySet<number> => hits.get(key) ?? new Set();
  const firstFailure = runs.findIndex(({ status }) => status === 'failed');
  return new Map(
    (crash && firstFailure >= 0 ? runs.slice(0, firstFailure + 1) : runs)
      .filter(({ status }) => status !== 'infrastructure')
      .map((run) => [run.journey.id, { ...run, hit: hitBy(run.journey.id), setUp: hitBy(run.journey.file) }]),
  );
}
