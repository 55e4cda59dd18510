// Freezes the repository as it is now, with all that it links to, so that edits made during a run cannot reach a twin
// and a twin's writes cannot reach the user's disk.
import { git } from '../project/git.js';
import { Freezer } from './freezer.js';
import type { PackageEntry } from './packages.js';

export interface SourceTree {
  /** The repository's files. What they link to elsewhere lies beside it, in `outsideFolder`. */
  readonly dir: string;
  /** Each `.git`, and the files of `.waylay` that git keeps. A copy has them too, but they are no sources. */
  readonly historyDir: string;
  readonly repository: string;
  /** Each `node_modules`, relative to the repository. */
  readonly packageFolders: readonly string[];
  /** What each `node_modules` holds, by its path: those of the repository, and those that links lead to. */
  readonly packages: ReadonlyMap<string, readonly PackageEntry[]>;
  /** Of each file and link that was frozen, by its path from `dir`. */
  readonly hashes: ReadonlyMap<string, string>;
  readonly warnings: readonly string[];
}

export async function freezeSourceTree(
  repository: string,
  dir: string,
  leaveOut: (path: string) => boolean,
  signal?: AbortSignal,
): Promise<SourceTree> {
  const listing = await git(repository, 'ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory');
  const ignored = new Set(listing.split('\0').map((path) => path.replace(/\/$/, '')));
  const freezer = new Freezer(repository, dir, leaveOut, ignored, signal);
  await freezer.copyFolder(repository, false);
  await freezer.followLinks();
  const { historyDir, packageFolders, packages, hashes, warnings } = freezer;
  return { dir, historyDir, repository, packageFolders, packages, hashes, warnings };
}
