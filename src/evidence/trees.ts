// The base and the change as trees of files, and how they differ.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { WaylayError } from '../errors.js';
import type { GuardedWorkspace } from '../jobs/guard.js';
import { git, listFiles } from '../project/git.js';
import type { Evidence } from './evidence.js';
import { type Part, partsOf } from './verifier/files.js';
import { Swap } from './verifier/swap.js';
import { commitTree, differing, type Tree, workingTree } from './verifier/tree.js';

/** Paths are relative to the repository. */
export interface Trees extends Pick<Evidence, 'commit' | 'base'> {
  readonly before: Tree;
  /** With a trusted verifier, that verifier's files are in it. */
  readonly after: Tree;
  readonly differing: readonly string[];
  readonly partOf: (path: string) => Part;
  /** Puts the change's verifier beside the base's app. */
  readonly swap: Swap;
}

export async function readTrees({ home, project, plan, trust }: GuardedWorkspace, scratch: string): Promise<Trees> {
  const { base } = plan;
  if (!base) throw new WaylayError('There is no commit yet to compare with.', 'Commit the base first.');
  const commit = (await git(home.repository, 'rev-parse', 'HEAD')).trim();
  const before = await commitTree(home.repository, base.commit, join(scratch, 'before'));
  const listed = await workingTree(project.repository);
  const partOf = trust?.partOf ?? (await partsOf(project, before, listed));
  // The project may well tell git to ignore a journey that only the verifier has.
  const lent = [...(trust?.tree.files ?? [])].filter(
    (path) => partOf(path) !== 'app' && existsSync(join(listed.root, path)),
  );
  // Settings that git was never given are this machine's, and the base needs them as much as the change does.
  const local = (await listFiles(home.repository, 'untracked')).filter((path) => /(^|\/)\.env(\.|$)/.test(path));
  const after = { ...listed, files: new Set([...listed.files, ...lent].filter((path) => !local.includes(path))) };
  const swap = new Swap(before, after, partOf, project.config);
  return { commit, base, before, after, differing: differing(before, after), partOf, swap };
}
