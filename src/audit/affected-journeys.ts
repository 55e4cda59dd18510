// Which journeys a change touches: through their own files, their helpers and fixtures, or the runner's config.
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createClassifier } from '../project/classify.js';
import { roleByName } from '../project/conventions.js';
import { pathsChangedSince } from '../project/diff.js';
import { listFiles } from '../project/git.js';
import { projectPath } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { isSourceName } from '../project/source-kinds.js';
import { closureOf, isFlowName } from './reading/imports.js';

export interface AffectedJourneys {
  /** Every path that was added, changed or deleted. */
  readonly changed: ReadonlySet<string>;
  /** Those of the suite's files that the change touches. */
  among(journeyFiles: readonly string[]): Set<string>;
}

const steersRunner =
  /^(package\.json|\.mocharc\b.*|cucumber\.\w+|wdio\b.*\.conf\..*|(playwright|cypress|vitest?|jest|ava|waylay)\b.*\.(config|workspace|setup)\b.*|\.env(\..*)?)$/;
const holdsJourneys = /\.(test|spec|e2e|e2e-spec)\.\w+$/i;

export async function affectedSince(project: Project, commit: string): Promise<AffectedJourneys> {
  const { repository, dir } = project;
  const [differing, untracked, { classify }] = await Promise.all([
    pathsChangedSince(repository, commit),
    listFiles(repository, 'untracked'),
    createClassifier(project),
  ]);
  const paths = [...differing, ...untracked].map((path) => projectPath(project, path));
  const changed = new Set(paths.filter((path) => !/(^|\/)\.waylay\/|\.mdx?$/i.test(path)));
  const kindOf = (path: string): string | undefined =>
    (existsSync(join(dir, path)) ? classify(path) : roleByName(path))?.kind;

  function among(journeyFiles: readonly string[]): Set<string> {
    const files = [...new Set(journeyFiles)];
    const closures = files.map((file) => ({ file, ...closureOf(project, file, (path) => kindOf(path) === 'app') }));
    const imported = new Set(closures.flatMap((closure) => closure.files));
    const folders = new Set(files.flatMap((file) => (file.includes('/') ? file.split('/', 1) : [])));
    const isSuites = (path: string): boolean =>
      isSourceName(path) ? kindOf(path) === 'journey' : folders.has(path.split('/')[0] ?? '') && !isFlowName(path);
    const support = [...changed].filter((path) => isSuites(path) && !holdsJourneys.test(path) && !files.includes(path));

    // What no journey imports may be a global set-up, a snapshot or data that any of them reads.
    const touchesAll =
      support.some((path) => !imported.has(path)) || [...changed].some((path) => steersRunner.test(basename(path)));
    const isTouched = (path: string): boolean => changed.has(path) && kindOf(path) !== 'app';
    const touched = closures.filter(
      ({ files, open }) => touchesAll || files.some(isTouched) || (open && support.length > 0),
    );
    return new Set(touched.map(({ file }) => file));
  }

  return { changed, among };
}
