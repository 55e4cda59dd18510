// Finds what `--trusted` names, and reads it into a tree.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { WaylayError } from '../base/errors.js';
import { oneLine } from '../base/text.js';
import { commitOf } from '../project/git.js';
import { isWithin, repositoryPath } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { commitTree, copyFolder, type Tree, treeAt } from './tree.js';

export interface TrustedSource {
  /** As messages show it. */
  readonly name: string;
  readonly tree: Tree;
  /** Present if it is a folder. */
  readonly folder?: string;
  /** It holds the project's folder alone, so the rest of the repository stays the change's. */
  readonly projectOnly?: boolean;
}

/** A change can add a folder with a branch's name. So a name is a ref first, and a folder of the repository needs `./`. */
export async function readTrustedSource(
  project: Pick<Project, 'dir' | 'repository'>,
  given: string,
  root: string,
): Promise<TrustedSource> {
  const isPath = /^\.{0,2}(\/|$)/.test(given);
  for (const ref of isPath ? [] : [given, `origin/${given}`]) {
    const commit = await commitOf(project.repository, ref);
    if (commit)
      return { name: `${ref} (${commit.slice(0, 7)})`, tree: await commitTree(project.repository, commit, root) };
  }

  const path = resolve(project.dir, given);
  if (!given.trim() || !statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    throw new WaylayError(
      `--trusted names "${oneLine(given)}", which is neither a branch, tag or commit of this repository nor a folder.`,
      'Name one, as in --trusted origin/main. In a shallow clone, fetch it first.',
    );
  }
  const folder = realpathSync(path);
  if (isWithin(folder, project.dir)) {
    throw new WaylayError(
      `--trusted names "${oneLine(given)}", which holds the change itself.`,
      'Name a commit or a folder that the change cannot write to.',
    );
  }
  if (!isPath && isWithin(project.repository, path)) {
    throw new WaylayError(
      `--trusted names "${oneLine(given)}". That is no branch, tag or commit, and the folder of that name is the change's to write.`,
      `Fetch the ref. If you do mean the folder, write ./${oneLine(given)}.`,
    );
  }
  const below = repositoryPath(project, '.');
  const projectOnly = !existsSync(join(folder, below));
  copyFolder(folder, projectOnly ? join(root, below) : root);
  return { name: given, tree: treeAt(root), folder, projectOnly };
}
