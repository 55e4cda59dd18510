// Keeps a copy of each file of the user's packages, for twins to hard-link to. A link to the user's own file would let
// any program in the twin rewrite it, and a copy for each slot would be slow.
import { randomUUID } from 'node:crypto';
import {
  constants,
  copyFileSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { ExitStatus, WaylayError } from '../base/errors.js';

/** What tells one version of a file from another without reading it. */
export interface FileVersion {
  readonly id: string;
  readonly size: number;
  readonly mtimeMs: number;
  readonly mode: number;
}

/** An inode's number is used again after a new install, and some installers give every file the same time. */
export function versionOf({ dev, ino, size, mtimeMs, birthtimeMs, ctimeMs, mode }: Stats): FileVersion {
  return { id: [ino, dev, birthtimeMs || ctimeMs, size, mtimeMs].join('-'), size, mtimeMs, mode };
}

const dayMs = 24 * 3600 * 1000;
const keptMs = 7 * dayMs;

export class PackageStore {
  /** The user's cache folder saves later runs the copying. Links need one disk, so `fallback` serves where there are two. */
  static open(fallback: string): PackageStore {
    mkdirSync(fallback, { recursive: true });
    try {
      const lasting = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'waylay/packages');
      mkdirSync(lasting, { recursive: true, mode: 0o700 });
      const trial = randomUUID();
      writeFileSync(join(fallback, trial), '');
      renameSync(join(fallback, trial), join(lasting, trial));
      rmSync(join(lasting, trial));
      removeUnused(lasting);
      return new PackageStore(lasting);
    } catch {
      return new PackageStore(fallback);
    }
  }

  private constructor(private readonly dir: string) {}

  /** A stored file that some twin has rewritten is first replaced. */
  place(source: string, { id, size, mtimeMs, mode }: FileVersion, target: string): void {
    const stored = `${this.dir}/${id}`;
    const stats = lstatSync(stored, { throwIfNoEntry: false });
    if (stats?.size === size && stats.mode === mode && Math.abs(stats.mtimeMs - mtimeMs) < 1 && link(stored, target))
      return;
    if (!existsSync(source)) {
      const remedy = 'Run waylay again once nothing is installing packages.';
      throw new WaylayError(`${source} was removed during the run.`, remedy, ExitStatus.untrusted);
    }
    copyFileSync(source, target, constants.COPYFILE_FICLONE);
    utimesSync(target, mtimeMs / 1000, mtimeMs / 1000);
    if (stats) rmSync(stored, { force: true });
    link(target, stored);
  }
}

function link(existing: string, added: string): boolean {
  try {
    linkSync(existing, added);
    return true;
  } catch {
    return false; // Another run was quicker, or the file system has no hard links. The copy serves.
  }
}

/** Each new link to a file sets its time of change. This looks once a day. */
function removeUnused(dir: string): void {
  const swept = join(dir, 'swept');
  if (Date.now() - (statSync(swept, { throwIfNoEntry: false })?.mtimeMs ?? 0) < dayMs) return;
  writeFileSync(swept, '');
  for (const file of readdirSync(dir).map((name) => join(dir, name)))
    if (Date.now() - (lstatSync(file, { throwIfNoEntry: false })?.ctimeMs ?? 0) > keptMs) rmSync(file, { force: true });
}
