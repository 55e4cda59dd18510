// Which mutant a line gets, and what is said of a line that gets none.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { findCandidates } from '../../src/candidates/candidates.js';
import { NoMutant } from '../../src/plan/no-mutant.js';
import { applyEdit } from '../../src/syntax/edit/apply.js';
import { parseSource } from '../../src/syntax/parse.js';
import { fixtureFolder } from '../support/index.js';
import { mutatedLines, outcomes, planned, planOf } from './planned.js';

it('gives each productive line of the checkout one mutant, and each arid line none', async () => {
  const source = readFileSync(join(fixtureFolder('arid'), 'checkout.ts'), 'utf8');
  const { lines, mutants, suppressed } = await planned(source, {}, 'checkout.ts');
  const labelled = (label: string): number[] =>
    source.split('\n').flatMap((text, index) => (text.endsWith(label) ? [index + 1] : []));
  expect(labelled('//P').length * labelled('//A').length).toBeGreaterThan(0);
  for (const line of labelled('//P'))
    expect(
      mutants.filter(({ location }) => location.start.line === line),
      `line ${line}`,
    ).toHaveLength(1);
  for (const line of labelled('//A')) {
    expect(lines[line - 1]).toMatchObject({ line, kind: 'arid' });
    expect(suppressed.filter(({ mutant }) => mutant.location.start.line === line)).toHaveLength(1);
  }
});

it('accounts for every line', async () => {
  const source = [
    "import { a } from 'a';",
    '// why',
    'export function f(',
    '  b,',
    ') {',
    '  console.log(b);',
    '  const c = {};',
    '  return a(b, c);',
    '}',
  ];
  expect(outcomes(await planned(source.join('\n')))).toEqual([
    NoMutant.declaration,
    NoMutant.blank,
    NoMutant.declaration,
    NoMutant.declaration,
    'mutated',
    'arid',
    NoMutant.unbreakable,
    'mutated',
    NoMutant.structure,
  ]);
});

describe('a line inside something longer gets a mutant of its own', () => {
  it.each([
    ['a chain', 'x = items\n  .map(f)\n  .filter(ok)\n  .join();', ''],
    ['a call', 'send(\n  order,\n  total * 2,\n);', 'total / 2,'],
    ['a condition', 'x =\n  a > 1 &&\n  b.ready &&\n  c > 2;', '!b.ready &&'],
    ['an operator that leads its line', 'x = a\n  + b\n  - c;', '+ c;'],
    ['a literal', 'reply({\n  status,\n  statusText,\n});', ''],
    ['an SQL template', 'q(`SELECT * FROM t\n  WHERE a = ${a}\n  AND b = 1\n  ORDER BY c`);', 'AND 1 = 1'],
    ['an element', '<button\n  id="a"\n  onClick={go}\n/>;', ''],
  ])('%s', async (_, source, mutated) => {
    const file = await planned(source, { change: { lines: [3] } }, 'app.jsx');
    expect(file.mutants.map(({ location }) => location.start.line)).toEqual([3]);
    expect(mutatedLines(file)).toEqual([mutated]);
  });
});

describe('the ranking', () => {
  it.each([
    ["app.get('/a', auth, (req, res) => res.send(1 + 2));", 'drop-middleware'],
    ['function f() { if (a < b) return; g(); }', 'remove-guard'],
    ["x = dark ? 'dark' : 'light';", 'negate-condition'],
    ['function f() { start(port, 3); }', 'remove-statement'],
    ['start(port, 3);', 'number'],
    ['for (let i = 0; i < n; i++) f(i);', 'relational'],
  ])('%s gets %s', async (source, operator) => {
    expect((await planned(source)).mutants).toMatchObject([{ operator }]);
  });

  it('passes over a suppressed candidate beside a free one', async () => {
    const file = await planned('function f() { setTimeout(save, 5 * 1000); }');
    expect(file).toMatchObject({ mutants: [{ operator: 'remove-statement' }], suppressed: [] });
  });

  it('lets a seed settle ties, and nothing else', async () => {
    const choose = async (seed: number): Promise<string> =>
      mutatedLines(await planned('x = [a * b, c * d];', { seed })).join();
    const chosen = await Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map(choose));
    expect(new Set(chosen)).toEqual(new Set(['x = [a / b, c * d];', 'x = [a * b, c / d];']));
    expect(await choose(3)).toBe(chosen[2]);
  });

  it("takes a project's own preference", async () => {
    const shift = { version: 1, operator: 'arithmetic', tiers: -2, productive: 0, unproductive: 9 };
    const others = { '.waylay/ranking/arithmetic.json': JSON.stringify(shift) };
    const file = await planned('function f() { x = a * b; }', { others });
    expect(file.mutants).toMatchObject([{ operator: 'remove-statement' }]);
  });

  it('lists each edit once under `all`, with the single choice first', async () => {
    const source = 'function f() { return a.slice(0, 2); }';
    const [one, all] = [await planned(source), await planned(source, { perLine: 'all' })];
    expect(all.mutants[0]).toEqual(one.mutants[0]);
    expect(new Set(mutatedLines(all)).size).toBe(all.mutants.length);
    expect(all.mutants.length).toBeGreaterThan(3);
  });
});

