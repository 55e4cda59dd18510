// A mutant that changes the type of an export is judged by the files that use it too.
import fc from 'fast-check';
import { Project, ts } from 'ts-morph';
import { describe, expect, it } from 'vitest';
import type { Mutant } from '../../src/model/mutant.js';
import { applyEdit } from '../../src/syntax/edit/apply.js';
import { mutatedLines, planned } from './planned.js';

const library = `declare function show(value: number): void;
declare function later(work: () => void): void;
declare function same<T>(value: unknown, other: T): asserts value is T;
declare const Cell: (props: { n: number }) => JSX.Element;
declare namespace JSX { interface Element {} }`;

// Each way to use a table whose field `a` has to stay. It is the whole of `b.tsx`, which `c.ts` imports.
const uses: [b: string, c?: string][] = [
  ['show(t.a);'],
  ['const { a } = t; show(a);'],
  ['const u = t; const v = { u }; export function f(): void { show(v.u.a); }'],
  ['function get() { return t; } show(get().a);'],
  ['export function f(): { a: number } { return t; }'],
  ['later(() => { let u; u = t; show(u.a); });'],
  ['export function f(): void { const all = []; all.push(t); show(all[0].a); }'],
  ['export function f(u: unknown): void { same(u, t); show(u.a); }'],
  ['export function f(): void { for (const u of [t]) show(u.a); }'],
  ["export function f(n: (typeof t)['a']): void { show(n); }"],
  ["type Key = keyof typeof t; const key: Key = 'a';"],
  ['interface Box { u: typeof t } export const f = (box: Box): number => box.u.a;'],
  ['export const view = <Cell {...{ n: t.a }} />;'],
  ['class Box { u = t; } show(new Box().u.a);'],
  ['// @ts-expect-error\nconst wrong: { a?: string; b: number } = t;'],
  ['export const u = t;', "import { u } from './b'; show(u.a);"],
  ['const u = t; export { u as v };', "import { v as w } from './b'; show(w.a);"],
  ['export default t;', "import w from './b'; show(w.a);"],
  ['export type U = typeof t;', "import * as b from './b'; export const f = (u: b.U): number => u.a;"],
  ["export { t as u } from './a';", "import { u } from './b'; show(u.a);"],
  ['export const u = t;', "import { t } from './a'; import { u } from './b'; show(t.b + u.a);"],
];

