// Finds the traffic files that a user names.
import { realpathSync, statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import glob from 'fast-glob';
import { WaylayError } from '../base/errors.js';

export interface TrafficFile {
  /** Relative to the project. */
  readonly path: string;
  /** Its size and time, which tell whether a figure still stands. */
  readonly stamp: string;
}

export function stampOf(dir: string, path: string): string {
  const stats = statSync(resolve(dir, path), { throwIfNoEntry: false });
  return `${stats?.size}:${stats?.mtimeMs}`;
}

/** Each name is a file, a folder or a glob. A file that is named twice counts once. */
export function findTrafficFiles(dir: string, names: readonly string[]): TrafficFile[] {
  const byTarget = new Map<string, string>();
  for (const name of names) {
    const path = resolve(dir, name);
    const stats = statSync(path, { throwIfNoEntry: false });
    const [cwd, pattern] = stats ? [path, '*'] : [dir, name.replaceAll('\\', '/')];
    const found = stats && !stats.isDirectory() ? [path] : glob.sync(pattern, { cwd, absolute: true }).sort();
    if (found.length === 0)
      throw new WaylayError(
        `There is no traffic file at ${name}.`,
        "Name an access log or an export of page views, from the project's folder.",
      );
    // A pipe has no real path.
    for (const file of found) byTarget.set(statSync(file).isFile() ? realpathSync(file) : file, relative(dir, file));
  }
  return [...byTarget.values()].map((path) => ({ path, stamp: stampOf(dir, path) }));
}
