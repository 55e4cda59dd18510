// Finds the file that a relative import leads to, with or without its extension.
import { statSync } from 'node:fs';
import { join } from 'node:path';

const endings = ['', ...['ts', 'tsx', 'js', 'jsx', 'mjs', 'cjs', 'mts', 'cts', 'json'].map((name) => `.${name}`)];

/** `target` is the import, resolved against the folder of the importing file. */
export function moduleFileAt(target: string): string | undefined {
  const stems = [target, target.replace(/\.[cm]?jsx?$/, ''), join(target, 'index')];
  return stems.flatMap((stem) => endings.map((ending) => stem + ending)).find(isFile);
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
