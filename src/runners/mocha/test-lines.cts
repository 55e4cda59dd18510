// Notes the line at which each of Mocha's tests is declared.
import path = require('node:path');

import { wrap } from '../../probe/wrap.cjs';
import { placesIn } from '../hosted/problem.cjs';
import type { HostRequest } from '../hosted/protocol.cjs';
import type { Test } from './selection.cjs';

/** Only a run of the whole suite reports lines, so no other pays for the stacks. */
export function watchLines(
  Mocha: { Suite: { prototype: object } },
  { dir, wanted }: HostRequest,
): WeakMap<Test, number> {
  const lines = new WeakMap<Test, number>();
  if (wanted) return lines;
  wrap(Mocha.Suite.prototype, 'addTest', (proceed, [given]) => {
    const test = given as Test;
    const own = placesIn(new Error().stack ?? '', dir).find(({ file }) => path.join(dir, file) === test.file);
    lines.set(test, own?.line ?? 1);
    return proceed(test);
  });
  return lines;
}
