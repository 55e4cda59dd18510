// The base and the change as trees of files, and how they differ.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { WaylayError } from '../base/errors.js';
import type { Plan } from '../model/mutant.js';
import { git, listFiles } from '../project/git.js';
import { type Part, partsOf } from '../verifier/files.js';
import type { RunSession } from '../verifier/run-session.js';
import { Swap } from '../verifier/swap.js';
import { commitTree, differing, type Tree, workingTree } from '../verifier/tree.js';
import type { Evidence } from './evidence.js';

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

export async function readTrees(
  { userProject, project, trustedVerifier }: RunSession,
  { base }: Plan,
  scratch: string,
): Promise<Trees> {
  if (!base) throw new WaylayError('There is no commit yet to compare with.', 'Commit the base first.');
  const commit = (await git(userProject.repository, 'rev-parse', 'HEAD')).trim();
  const before = await commitTree(userProject.repository, base.commit, join(scratch, 'before'));
  const listed = await workingTree(project.repository);
  const partOf = trustedVerifier?.partOf ?? (await partsOf(project, before, listed));
  // The project may well tell git to ignore a journey that only the verifier has.
  const lent = [...(trustedVerifier?.tree.files ?? [])].filter(
    (path) => partOf(path) !== 'app' && existsSync(join(listed.root, path)),
  );
  // Untracked settings, such as `.env`, belong to this machine, so the base needs them too.
  const local = (await listFiles(userProject.repository, 'untracked')).filter((path) => /(^|\/)\.env(\.|$)/.test(path));
  const after = { ...listed, files: new Set([...listed.files, ...lent].filter((path) => !local.includes(path))) };
  const swap = new Swap(before, after, partOf, project.config);
  return { commit, base, before, after, differing: differing(before, after), partOf, swap };
}
