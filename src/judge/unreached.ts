// The verdict on mutants that no journey was seen to reach. That no probe reported a hit is not enough for one.
import { ExitStatus, WaylayError } from '../base/errors.js';
import { isUnmapped, type SuiteMap, usableJourneys } from '../mapping/map.js';
import { journeyName } from '../model/journey.js';
import type { Inconclusive, Verdict } from '../model/verdict.js';
import type { Attempter } from '../slot/attempt.js';
import { wasHit } from '../slot/coverage.js';
import type { Site, SwitchedFile } from '../slot/sites.js';

/** A place where the twin runs code that no probe can see, if the map found one. */
export function realmWithNoProbe({ environment }: SuiteMap): string | undefined {
  return environment.flatMap((event) => (event.kind === 'no-probe' ? event.what : []))[0];
}

/**
 * `loadChecks` are other files of the app, which only report that they load. They tell a changed file that nothing
 * loads from a twin in which no probe works.
 */
export async function judgeUnreached(
  sites: readonly Site[],
  map: SuiteMap,
  loadChecks: readonly SwitchedFile[],
  attempt: Attempter,
): Promise<Map<number, Verdict>> {
  const unprobed = realmWithNoProbe(map);
  let probesWork = map.loaded.size > 0;

  /** Runs the suite with these sites made to throw, and halves them until it is known which make it fail. */
  async function runningUnseen(among: readonly Site[]): Promise<Site[]> {
    if (among.length === 0 && probesWork) return [];
    const sources = { kind: 'throwing', sites: among.map(({ id }) => id), loadChecks } as const;
    for (let tries = 0; tries < 2; tries++) {
      const made = await attempt({ journeys: usableJourneys(map), start: 'cold', sources, limitMs: 120_000 });
      probesWork ||= made.loaded.size > 0;
      const seen = among.filter(({ id }) => wasHit(made.sites.get(id)));
      if (seen.length > 0) return [...seen, ...(await runningUnseen(among.filter((site) => !seen.includes(site))))];
      if (made.runs.every(({ failure }) => !failure)) return [];
    }
    const files = [...new Set(among.map(({ file }) => file))];
    const isWorthHalving =
      files.length > 1 || (among.length > 1 && among.length <= 4 && map.loaded.has(files[0] as number));
    if (!isWorthHalving) return [...among];
    const half = among.filter((site, index) =>
      files.length > 1 ? files.indexOf(site.file) < files.length / 2 : index < among.length / 2,
    );
    return [...(await runningUnseen(half)), ...(await runningUnseen(among.filter((site) => !half.includes(site))))];
  }

  const unseen = await runningUnseen(
    sites.filter(({ id, file }) => !wasHit(map.sites.get(id)) && (unprobed || !map.loaded.has(file))),
  );
  if (!probesWork) throw noProbeHit();
  const detail = `The line runs in a realm that the probes cannot see${unprobed ? `, such as ${unprobed}` : ''}.`;
  return new Map(
    sites.map((site) => [site.id, unseen.includes(site) ? inconclusive('unseen', detail) : byMap(site, map)]),
  );
}

function byMap({ id: site, file }: Site, map: SuiteMap): Verdict {
  const coverage = map.sites.get(site);
  const setAside = map.journeys.find(({ journey }) => coverage?.journeys.has(journey.id));
  const unmapped = map.journeys.find(isUnmapped);
  if (unmapped && setAside?.standing !== 'known-failure') {
    const cause = unmapped.standing === 'infrastructure' ? 'infrastructure' : 'instrumentation';
    return inconclusive(
      cause,
      `"${journeyName(unmapped.journey)}" could not be run for the map, and may reach the line.`,
    );
  }
  if (!wasHit(coverage)) return { kind: 'unreached', fileLoaded: map.loaded.has(file) };
  const example = setAside ? `, such as "${journeyName(setAside.journey)}"` : '';
  return inconclusive('known-failure', `Only journeys that fail with no mutant on reach the line${example}.`);
}

function inconclusive(cause: Inconclusive['cause'], detail: string): Inconclusive {
  return { kind: 'inconclusive', cause, detail };
}

export function noProbeHit(): WaylayError {
  return new WaylayError(
    'The journeys passed, but no probe reported from any file of the app: what they drive is not the instrumented copy.',
    'Check that the suite builds and starts the app from its sources, or name "build", "start" and "url" in waylay.config.',
    ExitStatus.untrusted,
  );
}