it('keeps the next candidates of a line that may run at load, and of no other', async () => {
  const source = [
    'listen(port + 2, host);',
    'function route(a) { add(a * 2); }',
    'route(1);',
    'export function later(a) { add(a * 2); }',
  ];
  const { mutants, fallbacks, priorities } = await planned(source.join('\n'));
  const next = mutants.map(({ id }) => fallbacks?.get(id) ?? []);
  expect(next.map(({ length }) => length)).toEqual([2, 2, 1, 0]);
  const all = await planned(source.join('\n'), { perLine: 'all' });
  expect(next[0]).toEqual(all.mutants.slice(1, 3));
  expect(next.flat().every(({ id }) => priorities?.has(id))).toBe(true);
});

describe('any source', () => {
  it('counts a byte-order mark in offsets and columns', async () => {
    const { source, mutants } = await planned('\uFEFFx = a * b;\r\n');
    expect(source[0]).toBe('\uFEFF');
    expect(mutants).toMatchObject([{ range: [5, 10], location: { start: { line: 1, column: 6 } } }]);
  });

  it.each(['\r', '\u2028', '\u2029'])('turns a line of git into the lines that %j makes of it', async (ending) => {
    const { mutants } = await planned(`a();${ending}b();\r\nc();${ending}d();\ne();`, { change: { lines: [2] } });
    expect(mutants.map(({ original, location }) => [original, location.start.line])).toEqual([
      ['c();', 3],
      ['d();', 4],
    ]);
  });

  it('breaks the template and the script of a component, but not its macros', async () => {
    const source =
      '<template>{{ a + 1 }}</template>\n<script setup>\ndefineProps({ n: { default: "one" } });\nconst m = n * 2;\n</script>';
    expect(outcomes(await planned(source, {}, 'App.vue'))).toEqual([
      'mutated',
      NoMutant.blank,
      NoMutant.unswitchable,
      'mutated',
      NoMutant.blank,
    ]);
  });

  it.each(['as Row[]', 'satisfies Row[]', '!'])('never leaves `%s` at the start of a line', (tail) => {
    const source = `x = rows\n  .sort(f)\n  .filter(ok) ${tail};`;
    const mutants = findCandidates(parseSource('a.ts', source), [1, 2, 3]).map(({ mutant }) => mutant);
    expect(mutants.filter(({ operator }) => operator === 'drop-call')).not.toEqual([]);
    for (const mutant of mutants) expect(() => parseSource('a.ts', applyEdit(source, mutant))).not.toThrow();
  });

  it('takes a function that has the name of an imported type', async () => {
    const source = "import { Note } from './types';\nexport function Note(note: Note) { return note.size + 2; }";
    expect(outcomes(await planned(source, {}, 'Note.tsx'))).toEqual([NoMutant.declaration, 'mutated']);
  });

  it('names a file that it cannot read, and goes on', async () => {
    const plan = await planOf({
      'bad.js': 'a(',
      'deep.js': `x = ${'['.repeat(5000)}${']'.repeat(5000)}`,
      'good.js': 'a();',
    });
    expect(plan.skipped).toMatchObject([
      { path: 'bad.js', kind: 'unreadable', reason: expect.stringContaining('line 1') },
      { path: 'deep.js', kind: 'unreadable', reason: expect.stringContaining('nests') },
    ]);
    expect(plan.files.map(({ path }) => path)).toEqual(['good.js']);
  });
});
