// Marks and kills that the first release stored find their mutants, also on lines that now get another one.
import { expect, it } from 'vitest';
import { locate } from '../../src/audit/verify/entries.js';
import type { Kill } from '../../src/ledger/kill.js';
import { configSchema } from '../../src/project/config-schema.js';
import { scratchFolder, writeFiles } from '../support/index.js';
import { outcomes, planned } from './planned.js';

const source = `export async function show(db, res, id) {
  const note = load(id);
  const found = await db.note.findMany({
    select: { id: true },
  });
  res.json({ id: note.id, found });
  toast('The note was saved');
}
`;

/** All that its `list --all --per-line all` gave. */
const ids =
  '974407db71 c1181ea269 09c892aa43 da64e49c5b 6216f53ca1 2c1654deb1 0c945aa749 9d218c9161 39b38a188c e1f6340f0e fe62189476 8720a79379 bc9145e6a6 91589f005d cd05c466d6 3f54402949 7514d0cdf7 ed5b69b4c0'.split(
    ' ',
  );

/** As its `mark` wrote them. */
const marks = [
  {
    version: 1,
    word: 'unproductive',
    mutant: {
      id: '8720a79379',
      file: 'app.js',
      operator: 'drop-field',
      description: 'drops the field id',
      original: 'id: note.id,',
      replacement: '',
    },
    code: 'res.json({ id: note.id, found });',
    uniqueIn: 'app',
    neighbours: 'c022b108',
    traits: [
      { kind: 'property', name: 'id' },
      { kind: 'callee', name: '~res.json' },
      { kind: 'receiver', name: '~res.*' },
      { kind: 'callee', name: '~**.res.json' },
      { kind: 'receiver', name: '~**.res.*' },
      { kind: 'shape', name: '$A.json({ id: $B.id, found: $C })' },
    ],
  },
  {
    version: 1,
    word: 'productive',
    mutant: {
      id: 'c1181ea269',
      file: 'app.js',
      operator: 'empty-value',
      description: 'loses the value',
      original: 'load(id)',
      replacement: 'undefined',
    },
    code: 'const note = load(id);',
    uniqueIn: 'app',
    neighbours: '360338e4',
    traits: [
      { kind: 'callee', name: 'load' },
      { kind: 'variable', name: 'note' },
      { kind: 'shape', name: 'load($A)' },
      { kind: 'shape', name: 'const $A = load($B);' },
    ],
  },
];
const others = Object.fromEntries(marks.map((mark) => [`.waylay/marks/${mark.mutant.id}.json`, JSON.stringify(mark)]));

it('replays every kill, those of breaks that are no longer planned included', async () => {
  const today = (await planned(source, { perLine: 'all' })).mutants.map(({ id }) => id);
  expect(ids.filter((id) => !today.includes(id))).not.toEqual([]);
  const dir = scratchFolder('released');
  writeFiles(dir, { 'app.js': source });
  const kills = ids.map((id) => ({ mutant: { id, file: 'app.js' } }) as Kill);
  const found = await locate(
    { dir, repository: dir, config: configSchema.parse({}) },
    kills,
    new AbortController().signal,
  );
  expect([...found.keys()].sort()).toEqual(ids.toSorted());
});

it('plans a mutant that is marked productive, although it would now be passed over', async () => {
  const idOnLine2 = async (files: Record<string, string>) =>
    (await planned(source, { others: files, change: { lines: [2] } })).mutants[0]?.id;
  expect(await idOnLine2({})).not.toBe('c1181ea269');
  expect(await idOnLine2(others)).toBe('c1181ea269');
});

it('keeps a line arid by a mark on another break than the one that its edit would get', async () => {
  const change = { baseSource: source.replace(', found }', ' }'), lines: [6] };
  expect((await planned(source, { change })).mutants).toMatchObject([{ description: 'drops the field found' }]);
  expect(outcomes(await planned(source, { change, others }))).toEqual(['arid']);
});
