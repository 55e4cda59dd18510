import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import glob from 'fast-glob';
import { expect, test } from 'vitest';
import { repository } from './support/index.js';

/** The folders in the order of the table in docs/architecture.md, which is the one place that lists them. */
const order = [
  ...readFileSync(join(repository, 'docs/architecture.md'), 'utf8').matchAll(/^\|[^|]*\| `([\w/.]+)` +\|/gm),
].map(([, folder]) => folder);
const folderOf = (path) => path.match(/^operators|^src\/[^/]+/)[0].replace(/\.js$/, '.ts');
const files = glob.sync('{src,operators}/**/*.{ts,cts}', { cwd: repository });

test('the architecture page lists every folder of the source', () => {
  expect(order.toSorted()).toEqual([...new Set(files.map(folderOf))].sort());
});

test('a folder imports only from those listed before it, types included', () => {
  const upward = files.flatMap((file) =>
    [...readFileSync(join(repository, file), 'utf8').matchAll(/(?:from |import\(|require\()'(\.[^']+)'/g)]
      .map(([, specifier]) => join(dirname(file), specifier))
      .filter((target) => order.indexOf(folderOf(target)) > order.indexOf(folderOf(file)))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upward).toEqual([]);
});
