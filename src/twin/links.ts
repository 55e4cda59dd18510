// Where a copy keeps each of the user's paths, so that no link in it leads back to the user's disk.
import { readlinkSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { isWithin } from '../project/paths.js';

/** From the root of a copy. What links lead to outside the repository lies here, by its whole path. */
export const outsideFolder = '../outside';

export function placeOf(repository: string, copy: string, path: string): string {
  return isWithin(repository, path) ? join(copy, relative(repository, path)) : join(copy, outsideFolder, path);
}

export function linkEnd(link: string): string {
  try {
    return realpathSync.native(link);
  } catch {
    return resolve(dirname(link), readlinkSync(link));
  }
}

/** Devices, sockets and the read-only store of Nix hold none of the user's files, and cannot be copied. */
export function isSystemPath(path: string): boolean {
  if (/^\/(?:dev(?!\/shm\/)|proc|sys|nix\/store)(?:\/|$)/.test(path)) return true;
  try {
    const stats = statSync(path);
    return !stats.isFile() && !stats.isDirectory();
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ENOENT';
  }
}

/** What the link at `link` in the copy has to hold, to lead to the copy's own `end`. */
export function linkInCopy(repository: string, copy: string, link: string, end: string): string {
  if (!isWithin(repository, end) && isSystemPath(end)) return end;
  return relative(dirname(link), placeOf(repository, copy, end)) || '.';
}
