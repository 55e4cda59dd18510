// Tells which files with mutants were read as text in order to look at them, and not only to be served.
import { join } from 'node:path';
import type { EnvironmentEvent } from '../probe/events.cjs';
import type { FileRead } from '../probe/notes.cjs';
import { isWithin } from '../project/paths.js';
import type { JourneyRun } from '../runners/runner.js';
import type { SwitchedFile } from './sites.js';

interface Seen {
  readonly reads: readonly FileRead[];
  readonly runs: readonly JourneyRun[];
  /** The indexes of the files that a page has loaded. */
  readonly loadedInPages: ReadonlySet<number>;
}

/** `dir` is the project's copy. */
export function sourceReads(dir: string, files: readonly SwitchedFile[], seen: Seen): EnvironmentEvent[] {
  const journeyFiles = new Set(seen.runs.map(({ journey }) => join(dir, journey.file)));
  const looked = files.filter(
    ({ path, source }, index) =>
      source !== undefined &&
      seen.reads.some(
        ({ file, by }) =>
          (by ? file === join(dir, path) : isWithin(file, join(dir, path))) &&
          (!by || journeyFiles.has(by) || !seen.loadedInPages.has(index)),
      ),
  );
  return looked.map(({ path }) => ({ kind: 'source-read', path }));
}
