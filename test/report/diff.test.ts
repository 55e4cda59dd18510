// A mutant's diff shows whole lines, and its patch gives exactly the mutated program.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { linesOf } from '../../src/base/text.js';
import { diffOf, signs, textOf } from '../../src/report/diff.js';
import { patchOf } from '../../src/report/patch.js';
import { emptyProject, mutantAt } from './samples.js';

function diff(source: string, original: string, replacement: string, context = 0) {
  const start = source.indexOf(original);
  return diffOf(linesOf(source), mutantAt(source, [start, start + original.length], { replacement }), context);
}

const shown = (...args: Parameters<typeof diff>) => diff(...args).map((line) => signs[line.kind] + textOf(line));

describe('a diff', () => {
  test('shows the whole line, and singles out the operator that changes', () => {
    const lines = diff('    if (a !== null && a >= b) go();\n', 'a >= b', 'a > b');
    expect(lines.map(({ parts }) => parts)).toEqual([
      ['if (a !== null && a ', '>=', ' b) go();'],
      ['if (a !== null && a ', '>', ' b) go();'],
    ]);
  });

  test('numbers its context, and keeps within the file', () => {
    const lines = diff('a\r\nb\r\nc\r\n', 'b', 'x', 5);
    expect(lines.map((line) => [line.number, textOf(line)])).toEqual([
      [1, 'a'],
      [2, 'b'],
      [undefined, 'x'],
      [3, 'c'],
    ]);
  });

  test('takes the lines that a long mutant leaves alone as context', () => {
    expect(
      shown('x = a(\n  1,\n) &&\n  b(\n  2);\n', 'a(\n  1,\n) &&\n  b(\n  2)', 'a(\n  1,\n) ||\n  b(\n  2)'),
    ).toEqual([' x = a(', '   1,', '-) &&', '+) ||']);
  });

  test('has no added line for a line that is removed whole', () => {
    expect(shown('  go();\n', 'go();', '')).toEqual(['-go();']);
    expect(shown('a(); go();\n', 'go();', '')).toEqual(['-a(); go();', '+a(); ']);
  });

  test('shortens a long statement, and says by how much', () => {
    const statement = `go(\n${'  1,\n'.repeat(100)})`;
    const lines = shown(statement, statement, '0');
    expect(lines).toHaveLength(11);
    expect(lines).toContain(' … 93 more lines');
  });

  test('keeps the change in view on a minified line', () => {
    const [removed, added] = shown(`${'x;'.repeat(50_000)}a<b;${'y;'.repeat(50_000)}`, 'a<b', 'a<=b');
    expect(removed).toMatch(/^-….{100,200}a<b;.{100,200}…$/);
    expect(added).toContain('a<=b');
  });
});

test("git applies any mutant's patch in a project below the top of its repository", () => {
  const repository = emptyProject().dir;
  const dir = join(repository, 'apps/shop');
  mkdirSync(dir, { recursive: true });
  execFileSync('git', ['init', '-q'], { cwd: repository });
  const pieces = ['a', 'go();', '  ', '\n', '\n', '\n', '\r\n', '\r', '\u2028', '\uFEFF', 'é😀', '-- a', '\u001b'];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 20, size: 'max' }).map((parts) => parts.join(''));
  const name = fc.constantFrom('a.ts', 'a b.ts', 'café.ts', '"q".ts', 't\tab.ts', '-x.ts');

  const property = fc.property(name, text, text, text, text, (file, before, original, after, replacement) => {
    fc.pre(original !== '' && original !== replacement);
    const source = before + original + after;
    writeFileSync(join(dir, file), source);
    const mutant = mutantAt(source, [before.length, before.length + original.length], { file, replacement });
    const git = ['-c', 'core.autocrlf=false', 'apply', '--whitespace=nowarn'];
    execFileSync('git', git, { cwd: dir, input: patchOf(source, mutant) });
    expect(readFileSync(join(dir, file), 'utf8')).toBe(before + replacement + after);
  });
  fc.assert(property, { seed: 1, numRuns: 120 });
});
