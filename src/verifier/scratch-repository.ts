// A second repository that starts as the user's is now. Its files can be swapped, and then any job runs in it unchanged.
import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { git, gitAnswer, gitBytes } from '../project/git.js';
import { globMatcher } from '../project/globs.js';
import type { Project } from '../project/project.js';
import { filesNotCheckedOut } from '../project/scratch-index.js';
import { linkPackages } from '../twin/packages.js';
import { freezeSourceTree, type SourceTree } from '../twin/source-tree.js';

export interface ScratchRepository extends Project {
  /** The user's repository and its `node_modules` folders. */
  readonly original: SourceTree;
}

/** It has no packages yet, and no `.waylay`. `leaveOut` is a folder that must not be copied. */
export async function createScratchRepository(
  project: Project,
  folder: string,
  commit: string | undefined,
  leaveOut?: string,
): Promise<ScratchRepository> {
  const repository = join(folder, 'repository');
  mkdirSync(folder, { recursive: true });
  await git(folder, 'clone', '--quiet', '--shared', '--no-checkout', '--template=', project.repository, repository);
  await git(repository, 'remote', 'remove', 'origin').catch(() => {});
  if (commit) {
    await git(repository, 'update-ref', '--no-deref', 'HEAD', commit);
    await git(repository, 'read-tree', 'HEAD');
    await copySparseness(project.repository, repository);
  }
  await copyExclusions(project.repository, repository);

  const skipped = globMatcher(project.config.skipCopy);
  const isLeftOut = (path: string): boolean => skipped(path) || join(project.repository, path) === leaveOut;
  const original = await freezeSourceTree(project.repository, repository, isLeftOut);
  return { ...project, repository, dir: join(repository, relative(project.repository, project.dir)), original };
}

/** Gives it the user's packages, in each folder that `takes` picks. Links to workspace packages lead to its own. */
export function sharePackages({ original, repository }: ScratchRepository, takes = (_folder: string) => true): void {
  const packageFolders = original.packageFolders.filter(
    (packages) => takes(dirname(packages)) && existsSync(dirname(join(repository, packages))),
  );
  linkPackages({ ...original, packageFolders }, repository);
}

/** Without this, the files that a sparse checkout leaves out would pass for deleted. */
async function copySparseness(from: string, to: string): Promise<void> {
  const tracked = new Set((await git(to, 'ls-files', '-z')).split('\0'));
  const absent = (await filesNotCheckedOut(from)).filter((path) => tracked.has(path));
  await gitBytes(to, ['update-index', '--skip-worktree', '-z', '--stdin'], { input: absent.join('\0') });
}

async function copyExclusions(from: string, to: string): Promise<void> {
  const exclusions = resolve(from, (await gitAnswer(from, 'rev-parse', '--git-path', 'info/exclude')) ?? '');
  if (!existsSync(exclusions)) return;
  mkdirSync(join(to, '.git/info'), { recursive: true });
  copyFileSync(exclusions, join(to, '.git/info/exclude'));
}
