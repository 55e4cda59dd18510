// One version of the repository's files: the working tree, a commit, or a folder.
import { cpSync, lstatSync, mkdirSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import glob from 'fast-glob';
import { decodeText } from '../base/files.js';
import { git, gitBytes, listFiles } from '../project/git.js';

export interface Tree {
  /** Stands for the top of the repository. */
  readonly root: string;
  /** Files and links, relative to the root. */
  readonly files: ReadonlySet<string>;
}

/** What is part of no tree: git's own files, installed packages, and waylay's output. */
const leftOut = /(^|\/)(\.git|node_modules|\.waylay\/(out|cache))(\/|$)/;

/** What git tracks, or would if it were added. */
export async function workingTree(repository: string): Promise<Tree> {
  const isFile = (path: string) =>
    lstatSync(join(repository, path), { throwIfNoEntry: false })?.isDirectory() === false;
  const listed = await listFiles(repository, 'all');
  return { root: repository, files: new Set(listed.filter((path) => !leftOut.test(path) && isFile(path))) };
}

/** Writes a commit into `root`, as a checkout would. The repository's own index stays as it is. */
export async function commitTree(repository: string, commit: string, root: string): Promise<Tree> {
  mkdirSync(root, { recursive: true });
  const env = { GIT_INDEX_FILE: `${root}.index` };
  const settings = ['core.splitIndex=false', 'core.sparseCheckout=false', `core.hooksPath=${root}.hooks`];
  const flags = settings.flatMap((setting) => ['-c', setting]);
  await gitBytes(repository, [...flags, 'read-tree', commit], { env });
  // With the user's work tree, a `.gitattributes` that the change adds could re-encode or filter the commit's files.
  const gitDir = (await git(repository, 'rev-parse', '--absolute-git-dir')).replace(/\n$/, '');
  await gitBytes(root, [...flags, `--git-dir=${gitDir}`, '--work-tree=.', 'checkout-index', '--all'], { env });
  return treeAt(root);
}

export function copyFolder(from: string, to: string): void {
  cpSync(from, to, {
    recursive: true,
    verbatimSymlinks: true,
    filter: (path) => !leftOut.test(path.slice(from.length)),
  });
}

export function treeAt(root: string): Tree {
  const ignore = ['**/node_modules/**', '**/.git/**'];
  const options = { cwd: root, dot: true, onlyFiles: false, markDirectories: true, followSymbolicLinks: false, ignore };
  return {
    root,
    files: new Set(glob.sync('**', options).filter((path) => !path.endsWith('/') && !leftOut.test(path))),
  };
}

export function withOnly({ root, files }: Tree, keeps: (path: string) => boolean): Tree {
  return { root, files: new Set([...files].filter(keeps)) };
}

/** Empty for a file that the tree lacks. */
export function textIn(tree: Tree, path: string): string {
  return decodeText(contentOf(tree, path) ?? new Uint8Array());
}

/** Sorted. It includes the paths that only one of them has. */
export function differing(a: Tree, b: Tree): string[] {
  return [...new Set([...a.files, ...b.files])]
    .filter((path) => {
      const [one, other] = [contentOf(a, path), contentOf(b, path)];
      return !one || !other || !one.equals(other);
    })
    .sort();
}

/** Makes these paths under `root` what they are in `tree`. Those that it lacks are taken out. */
export function putFiles(root: string, tree: Tree, paths: readonly string[]): void {
  for (const path of paths) removeFile(root, path);
  for (const path of paths.filter((one) => tree.files.has(one))) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    cpSync(join(tree.root, path), join(root, path), { verbatimSymlinks: true });
  }
}

/** A link or a file may stand where the path has a folder. It goes, so that nothing is ever written through it. */
function removeFile(root: string, path: string): void {
  let at = root;
  for (const part of path.split('/')) {
    at = join(at, part);
    if (!lstatSync(at, { throwIfNoEntry: false })?.isDirectory()) break;
  }
  rmSync(at, { recursive: true, force: true });
}

function contentOf({ root, files }: Tree, path: string): Buffer | undefined {
  if (!files.has(path)) return undefined;
  const file = join(root, path);
  return lstatSync(file).isSymbolicLink() ? readlinkSync(file, 'buffer') : readFileSync(file);
}
