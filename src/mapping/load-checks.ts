// Files that get no mutant and only report that they load, to prove that the journeys drive the instrumented copy.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listAppFiles } from '../project/changes.js';
import type { Project } from '../project/project.js';
import { isSourceName } from '../project/source-kinds.js';
import type { SwitchedFile } from '../slot/sites.js';
import { switchFiles } from '../slot/switch-files.js';

const maxFiles = 100;
/** A build that git tracks would report that it loads, though it holds none of the change. */
const buildOutput = /(?:^|\/)(?:dist|build|out)\//;

/** The files of the app nearest its top, which are the likeliest to be loaded. */
export async function loadCheckFiles(project: Project, changed: readonly string[]): Promise<SwitchedFile[]> {
  const depthOf = (path: string): number => path.split('/').length;
  const others = (await listAppFiles(project)).filter(
    (path) => isSourceName(path) && !changed.includes(path) && !buildOutput.test(path),
  );
  return others
    .sort((a, b) => depthOf(a) - depthOf(b))
    .slice(0, maxFiles)
    .flatMap((path) => {
      try {
        return switchFiles([{ path, source: readFileSync(join(project.dir, path), 'utf8'), mutants: [] }]).files;
      } catch {
        return []; // A file that cannot be parsed is left out.
      }
    });
}
