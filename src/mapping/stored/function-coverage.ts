// Puts a probe in every function of the app, and turns what a run of the suite then saw into coverage.

import MagicString from 'magic-string';
import { isOn } from '../../instrument/probe-calls.js';
import { isSourceName } from '../../project/source-kinds.js';
import { wasHit } from '../../slot/coverage.js';
import { reaching } from '../../slot/selection.js';
import type { SwitchedFile } from '../../slot/sites.js';
import { switchFiles } from '../../slot/switch-files.js';
import { UnreadableSource } from '../../syntax/parse.js';
import type { SuiteMap } from '../map.js';
import { type Outline, outline } from './outline.js';
import type { StoredMap } from './stored-map.js';

export interface ProbedFile extends SwitchedFile, Outline {
  /** The site of its first function. The others follow. */
  readonly firstSite: number;
}

/** Numbers its sites on from those of `previous`. A file that cannot be parsed gives none, so changing it makes the map stale. */
export function probeFunctions(path: string, source: string, previous?: ProbedFile): ProbedFile[] {
  // A server may allow a page's scripts by their hashes, so a page is changed only for a mutant of its own.
  if (!isSourceName(path)) return [];
  const firstSite = previous ? previous.firstSite + previous.functions.length : 0;
  try {
    const outlined = outline(path, source);
    const code = new MagicString(source);
    for (const [index, { entry }] of outlined.functions.entries()) {
      const probe = isOn(firstSite + index);
      code.appendLeft(entry.at, entry.closeAt === undefined ? `;${probe};` : `(${probe},`);
      if (entry.closeAt !== undefined) code.prependRight(entry.closeAt, ')');
    }
    const { files } = switchFiles([{ path, source: code.toString(), mutants: [] }]);
    return files.map((switched) => ({ ...switched, ...outlined, firstSite }));
  } catch (error) {
    if (error instanceof UnreadableSource) return [];
    throw error;
  }
}

/** Files that never loaded get no entry, so changing one makes the map stale: it may run where no probe can see. */
export function coverageByFile(files: readonly ProbedFile[], map: SuiteMap): StoredMap['coverage'] {
  const suite = map.journeys.map(({ journey }) => journey);
  const indexOf = new Map(suite.map((journey, index) => [journey, index]));
  function journeysAt(site: number): number[] {
    const coverage = map.sites.get(site);
    return wasHit(coverage) ? reaching(suite, coverage).map((journey) => indexOf.get(journey) as number) : [];
  }
  return Object.fromEntries(
    files
      .filter((_, index) => map.loaded.has(index))
      .map(({ path, load, functions, firstSite }) => {
        const entries = functions.map(({ key, hash }, index) => [
          key,
          { hash, journeys: journeysAt(firstSite + index) },
        ]);
        return [path, { load, functions: Object.fromEntries(entries) }];
      }),
  );
}
