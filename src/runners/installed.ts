// Finds the project's own copy of a runner.
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { readManifest } from '../project/package-json.js';
import { foldersAbove } from '../project/paths.js';
import { findInTable } from '../twin/plug-and-play.js';

export interface Installed {
  readonly dir: string;
  readonly version: string;
  readonly major: number;
  readonly minor: number;
}

/** Looks where Node would look from `dir`, and never among waylay's own packages. */
export function findInstalled(dir: string, name: string): Installed | undefined {
  const inFolder = foldersAbove(join(dir, '_'), '/')
    .map((folder) => join(folder, 'node_modules', name))
    .find((folder) => existsSync(join(folder, 'package.json')));
  const found =
    findInTable(dir, name) ??
    (inFolder && { dir: realpathSync(inFolder), version: readManifest(inFolder).version ?? '0.0.0' });
  if (!found) return undefined;
  const [major = 0, minor = 0] = found.version.split('.').map(Number);
  return { ...found, major, minor };
}
