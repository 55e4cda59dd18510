// Mutants that change what goes into a generic call get the verdicts that a compile of each alone gives.
import fc from 'fast-check';
import { Project, type ts } from 'ts-morph';
import { describe, expect, it } from 'vitest';
import type { Mutant } from '../../src/model/mutant.js';
import { hasNewProblem } from '../../src/plan/build/problems.js';
import { reachOf } from '../../src/plan/build/reach.js';
import { applyEdit } from '../../src/syntax/edit/apply.js';
import { planned } from './planned.js';

const library = `interface Row { id: number; name: string; note?: string; owner?: Row }
interface Table<T> { where<K extends keyof T>(key: K, value: T[K]): Table<T>; first(): T; pair<U>(this: Table<Row>, other: U): [T, U] }
declare const rows: Table<Row>;
declare function get<T, K extends keyof T>(from: T, key: K): T[K];
declare function find<Q extends { id: number; key?: keyof Row }>(query: Q): Q & Row;
declare function same<T>(value: T): T;
declare function make<T>(): T;
declare function show(value: number): void;`;

function compiled(files: Record<string, string>, options: ts.CompilerOptions = {}): Project {
  const compilerOptions = { strict: true, lib: ['lib.es5.d.ts'], skipLibCheck: true, ...options };
  const project = new Project({ useInMemoryFileSystem: true, compilerOptions });
  for (const [path, text] of Object.entries({ 'library.d.ts': library, ...files }))
    project.createSourceFile(path, text);
  return project;
}

describe('code full of generic calls', () => {
  // In each step, a mutant of one statement can change what goes into a call of another. `#` stands for its number.
  const steps = [
    "const key# = 'id'; const got# = get(row, key#); show(got#);",
    'if (!row.owner) return 0; const got# = find({ id: row.owner.id }); show(got#.id);',
    "if (typeof value !== 'number') return 0; const got# = same(value); show(got# * 2);",
    'let id#: number; id# = 4; const got# = find({ id: id# }); show(got#.id);',
    "const id# = row.owner?.id ?? 0; show(rows.where('id', id#).first().id);",
    'const query# = { id: 1, size: 2 }; const got# = find(query#); show(got#.size);',
    'const size# = row.id > 1 ? 1 : 2; const got#: 1 | 2 = same(size#); show(got#);',
    "const { name: name# = 'a' } = same(row); const [, other#] = rows.pair(name#.length); show(other#);",
    'let last#: string | number = 1; for (const one of [row]) { const got# = same(last#) as number; last# = one.id + got#; }',
    "[row].forEach((one) => { if (!one.note) return; const got# = get(one.note, 'length'); show(got#); });",
    'const only# = row.note || row.name; const got# = make() as Row; show(same({ only#, got# }).only#.length);',
  ];
  const bodies = fc.sample(fc.shuffledSubarray(steps, { minLength: 3, maxLength: 3 }), { seed: 7, numRuns: 3 });
  const all = [...bodies, steps.filter((step) => !bodies.flat().includes(step))];

  it.each(all.map((body, index) => [index, body] as const))(
    'gets the verdicts of the compiler (%i)',
    async (index, body) => {
      const [noUnusedLocals, returnType] = [index % 2 === 0, index < 2 ? ': number' : ''];
      const lines = body.map((step, n) => step.replaceAll('#', String(n)));
      const source = `export const limits = { id: 1, spare: 2 };
      export function f(row: Row, value?: string | number)${returnType} {\n${lines.join('\n')}\nreturn same(row.id + Number(value));\n}`;
      const importers = {
        'b.ts':
          "import { f, limits } from './a';\nconst { id } = limits;\nexport const found = find({ id });\nexport const made = same(f(found));",
        'c.ts': "import { found, made } from './b';\nconst got = same(made);\nshow(got + found.id);",
      };
      const compilerOptions = { strict: true, noUnusedLocals, lib: ['es5'], types: [], module: 'preserve' };
      const others = { ...importers, 'library.d.ts': library, 'tsconfig.json': JSON.stringify({ compilerOptions }) };
      const accepted = (await planned(source, { others, perLine: 'all' }, 'a.ts')).mutants;
      const unchecked = (await planned(source, { perLine: 'all' }, 'a.ts')).mutants;

      const project = compiled(importers, { noUnusedLocals });
      const errorsWith = (text: string): number[] => {
        project.createSourceFile('a.ts', text, { overwrite: true });
        return project
          .getProgram()
          .compilerObject.getSemanticDiagnostics()
          .map(({ code }) => code);
      };
      const before = errorsWith(source);
      const editOf = ({ range, original, replacement }: Mutant): string => `${range} ${original} -> ${replacement}`;
      // Without the compiler, an empty string is a guess that a value's type can rule out.
      const offered = [...unchecked.filter(({ replacement }) => !replacement.endsWith("''")), ...accepted];
      const distinct = [...new Map(offered.map((mutant) => [editOf(mutant), mutant])).values()];
      const compiling = distinct.filter((mutant) => !hasNewProblem(before, errorsWith(applyEdit(source, mutant))));
      expect(compiling.length).toBeLessThan(distinct.length);
      expect(accepted.map(editOf).sort()).toEqual(compiling.map(editOf).sort());
    },
  );
});

describe('a changed type', () => {
  it('reaches the users of its own name in a list of imports or exports, and not those of its neighbours', () => {
    const between =
      "import { a as first, b } from './a';\nexport declare const one: typeof first;\nexport declare const two: typeof b;\nexport { first as again, b as other };\n";
    const { names } = reachOf([
      { path: 'a.ts', before: 'export declare const a: 1;\n', after: 'export declare const a: 2;\n' },
      { path: 'b.ts', before: between, after: between },
    ]);
    expect(['one', 'two', 'again', 'other'].filter((name) => names.includes(name))).toEqual(['one', 'again']);
  });
});
