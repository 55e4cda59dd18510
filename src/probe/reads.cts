// Lets other parts of the probe see which files are read.
import fs = require('node:fs');
import path = require('node:path');
import url = require('node:url');

import { wrap } from './wrap.cjs';

/** `before` gets an absolute path. */
export function onRead(before: (file: string) => void): void {
  const readers = [
    [fs, 'readFile'],
    [fs, 'readFileSync'],
    [fs, 'createReadStream'],
    [fs.promises, 'readFile'],
  ] as const;
  for (const [owner, name] of readers) {
    wrap(owner, name, (proceed, [target, ...rest]) => {
      const file = absolutePathOf(target);
      if (file) before(file);
      return proceed(target, ...rest);
    });
  }
}

/** Undefined for a descriptor, or for what `fs` itself will reject. */
export function absolutePathOf(target: unknown): string | undefined {
  if (typeof target === 'string' || Buffer.isBuffer(target)) return path.resolve(String(target));
  return (target as URL | undefined)?.protocol === 'file:' ? url.fileURLToPath(String(target)) : undefined;
}
