// Puts a probe in every function of the app, and turns what a run of the suite then saw into charts.
import MagicString from 'magic-string';
import { isOn } from '../instrument/probe-calls.js';
import { UnreadableSource } from '../plan/parse.js';
import type { SuiteMap } from '../trials/map.js';
import { reaching } from '../trials/selection.js';
import { wasHit } from '../trials/sightings.js';
import { type SwitchedFile, switchFiles } from '../trials/sites.js';
import type { Atlas } from './atlas.js';
import { type Outline, outline } from './outline.js';

export interface ProbedFile extends SwitchedFile, Outline {
  /** The site of its first function. The others follow. */
  readonly firstSite: number;
}

/** A file that cannot be read gets no chart, so any change to it makes the map stale. */
export function probeFunctions(sources: Iterable<readonly [path: string, source: string]>): ProbedFile[] {
  const files: ProbedFile[] = [];
  let firstSite = 0;
  for (const [path, source] of sources) {
    try {
      const outlined = outline(path, source);
      const code = new MagicString(source);
      for (const [index, { entry }] of outlined.functions.entries()) {
        const probe = isOn(firstSite + index);
        code.appendLeft(entry.at, entry.closeAt === undefined ? `;${probe};` : `(${probe},`);
        if (entry.closeAt !== undefined) code.prependRight(entry.closeAt, ')');
      }
      const [switched] = switchFiles([{ path, source: code.toString(), mutants: [] }]).files;
      files.push({ ...(switched as SwitchedFile), ...outlined, firstSite });
      firstSite += outlined.functions.length;
    } catch (error) {
      if (!(error instanceof UnreadableSource)) throw error;
    }
  }
  return files;
}

/** So does a file that never reported: it may be dead, or may run where no probe can see. */
export function chartsOf(files: readonly ProbedFile[], map: SuiteMap): Atlas['charts'] {
  const suite = map.journeys.map(({ journey }) => journey);
  const indexOf = new Map(suite.map((journey, index) => [journey, index]));
  function journeysAt(site: number): number[] {
    const sighting = map.sites.get(site);
    return wasHit(sighting) ? reaching(suite, sighting).map((journey) => indexOf.get(journey) as number) : [];
  }
  return Object.fromEntries(
    files
      .filter((_, index) => map.loaded.has(index))
      .map(({ path, load, imports, functions, firstSite }) => {
        const entries = functions.map(({ key, hash }, index) => [
          key,
          { hash, journeys: journeysAt(firstSite + index) },
        ]);
        return [path, { load, imports, functions: Object.fromEntries(entries) }];
      }),
  );
}
