// Finds the project's own copy of a runner.
import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readManifest } from '../twin/scripts.js';

export interface Installed {
  readonly dir: string;
  readonly version: string;
  readonly major: number;
  readonly minor: number;
}

/** Looks where Node would look from `dir`, and never among waylay's own packages. */
export function findInstalled(dir: string, name: string): Installed | undefined {
  const candidate = join(dir, 'node_modules', name);
  if (!existsSync(join(candidate, 'package.json')))
    return dir === dirname(dir) ? undefined : findInstalled(dirname(dir), name);
  const { version = '0.0.0' } = readManifest(candidate);
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return { dir: realpathSync(candidate), version, major, minor };
}
