// Reads a package.json.
import { join } from 'node:path';
import { readJson } from '../base/files.js';

export interface Manifest {
  readonly name?: string;
  readonly version?: string;
  readonly main?: string;
  readonly exports?: unknown;
  readonly bin?: unknown;
  readonly scripts?: Readonly<Record<string, string>>;
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly devDependencies?: Readonly<Record<string, string>>;
}

/** A missing or broken package.json declares nothing. */
export function readManifest(dir: string): Manifest {
  return readJson(join(dir, 'package.json')) ?? {};
}
