// Copies a repository's files, and then whatever its links lead to.
import { type Dirent, existsSync, mkdirSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { cp, readdir } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import { WaylayError } from '../base/errors.js';
import { foldersAbove, isWithin } from '../project/paths.js';
import { copyAndHash, hashOf } from './file-hash.js';
import { freezeGitFolder } from './git-folder.js';
import { isSystemPath, linkEnd, linkInCopy, outsideFolder, placeOf } from './links.js';
import { listPackages, type PackageEntry } from './packages.js';

/** Caches and results, which tools make again by themselves. They are left out unless git tracks them. */
export const remade: ReadonlySet<string> = new Set(
  `.next .nuxt .output .turbo .nx .angular .cache .parcel-cache .vite .stryker-tmp .nyc_output .gradle .venv .pnpm-store
   Pods coverage test-results playwright-report blob-report`.split(/\s+/),
);
const slowToCopyBytes = 200 * 1024 ** 2;
const outsideLimit = { bytes: 2 * 1024 ** 3, files: 100_000 };

export class Freezer {
  readonly historyDir: string;
  readonly packageFolders: string[] = [];
  readonly packages = new Map<string, PackageEntry[]>();
  readonly hashes = new Map<string, string>();
  readonly warnings: string[] = [];
  /** The places outside the repository that links lead to, each with the link in the repository that led there. */
  readonly #linked = new Map<string, string>();
  readonly #copied = new Set<string>();
  readonly #outside = { bytes: 0, files: 0, link: '' };

  constructor(
    private readonly repository: string,
    private readonly dir: string,
    private readonly leaveOut: (path: string) => boolean,
    private readonly ignored: ReadonlySet<string>,
    private readonly signal?: AbortSignal,
  ) {
    this.historyDir = `${dir}-history`;
    for (const folder of [this.historyDir, join(dir, outsideFolder)]) mkdirSync(folder, { recursive: true });
  }

  /** Returns the number of bytes copied. */
  async copyFolder(folder: string, withinIgnored: boolean): Promise<number> {
    const inRepository = isWithin(this.repository, folder);
    mkdirSync(this.#frozen(folder), { recursive: true });
    let bytes = 0;
    for (const entry of await this.#entriesOf(folder)) {
      this.signal?.throwIfAborted();
      const from = join(folder, entry.name);
      const path = relative(this.repository, from);
      const isIgnored = withinIgnored || this.ignored.has(path);
      if (from === dirname(this.dir) || (inRepository && this.leaveOut(path))) continue;
      if (entry.name === '.git' || entry.name === '.waylay') {
        if (inRepository) await this.#copyHistory(from, join(this.historyDir, path));
      } else if (entry.name === 'node_modules') {
        if (inRepository && existsSync(from)) this.packageFolders.push(path);
        await this.#listPackages(from);
      } else if (entry.isSymbolicLink() || from === this.repository) await this.#copyLink(from);
      else if (entry.isFile()) bytes += await this.#copyFile(from);
      else if (entry.isDirectory() && !(inRepository ? isIgnored && isRemade(from) : isCache(entry.name))) {
        const size = await this.copyFolder(from, isIgnored);
        if (size > slowToCopyBytes && this.ignored.has(path)) this.warnings.push(slowToCopy(path, size));
        bytes += size;
      }
    }
    return bytes;
  }

  /** The list grows while it is worked through, since what is linked may hold links itself. */
  async followLinks(): Promise<void> {
    const above = foldersAbove(this.repository, '/').map((folder) => join(folder, 'node_modules'));
    await this.#listPackages(above.find(existsSync));
    for (const [end, link] of this.#linked) {
      this.#outside.link = link;
      const stats = statSync(end, { throwIfNoEntry: false });
      const packages =
        end.match(/^.*?\/node_modules(?=\/|$)/)?.[0] ??
        foldersAbove(join(end, '_'), '/').find((one) => this.packages.has(one));
      if (packages) await this.#listPackages(packages);
      else if (stats?.isDirectory()) await this.copyFolder(end, false);
      else if (existsSync(dirname(end))) {
        mkdirSync(dirname(this.#frozen(end)), { recursive: true });
        if (stats) await this.#copyFile(end);
      }
      await this.#copyWhatResolvingNeeds(packages ?? end);
    }
  }

  /** Code is resolved and compiled by what lies in the folders above it. */
  async #copyWhatResolvingNeeds(end: string): Promise<void> {
    for (const folder of foldersAbove(end, '/').filter((one) => !this.#copied.has(`${one}/`) && existsSync(one))) {
      this.#copied.add(`${folder}/`);
      mkdirSync(this.#frozen(folder), { recursive: true });
      for (const entry of await this.#entriesOf(folder, false)) {
        const path = join(folder, entry.name);
        if (entry.name === 'node_modules') await this.#listPackages(path);
        else if (entry.isFile() && /^(?:package|tsconfig.*)\.json$/.test(entry.name)) await this.#copyFile(path);
      }
    }
  }

  async #listPackages(folder: string | undefined): Promise<void> {
    if (!folder || this.packages.has(folder) || !existsSync(folder)) return;
    const entries = await listPackages(folder, (path) => this.leaveOut(relative(this.repository, path)), this.signal);
    this.packages.set(folder, entries);
    // A `node_modules` that is a link leads to packages, whatever that folder is called.
    const [first] = entries;
    if (first?.kind === 'link' && !isWithin(this.repository, first.end)) await this.#listPackages(first.end);
    for (const entry of entries) if (entry.kind === 'link') this.#noteLink(join(folder, entry.path), entry.end);
  }

  async #copyHistory(from: string, to: string): Promise<void> {
    if (from.endsWith('.git')) return freezeGitFolder(dirname(from), to);
    const isOutput = (path: string): boolean => /^(?:out|cache)$/.test(relative(from, path));
    await cp(from, to, { recursive: true, dereference: true, filter: (path) => !isOutput(path) });
  }

  /** A link in the repository to a file elsewhere becomes a file of the copy's own. */
  async #copyLink(from: string): Promise<void> {
    const end = linkEnd(from);
    const isFileElsewhere = !isWithin(this.repository, end) && statSync(from, { throwIfNoEntry: false })?.isFile();
    if (isFileElsewhere && isWithin(this.repository, from)) return void (await this.#copyFile(from));
    const to = from === this.repository ? join(this.dir, outsideFolder, from) : this.#frozen(from);
    if (this.#copied.has(from)) return;
    this.#copied.add(from);
    const target = linkInCopy(this.repository, this.dir, to, end);
    symlinkSync(target, to);
    this.hashes.set(relative(this.dir, to), hashOf(target));
    this.#noteLink(from, end);
  }

  #noteLink(from: string, end: string): void {
    if (isWithin(this.repository, end) || isSystemPath(end) || this.#linked.has(end)) return;
    this.#linked.set(end, isWithin(this.repository, from) ? relative(this.repository, from) : this.#outside.link);
  }

  async #copyFile(from: string): Promise<number> {
    if (this.#copied.has(from)) return 0;
    try {
      const { size, atime, mtime } = statSync(from);
      if (!isWithin(this.repository, from)) this.#countOutside(from, size);
      const to = this.#frozen(from);
      this.hashes.set(relative(this.dir, to), await copyAndHash(from, to, size));
      utimesSync(to, atime, mtime);
      return size;
    } catch (error) {
      this.#cannotRead(from, error);
      return 0;
    }
  }

  #countOutside(file: string, size: number): void {
    this.#copied.add(file);
    this.#outside.bytes += size;
    if (++this.#outside.files <= outsideLimit.files && this.#outside.bytes <= outsideLimit.bytes) return;
    throw new WaylayError(
      `The link ${this.#outside.link} leads to more than 2 GB or 100,000 files outside the repository. A twin needs its own copy of them.`,
      'If the app does not need it, name the link in "skipCopy". Otherwise point it at a smaller folder.',
    );
  }

  async #entriesOf(folder: string, warn = true): Promise<Dirent[]> {
    return readdir(folder, { withFileTypes: true }).catch((error) => {
      if (warn) this.#cannotRead(folder, error);
      return [];
    });
  }

  #cannotRead(path: string, error: unknown): void {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'EACCES' && code !== 'ENOENT') throw error;
    this.warnings.push(`${path} cannot be read, so the twin lacks it.`);
  }

  #frozen(path: string): string {
    return placeOf(this.repository, this.dir, path);
  }
}

function isRemade(folder: string): boolean {
  return remade.has(basename(folder)) || ['CACHEDIR.TAG', '.git'].some((sign) => existsSync(join(folder, sign)));
}

/** Outside the repository git cannot say what is ignored, and a folder named `coverage` may be a source. */
function isCache(name: string): boolean {
  return name.startsWith('.') && remade.has(name);
}

function slowToCopy(path: string, bytes: number): string {
  return `${path} is slow to copy (${Math.round(bytes / 1024 ** 2)} MB). If the app does not need it, name it in "skipCopy".`;
}
