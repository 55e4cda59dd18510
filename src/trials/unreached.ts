// The verdict on mutants that no usable journey was seen to reach. Silence from the probes is not enough for one.
import { ExitStatus, WaylayError } from '../errors.js';
import type { Attempter } from './inquiry.js';
import { gapLeftBy, isLost } from './lost.js';
import { type SuiteMap, usableJourneys } from './map.js';
import { wasHit } from './sightings.js';
import type { Site, SwitchedFile } from './sites.js';
import type { Verdict } from './verdict.js';

export function blindRealm({ surroundings }: SuiteMap): string | undefined {
  return surroundings.flatMap((event) => (event.kind === 'blind' ? event.what : []))[0];
}

/** `witnesses` are other files of the app, to tell a change that nothing loads from a twin that reports nothing. */
export async function judgeUnreached(
  sites: readonly Site[],
  map: SuiteMap,
  witnesses: readonly SwitchedFile[],
  attempt: Attempter,
): Promise<Map<number, Verdict>> {
  const blind = blindRealm(map);
  const doubtful = sites.filter(({ site, file }) => !wasHit(map.sites.get(site)) && (blind || !map.loaded.has(file)));
  let heard = map.loaded.size > 0;

  /** The sites among these that run although the map did not see them. */
  async function tripped(among: readonly Site[]): Promise<Site[]> {
    if (among.length === 0) return [];
    const sources = { kind: 'tripwire', sites: among.map(({ site }) => site), witnesses } as const;
    for (let tries = 0; tries < 2; tries++) {
      const {
        runs,
        loaded,
        sites: hit,
      } = await attempt({ journeys: usableJourneys(map), start: 'cold', sources, limitMs: 120_000 });
      heard ||= loaded.size > 0;
      const seen = among.filter(({ site }) => wasHit(hit.get(site)));
      if (seen.length > 0) return [...seen, ...(await tripped(among.filter((site) => !seen.includes(site))))];
      if (runs.every(({ failure }) => !failure)) return [];
    }
    const files = [...new Set(among.map(({ file }) => file))];
    const inFirstHalf = (site: Site, index: number): boolean =>
      files.length > 1 ? files.indexOf(site.file) < files.length / 2 : index < among.length / 2;
    if (among.length === 1 || (files.length === 1 && (among.length > 4 || !map.loaded.has(files[0] as number))))
      return [...among];
    return [
      ...(await tripped(among.filter(inFirstHalf))),
      ...(await tripped(among.filter((site, index) => !inFirstHalf(site, index)))),
    ];
  }

  const unseen = await tripped(doubtful);
  if (!heard) throw noProbeHit();

  const lost = map.journeys.find(isLost);
  return new Map(
    sites.map((site): [number, Verdict] => {
      if (unseen.includes(site)) {
        const where = blind ? `, such as ${blind}` : '';
        return [
          site.site,
          {
            kind: 'inconclusive',
            cause: 'unseen',
            detail: `The line runs in a realm that the probes cannot see${where}.`,
          },
        ];
      }
      const setAside = map.journeys.find(({ journey }) => map.sites.get(site.site)?.journeys.has(journey.id));
      if (setAside?.standing === 'known-failure') {
        const detail = `Only journeys that fail with no mutant on reach the line, such as "${setAside.journey.titlePath.join(' › ')}".`;
        return [site.site, { kind: 'inconclusive', cause: 'known-failure', detail }];
      }
      if (wasHit(map.sites.get(site.site)) && !lost) {
        return [
          site.site,
          {
            kind: 'inconclusive',
            cause: 'known-failure',
            detail: 'Only journeys that are skipped part-way reach the line.',
          },
        ];
      }
      return [site.site, lost ? gapLeftBy(lost) : { kind: 'unreached', fileLoaded: map.loaded.has(site.file) }];
    }),
  );
}

export function noProbeHit(): WaylayError {
  return new WaylayError(
    'The journeys passed, but no probe reported from any file of the app: what they drive is not the instrumented copy.',
    'Check that the suite builds and starts the app from its sources, or name "build", "start" and "url" in waylay.config.',
    ExitStatus.untrusted,
  );
}
