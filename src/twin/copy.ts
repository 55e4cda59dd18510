// A slot's copy of the repository. It can be put back to any state that it has kept, by writing only what differs.
import {
  chmodSync,
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  type Stats,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { isWithin } from '../project/paths.js';
import { outsideFolder, placeOf } from './links.js';
import { clearCaches, linkPackages } from './packages.js';
import { packageTable, relocatedTable } from './plug-and-play.js';
import type { SourceTree } from './source-tree.js';

type Content =
  | { readonly kind: 'folder' }
  | { readonly kind: 'link'; readonly target: string }
  | { readonly kind: 'file'; readonly from: string; readonly mtime?: Date }
  | { readonly kind: 'text'; readonly text: string; readonly mode: number | undefined };

/** What each path holds. A folder comes before its contents. */
export type FileState = ReadonlyMap<string, Content>;

const folder: Content = { kind: 'folder' };

/** Every path below `root`, but for packages, which are never put back. */
export function scan(
  root: string,
  skip: (path: string) => boolean,
  below = '',
  found = new Map<string, Stats>(),
): Map<string, Stats> {
  for (const name of readdirSync(join(root, below))) {
    const path = join(below, name);
    const stats =
      name === 'node_modules' || skip(path) ? undefined : lstatSync(join(root, path), { throwIfNoEntry: false });
    if (stats) found.set(path, stats);
    if (stats?.isDirectory()) scan(root, skip, path, found);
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
  /** The paths of the folders of packages. One that a link leads to may have any name. */
  readonly #packages: ReadonlySet<string>;
  #kept = 0;

  static async create(tree: SourceTree, dir: string): Promise<Copy> {
    const copy = new Copy(tree, dir);
    mkdirSync(copy.root, { recursive: true });
    copy.restore(copy.pristine);
    linkPackages(tree, copy.root);
    return copy;
  }

  private constructor(
    private readonly tree: SourceTree,
    private readonly dir: string,
  ) {
    this.root = join(dir, 'copy');
    this.#packages = new Set(
      [...tree.packages.keys()].map((one) => relative(this.root, placeOf(tree.repository, this.root, one))),
    );
    const frozen = [tree.dir, tree.historyDir].flatMap((root) =>
      [...(root === tree.dir ? this.scan(root) : scan(root, () => false))].map(
        ([path, stats]) => [path, this.#describeFrozen(root, path, stats)] as const,
      ),
    );
    this.pristine = new Map(frozen);
  }

  /** The files of the copy as they are now, with those that its links lead to. */
  scan(root = this.root): Map<string, Stats> {
    const isPackages = (path: string): boolean => this.#packages.has(path);
    mkdirSync(join(root, outsideFolder), { recursive: true });
    return scan(root, isPackages, outsideFolder, scan(root, isPackages));
  }

  #describeFrozen(root: string, path: string, stats: Stats): Content {
    const content = describe(join(root, path), stats);
    if (content.kind === 'file' && packageTable.test(path)) {
      const { repository } = this.tree;
      const [from, to] = [join(repository, dirname(path)), join(this.root, dirname(path))];
      return {
        kind: 'text',
        text: relocatedTable(readFileSync(content.from, 'utf8'), repository, from, to),
        mode: stats.mode,
      };
    }
    if (content.kind === 'file') return { ...content, mtime: stats.mtime };
    // A link from outside names the frozen folder, which is not called what the copy is.
    const end = content.kind === 'link' && resolve(root, dirname(path), content.target);
    if (!end || !isWithin(root, end)) return content;
    return {
      kind: 'link',
      target: relative(join(this.root, dirname(path)), join(this.root, relative(root, end))) || '.',
    };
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
    const present = this.scan();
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
    const before = this.scan();
    await work();
    const after = this.scan();
    const store = join(this.dir, 'kept', String(this.#kept++));
    const changed = new Map([...state].filter(([path]) => after.has(path) || !before.has(path)));
    for (const [path, stats] of after) {
      const earlier = before.get(path);
      if ((earlier && stampOf(earlier) === stampOf(stats)) || stats.isSocket() || stats.isFIFO()) continue;
      const content = describe(join(this.root, path), stats, join(store, 'copy', path));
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
    for (const packages of this.#packages) clearCaches(join(this.root, packages));
  }

  #write(path: string, content: Content): void {
    const to = join(this.root, path);
    mkdirSync(content.kind === 'folder' ? to : dirname(to), { recursive: true });
    if (content.kind === 'link') symlinkSync(content.target, to);
    if (content.kind === 'file') copyFileSync(content.from, to, constants.COPYFILE_FICLONE);
    if (content.kind === 'file' && content.mtime) utimesSync(to, content.mtime, content.mtime);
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
