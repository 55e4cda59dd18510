// Tells whether journeys have left files behind, through which one of them could affect another.
import type { Stats } from 'node:fs';
import { basename, dirname } from 'node:path';
import { type Copy, scan } from './copy.js';
import { remade } from './freezer.js';

/** What runners, browsers and compilers keep in the temp folder. Vitest's has a random name of 21 characters. */
const toolFolder =
  /^(?:playwright|puppeteer|tsx-|jest|vitest|node-compile-cache|v8-compile-cache|esbuild|yarn-|npm-|\.?org\.chromium|\.?com\.google|[\w-]{21}$)/;

const isToolOutput = (path: string): boolean => path.split('/').some((name) => remade.has(name) || name === '.git');

/** Gives a function that says whether anything has changed since now. */
export function watchForChanges(copy: Copy, temp: string): () => boolean {
  const look = (): Map<string, Stats> =>
    new Map([
      ...copy.scan(),
      ...[...scan(temp, (path) => toolFolder.test(path))].map(([path, stats]) => [`/${path}`, stats] as const),
    ]);
  const before = look();
  return () => {
    const after = look();
    const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
      (path) => before.get(path)?.ctimeMs !== after.get(path)?.ctimeMs,
    );
    // A folder's time changes with what a tool makes in it, as it does with a file that was made and removed again.
    const touchedByTools = new Set(changed.filter((path) => remade.has(basename(path))).map(dirname));
    return changed.some((path) => !isToolOutput(path) && !touchedByTools.has(path));
  };
}
