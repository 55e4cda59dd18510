// Which journeys a stored map still speaks for, after each kind of change.
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { probeFunctions } from '../../src/mapping/stored/function-coverage.js';
import { hashOf, outline } from '../../src/mapping/stored/outline.js';
import { standingOf } from '../../src/mapping/stored/staleness.js';
import type { StoredMap } from '../../src/mapping/stored/stored-map.js';

const app = `import { round } from './money.js';
const rate = 2;
export function price(n) { return round(n * rate); }
export const tax = (n) => n / 5;
router.get('/cart', (request) => { return request.items.map((item) => price(item)); });
`;
const base = { 'app.js': app, 'a.spec.js': 'a', 'b.spec.js': 'b', 'helper.js': 'h', 'README.md': 'r' };
const entered = { '/price': [0, 2], '/tax/()': [1], '/()': [2], '/()/()': [2] };
const hashes = (files: object) => Object.fromEntries(Object.entries(files).map(([path, text]) => [path, hashOf(text)]));

function mappedAgain(changes: Record<string, string>, mutated?: string) {
  const { load, functions } = outline('app.js', app);
  const entries = functions.map(({ key, hash }) => [key, { hash, journeys: entered[key as '/price'] }]);
  const stored = {
    setting: '',
    files: hashes(base),
    coverage: { 'app.js': { load, functions: Object.fromEntries(entries) } },
    journeys: [
      { journey: { id: 'price', file: 'a.spec.js', needs: [] } },
      { journey: { id: 'tax', file: 'b.spec.js', needs: [] } },
      { journey: { id: 'cart', file: 'a.spec.js', needs: [] } },
      { journey: { id: 'after tax', file: 'a.spec.js', needs: ['tax'] } },
    ],
  } as unknown as StoredMap;
  const files: Record<string, string> = { ...base, ...changes };
  const source = files['app.js'] as string;
  const planned = mutated ? [{ path: 'app.js', source, mutants: [{ range: [source.indexOf(mutated)] }] as never }] : [];
  const appSource = (path: string) => (/^(app|new)\.js$/.test(path) ? files[path] : undefined);
  const standing = standingOf(stored, {
    setting: '',
    files: hashes(files),
    planned,
    appSource,
    otherSource: (path) => files[path],
  });
  if (standing.kind === 'stale') return 'all';
  return stored.journeys.filter((one) => !standing.untouched.includes(one)).map(({ journey }) => journey.id);
}

const edit = (from: string, to: string) => ({ 'app.js': app.replace(from, to) });

test.each([
  ['a function', edit('n * rate', 'n * rate + 1'), ['price', 'cart']],
  ['its parameters', edit('price(n)', 'price(n = 1)'), ['price', 'cart']],
  ['an arrow, and so what depends on its journey', edit('/ 5', '/ 4'), ['tax', 'after tax']],
  ['a callback within a handler', edit('price(item)', 'tax(item)'), ['cart']],
  ['an export removed', edit('export const tax = (n) => n / 5;', ''), 'all'],
  ['a new export, which `import *` would find', { 'app.js': `${app}export function check() {}` }, 'all'],
  ['a new function that takes the place of a global', { 'app.js': `${app}function map() {}` }, ['cart']],
  ['a new file that only declares', { 'new.js': 'export function GET() {}' }, 'all'],
  ['the arity of an export', edit('price(n)', 'price(n, unit)'), 'all'],
  ['a function, a name and a comment added', edit('{ round }', '{ round, floor }\n// Hello\n'), []],
  ['a new function', { 'app.js': `${app}function unused() {}` }, []],
  ['a file of journeys', { 'b.spec.js': 'other' }, ['tax', 'after tax']],
  ['new journeys and the README', { 'c.spec.js': 'c', 'README.md': 'other' }, []],
  ['a constant', edit('rate = 2', 'rate = 3'), 'all'],
  ["a handler's arity", edit('(request)', '(error, request)'), 'all'],
  ['what an imported name means', edit('{ round }', '{ floor as round }'), ['price', 'cart']],
  ['a new import', edit('const rate', "import './polyfill.js';\nconst rate"), 'all'],
  ['a directive', edit('import', "'use client';\nimport"), 'all'],
  ['a new file that acts at load', { 'new.js': 'register();' }, 'all'],
  ['a file that no longer parses', { 'app.js': '}' }, 'all'],
  ['a file of journeys that another loads', { 'a.spec.js': "import './b.spec'", 'b.spec.js': 'other' }, 'all'],
  ['a helper of the journeys', { 'helper.js': 'other' }, 'all'],
  ['a data file', { 'prices.json': '{}' }, 'all'],
])('%s', (_, changes, journeys) => {
  expect(mappedAgain(changes)).toEqual(journeys);
});

test('a mutant needs the journeys of its function, changed or not, and one at load needs them all', () => {
  expect(mappedAgain({}, 'n / 5')).toEqual(['tax', 'after tax']);
  expect(mappedAgain({}, '2;')).toBe('all');
});

test('a probed function reports its entry and does as it did', () => {
  const source = `const strict = function () { 'use strict'
    return this }, curried = (a) => (b) => ({ sum: a + b }), idle = () => {};
    class Base { constructor(n) { this.n = n } }
    class Own extends Base { constructor() { super(4) } get twice() { return this.n * 2 } }
    JSON.stringify([strict(), curried(1)(2), new Own().twice, curried.name]);`;
  const [file] = probeFunctions('app.cjs', source);
  const hits: number[] = [];
  const probed = runInNewContext(file?.code ?? '', {
    __waylayHeader() {},
    __waylay: (site: number) => hits.push(site),
  });
  expect(probed).toBe(runInNewContext(source));
  expect(file?.functions.filter((_, site) => !hits.includes(site)).map(({ key }) => key)).toEqual(['/idle/()']);
});
