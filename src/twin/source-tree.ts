// Freezes the repository as it is now, ignored files included, so that edits made during a run cannot reach it.
import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { git } from '../project/git.js';
import { isWithin } from '../project/paths.js';

export interface SourceTree {
  readonly dir: string;
  readonly repository: string;
  /** Each `node_modules`, relative to the repository. They are linked into a copy, and not frozen. */
  readonly packageFolders: readonly string[];
  readonly warnings: readonly string[];
}

/** Caches and results, which tools make again by themselves. They are left out unless git tracks them. */
const remade = new Set(
  `.next .nuxt .output .turbo .nx .angular .cache .parcel-cache .vite .stryker-tmp .nyc_output .gradle .venv .pnpm-store
   Pods coverage test-results playwright-report blob-report`.split(/\s+/),
);
const slowToCopyBytes = 200 * 1024 ** 2;

export async function freezeSourceTree(
  repository: string,
  dir: string,
  leaveOut: (path: string) => boolean,
): Promise<SourceTree> {
  const listing = await git(repository, 'ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory');
  const ignored = new Set(listing.split('\0').map((path) => path.replace(/\/$/, '')));
  const packageFolders: string[] = [];
  const warnings: string[] = [];

  function isRemade(path: string, name: string): boolean {
    return remade.has(name) || ['CACHEDIR.TAG', '.git'].some((sign) => existsSync(join(repository, path, sign)));
  }

  /** Returns the number of bytes copied. */
  function copyFolder(folder: string, withinIgnored: boolean): number {
    mkdirSync(join(dir, folder), { recursive: true });
    let bytes = 0;
    for (const entry of readdirSync(join(repository, folder), { withFileTypes: true })) {
      const path = join(folder, entry.name);
      const [from, to] = [join(repository, path), join(dir, path)];
      const isIgnored = withinIgnored || ignored.has(path);
      if (entry.name === '.git' || entry.name === '.waylay' || from === dirname(dir) || leaveOut(path)) continue;
      if (entry.name === 'node_modules') {
        if (existsSync(from)) packageFolders.push(path);
      } else if (entry.isSymbolicLink()) copyLink(repository, from, to);
      else if (entry.isFile()) bytes += copyFile(from, to, warnings);
      else if (entry.isDirectory() && !(isIgnored && isRemade(path, entry.name))) {
        const size = copyFolder(path, isIgnored);
        if (size > slowToCopyBytes && ignored.has(path)) warnings.push(slowToCopy(path, size));
        bytes += size;
      }
    }
    return bytes;
  }

  copyFolder('', false);
  return { dir, repository, packageFolders, warnings };
}

function slowToCopy(path: string, bytes: number): string {
  return `${path} is slow to copy (${Math.round(bytes / 1024 ** 2)} MB). If the app does not need it, name it in "skipCopy".`;
}

function copyFile(from: string, to: string, warnings: string[]): number {
  try {
    copyFileSync(from, to, constants.COPYFILE_FICLONE);
    return statSync(to).size;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'EACCES' && code !== 'ENOENT') throw error;
    warnings.push(`${from} cannot be read, so the twin lacks it.`);
    return 0;
  }
}

/** A link within the repository leads within the copy. One to a file elsewhere becomes a file of the copy's own. */
function copyLink(repository: string, from: string, to: string): void {
  if (!isWithin(repository, linkEnd(from)) && statSync(from, { throwIfNoEntry: false })?.isFile())
    copyFileSync(from, to);
  else symlinkSync(linkInCopy(repository, from), to);
}

function linkEnd(link: string): string {
  try {
    return realpathSync(link);
  } catch {
    return resolve(dirname(link), readlinkSync(link));
  }
}

/** What the link at `from` has to hold in a copy of the repository. */
export function linkInCopy(repository: string, from: string): string {
  const end = linkEnd(from);
  return isWithin(repository, end) ? relative(dirname(from), end) || '.' : end;
}
