// Refuses to plan where a sparse checkout leaves out some of the app's source: a gate would pass without seeing it.
import { dirname } from 'node:path';
import { WaylayError } from '../base/errors.js';
import { capped, count, printable } from '../base/text.js';
import type { Classifier } from './classify.js';
import { git } from './git.js';
import { readManifest } from './package-json.js';
import { isWithin, projectPath } from './paths.js';
import type { Project } from './project.js';
import { filesNotCheckedOut } from './scratch-index.js';
import { isSourceName } from './source-kinds.js';

/** `isInScope` takes a path relative to the repository. */
export async function refuseFilesNotCheckedOut(
  project: Project,
  { roots, classify }: Classifier,
  isInScope: (path: string) => boolean,
): Promise<void> {
  const absent = await filesNotCheckedOut(project.repository);
  const wanted = absent.filter((path) => isSourceName(path) && isInScope(path));
  if (wanted.length === 0) return;
  const packages = await packagesDependedOn(project, roots, absent);
  // The classifier cannot place a package whose manifest is not on disk, so that one is looked up in git.
  const missing = wanted.filter((path) => {
    const { kind } = classify(projectPath(project, path));
    return kind === 'unreadable' || (kind === 'outside-project' && packages.some((folder) => isWithin(folder, path)));
  });
  if (missing.length === 0) return;
  const names = capped(missing, 5, (path) => printable(projectPath(project, path))).join(', ');
  throw new WaylayError(
    `This sparse checkout leaves out ${count(missing.length, 'source file')} that waylay has to look at: ${names}.`,
    'Check them out with `git sparse-checkout add FOLDER` or `git sparse-checkout disable`. ' +
      'To do without them, name the paths to look at, or add them to "exclude" in the config.',
  );
}

/** The folders of the absent packages that the app depends on, relative to the repository. */
async function packagesDependedOn(project: Project, roots: readonly string[], absent: string[]): Promise<string[]> {
  const names = roots.map(readManifest).flatMap((one) => Object.keys({ ...one.dependencies, ...one.devDependencies }));
  const folders: string[] = [];
  for (const manifest of absent.filter((path) => path.endsWith('/package.json'))) {
    const text = await git(project.repository, 'cat-file', 'blob', `:0:${manifest}`);
    if (names.includes(text.match(/"name"\s*:\s*"([^"]+)"/)?.[1] ?? '')) folders.push(dirname(manifest));
  }
  return folders;
}
