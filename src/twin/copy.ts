// A slot's copy of the repository. It can be put back to any state that it has kept, by writing only what differs.
import {
  chmodSync,
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  rmSync,
  type Stats,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { git } from '../project/git.js';
import { clearCaches, linkPackages } from './packages.js';
import type { SourceTree } from './source-tree.js';

type Content =
  | { readonly kind: 'folder' }
  | { readonly kind: 'link'; readonly target: string }
  | { readonly kind: 'file'; readonly from: string }
  | { readonly kind: 'text'; readonly text: string; readonly mode: number | undefined };

/** What each path holds. A folder comes before its contents. */
export type FileState = ReadonlyMap<string, Content>;

const folder: Content = { kind: 'folder' };

function scan(root: string, found = new Map<string, Stats>(), below = ''): Map<string, Stats> {
  for (const name of readdirSync(join(root, below))) {
    const path = join(below, name);
    const stats =
      name === 'node_modules' || path === '.git' ? undefined : lstatSync(join(root, path), { throwIfNoEntry: false });
    if (stats) found.set(path, stats);
    if (stats?.isDirectory()) scan(root, found, path);
  }
  return found;
}

function stampOf(stats: Stats): string {
  return stats.isDirectory() ? 'folder' : `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
}

export class Copy {
  readonly root: string;
  /** The files as the user has them. */
  readonly pristine: FileState;
  /** What was last written to each path, and how the file looked then. */
  readonly #written = new Map<string, { content: Content; stamp: string }>();
  #kept = 0;

  static async create(tree: SourceTree, dir: string): Promise<Copy> {
    const copy = new Copy(tree, dir);
    // Builds ask git for the commit or the ignored files. The clone borrows objects, and writes none back.
    const clone = ['clone', '--quiet', '--shared', '--no-checkout', '--template=', tree.repository, copy.root];
    await git(dir, ...clone).catch(() => mkdirSync(copy.root, { recursive: true }));
    await git(copy.root, '--git-dir=.git', 'remote', 'remove', 'origin').catch(() => {});
    copy.restore(copy.pristine);
    linkPackages(tree, copy.root);
    return copy;
  }

  private constructor(
    private readonly tree: SourceTree,
    private readonly dir: string,
  ) {
    this.root = join(dir, 'copy');
    this.pristine = new Map([...scan(tree.dir)].map(([path, stats]) => [path, describe(join(tree.dir, path), stats)]));
  }

  /** The same state with these texts, by path in the repository. A path with no text is taken out. */
  withTexts(state: FileState, texts: Iterable<readonly [string, string | null]>): FileState {
    const changed = new Map(state);
    for (const [path, text] of texts) {
      const mode = lstatSync(join(this.tree.dir, path), { throwIfNoEntry: false })?.mode;
      if (text === null) changed.delete(path);
      else changed.set(path, { kind: 'text', text, mode });
    }
    return changed;
  }

  restore(state: FileState): void {
    const present = scan(this.root);
    for (const [path, stats] of present) {
      const written = this.#written.get(path);
      if (written && written.content === state.get(path) && written.stamp === stampOf(stats)) continue;
      if (stats.isDirectory() && state.get(path) === folder) continue;
      rmSync(join(this.root, path), { recursive: true, force: true });
      present.delete(path);
    }
    for (const [path, content] of state) if (!present.has(path)) this.#write(path, content);
  }

  /** Runs `work`, and gives `state` with what the work changed. Changes made before it are not taken in. */
  async keep(state: FileState, work: () => Promise<void>): Promise<FileState> {
    const before = scan(this.root);
    await work();
    const after = scan(this.root);
    const store = join(this.dir, 'kept', String(this.#kept++));
    const changed = new Map([...state].filter(([path]) => after.has(path) || !before.has(path)));
    for (const [path, stats] of after) {
      const earlier = before.get(path);
      if ((earlier && stampOf(earlier) === stampOf(stats)) || stats.isSocket() || stats.isFIFO()) continue;
      const content = describe(join(this.root, path), stats, join(store, path));
      changed.set(path, content);
      this.#written.set(path, { content, stamp: stampOf(stats) });
    }
    return changed;
  }

  /** Frees the disk of every state kept after the first `count`. */
  forgetKeptAfter(count: number): void {
    for (let index = count; index < this.#kept; index++) {
      rmSync(join(this.dir, 'kept', String(index)), { recursive: true, force: true });
    }
  }

  get keptCount(): number {
    return this.#kept;
  }

  clearPackageCaches(): void {
    for (const packages of this.tree.packageFolders) clearCaches(join(this.root, packages));
  }

  #write(path: string, content: Content): void {
    const to = join(this.root, path);
    mkdirSync(content.kind === 'folder' ? to : dirname(to), { recursive: true });
    if (content.kind === 'link') symlinkSync(content.target, to);
    if (content.kind === 'file') copyFileSync(content.from, to, constants.COPYFILE_FICLONE);
    if (content.kind === 'text') writeFileSync(to, content.text);
    if (content.kind === 'text' && content.mode) chmodSync(to, content.mode);
    this.#written.set(path, { content, stamp: stampOf(lstatSync(to)) });
  }
}

/** A file that may change again is first saved to `saveAs`. */
function describe(path: string, stats: Stats, saveAs?: string): Content {
  if (stats.isDirectory()) return folder;
  if (stats.isSymbolicLink()) return { kind: 'link', target: readlinkSync(path) };
  if (!saveAs) return { kind: 'file', from: path };
  mkdirSync(dirname(saveAs), { recursive: true });
  copyFileSync(path, saveAs, constants.COPYFILE_FICLONE);
  return { kind: 'file', from: saveAs };
}