describe('a changed table', () => {
  const imports = ["import { t } from './a';", "import * as all from './a'; const { t } = all;"];
  const cases = fc
    .sample(fc.constantFrom(...imports), { seed: 5, numRuns: uses.length })
    .map((head, index) => [...(uses[index] as [string]), undefined].slice(0, 2).concat(head) as string[]);
  const source = 'export const t = {\n  a: 1,\n  b: 2,\n  spare: 3,\n};';
  const compilerOptions = { strict: true, jsx: 'preserve', lib: ['es5'], types: [], module: 'preserve' };
  const tsconfig = JSON.stringify({ compilerOptions });

  it.each(cases)('gets the verdicts of the compiler: %s %s', async (b, c, head) => {
    const files = { 'library.d.ts': library, 'b.tsx': `${head}\n${b}`, 'c.ts': c ?? 'export {};' };
    const others = { ...files, 'tsconfig.json': tsconfig };
    const accepted = (await planned(source, { others, perLine: 'all' }, 'a.ts')).mutants;
    const unchecked = (await planned(source, { perLine: 'all' }, 'a.ts')).mutants;

    const project = new Project({
      useInMemoryFileSystem: true,
      compilerOptions: { strict: true, jsx: ts.JsxEmit.Preserve, lib: ['lib.es5.d.ts'], skipLibCheck: true },
    });
    for (const [path, text] of Object.entries(files)) project.createSourceFile(path, text);
    const compiles = (text: string): boolean => {
      project.createSourceFile('a.ts', text, { overwrite: true });
      return project.getProgram().compilerObject.getSemanticDiagnostics().length === 0;
    };
    expect(compiles(source)).toBe(true);
    const editOf = ({ range, original, replacement }: Mutant): string => `${range} ${original} -> ${replacement}`;
    const distinct = [...new Map([...unchecked, ...accepted].map((mutant) => [editOf(mutant), mutant])).values()];
    const compiling = distinct.filter((mutant) => compiles(applyEdit(source, mutant)));
    expect(compiling.length).toBeLessThan(distinct.length);
    expect(accepted.map(editOf).sort()).toEqual(compiling.map(editOf).sort());
  });

  it.each([
    [40, ''],
    [41, 'spare: 4,'],
  ])('is followed to 40 files, and past that gives way to another break: %i', async (count, line) => {
    const pages = Array.from({ length: count }, (_, n) => [`page${n}.ts`, "import { t } from './a';\nt.b;"]);
    const others = { ...Object.fromEntries(pages), 'tsconfig.json': tsconfig };
    expect(mutatedLines(await planned(source, { others, change: { lines: [4] } }, 'a.ts'))).toEqual([line]);
  });

  it.each([
    ['a component', 'B.vue', '<script setup lang="ts">\nimport { t } from \'./a\';\nt.a;\n</script>'],
    ['a late import', 'b.ts', "export const f = async () => (await import('./a')).t.a;"],
    ['an import of several lines', 'b.ts', 'import {\n  t,\n} from\n  "./a.js";\nt.a;'],
    ['an alias that does not name the file', 'b.ts', "import { t } from '@app/tables';\nt.a;"],
    ['the imports of a package', 'b.ts', "import { t } from '#tables';\nt.a;"],
    ['CommonJS', 'b.cts', "import all = require('./a');\nall.t.a;"],
  ])('is followed through %s', async (_, path, text) => {
    const options = { ...compilerOptions, lib: ['es2015'], paths: { '@app/tables': ['./a.ts'] } };
    const others = {
      [path]: text,
      'package.json': '{ "imports": { "#tables": "./a.ts" } }',
      'tsconfig.json': JSON.stringify({ compilerOptions: options }),
    };
    const file = await planned(source, { others, change: { lines: [2, 4] } }, 'a.ts');
    expect(mutatedLines(file)).toEqual(['a: 2,', '']);
  });

  it('is followed through an export whose type the compiler cannot print', async () => {
    const others = {
      'node_modules/wrap/package.json': '{ "name": "wrap", "exports": "./index.js" }',
      'node_modules/wrap/index.d.ts': "import type { Box } from './box';\nexport function wrap<T>(value: T): Box<T>;",
      'node_modules/wrap/box.d.ts': 'export interface Box<T> { value: T }',
      'b.ts': "import { wrap } from 'wrap';\nimport { t } from './a';\nexport const box = wrap(t);",
      'c.ts': "import { box } from './b';\nbox.value.a;",
      'tsconfig.json': tsconfig,
    };
    const file = await planned(source, { others, change: { lines: [2, 4] } }, 'a.ts');
    expect(mutatedLines(file)).toEqual(['a: 2,', '']);
  });

  it('is followed where the project keeps it out of its declarations', async () => {
    const options = { ...compilerOptions, stripInternal: true };
    const others = {
      'b.ts': "import { t } from './a';\nt.a;",
      'tsconfig.json': JSON.stringify({ compilerOptions: options }),
    };
    const file = await planned(`/** @internal */ ${source}`, { others, change: { lines: [2, 4] } }, 'a.ts');
    expect(mutatedLines(file)).toEqual(['a: 2,', '']);
  });

  it('is followed back into its own file', async () => {
    const own = `${source}\nimport { u } from './b';\nexport const f = (): number => u.a;`;
    const others = { 'b.ts': "import { t } from './a';\nexport const u = t;", 'tsconfig.json': tsconfig };
    const file = await planned(own, { others, change: { lines: [2, 4] } }, 'a.ts');
    expect(mutatedLines(file)).toEqual(['a: 2,', '']);
  });
});
