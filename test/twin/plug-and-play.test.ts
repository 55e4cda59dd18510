// Yarn's table of packages, as waylay reads it and moves it to a copy.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findInTable, relocatedTable, withPlugAndPlay } from '../../src/twin/plug-and-play.js';
import { scratchFolder, writeFiles } from '../support/index.js';

test.each([
  ['./', './'],
  ['./.yarn/cache/a.zip/node_modules/a/', './.yarn/cache/a.zip/node_modules/a/'],
  ['../.yarn/cache/a.zip/node_modules/a/', '../../../../home/me/.yarn/cache/a.zip/node_modules/a/'],
  ['./.yarn/__virtual__/a-1/0/cache/a.zip/', './.yarn/__virtual__/a-1/0/cache/a.zip/'],
  ['./.yarn/__virtual__/a-1/2/.yarn/cache/a.zip/', './.yarn/__virtual__/a-1/5/home/me/.yarn/cache/a.zip/'],
])('in a copy, the location %s is %s', (location, moved) => {
  const table = (path: string) => `"packageLocation": "${path}",`;
  expect(relocatedTable(table(location), '/home/me/app', '/home/me/app', '/tmp/run/slot/copy')).toBe(table(moved));
});

test("a package is found in the version that the nearest workspace asks for, and processes get the copy's table", () => {
  const entry = (packageLocation: string, jest?: string) => ({
    packageLocation,
    packageDependencies: jest ? [['jest', jest]] : [],
  });
  const packageRegistryData = [
    [null, [[null, entry('./', 'npm:29.7.0')]]],
    ['api', [['workspace:api', entry('./api/', 'virtual:0a#npm:30.1.0')]]],
    [
      'jest',
      [
        ['npm:29.7.0', entry('./old/')],
        ['virtual:0a#npm:30.1.0', entry('./new/')],
      ],
    ],
  ];
  const state = JSON.stringify({ packageRegistryData }, undefined, 2).replaceAll('\n', '\\\n');
  const dir = scratchFolder('pnp');
  writeFiles(dir, { '.pnp.cjs': `const RAW_RUNTIME_STATE =\n'${state}';\n` });
  expect(findInTable(join(dir, 'api'), 'jest')).toEqual({ dir: join(dir, 'new'), version: '30.1.0' });
  expect(findInTable(join(dir, 'web'), 'jest')).toEqual({ dir: join(dir, 'old'), version: '29.7.0' });
  expect(findInTable(dir, 'mocha')).toBeUndefined();
  expect(withPlugAndPlay('--require /home/me/app/.pnp.cjs --no-warnings', dir)).toBe(
    `--require ${dir}/.pnp.cjs --no-warnings`,
  );
});
