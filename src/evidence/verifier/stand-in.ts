// A second repository that starts as the user's is now. Its files can be swapped, and then any job runs in it unchanged.
import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import picomatch from 'picomatch';
import { git, gitAnswer } from '../../project/git.js';
import type { Project } from '../../project/project.js';
import { linkPackages } from '../../twin/packages.js';
import { freezeSourceTree, type SourceTree } from '../../twin/source-tree.js';

export interface StandIn extends Project {
  /** The user's repository and its `node_modules` folders. */
  readonly original: SourceTree;
}

/** It has no packages yet, and no `.waylay`. `leaveOut` is a folder that must not be copied. */
export async function createStandIn(
  project: Project,
  folder: string,
  commit: string | undefined,
  leaveOut?: string,
): Promise<StandIn> {
  const repository = join(folder, 'repository');
  mkdirSync(folder, { recursive: true });
  await git(folder, 'clone', '--quiet', '--shared', '--no-checkout', '--template=', project.repository, repository);
  await git(repository, 'remote', 'remove', 'origin').catch(() => {});
  if (commit) {
    await git(repository, 'update-ref', '--no-deref', 'HEAD', commit);
    await git(repository, 'read-tree', 'HEAD');
  }
  await copyExclusions(project.repository, repository);

  const skipped = picomatch(
    project.config.skipCopy.map((pattern) => pattern.replace(/^\.?\/|\/$/g, '')),
    { dot: true },
  );
  const isLeftOut = (path: string): boolean => skipped(path) || join(project.repository, path) === leaveOut;
  const original = await freezeSourceTree(project.repository, repository, isLeftOut);
  return { ...project, repository, dir: join(repository, relative(project.repository, project.dir)), original };
}

/** Gives it the user's packages. Links to workspace packages lead to its own. */
export function sharePackages({ original, repository }: StandIn): void {
  const packageFolders = original.packageFolders.filter((folder) => existsSync(dirname(join(repository, folder))));
  linkPackages({ ...original, packageFolders }, repository);
}

async function copyExclusions(from: string, to: string): Promise<void> {
  const exclusions = resolve(from, (await gitAnswer(from, 'rev-parse', '--git-path', 'info/exclude')) ?? '');
  if (!existsSync(exclusions)) return;
  mkdirSync(join(to, '.git/info'), { recursive: true });
  copyFileSync(exclusions, join(to, '.git/info/exclude'));
}
