// Only the code that a mutant can affect is checked, with other mutants in the rest, and no verdict changes by it.
import fc from 'fast-check';
import { Project, ts } from 'ts-morph';
import { describe, expect, it } from 'vitest';
import { findCandidates } from '../../src/candidates/candidates.js';
import type { Mutant } from '../../src/model/mutant.js';
import { groupsOf } from '../../src/plan/build/mutant-groups.js';
import { confine, scriptsOf } from '../../src/plan/build/regions.js';
import { Lines } from '../../src/syntax/code/lines.js';
import { applyEdit } from '../../src/syntax/edit/apply.js';
import { parseSource } from '../../src/syntax/parse.js';
import { planned } from './planned.js';

const library = `interface Row { id: number; name: string; note?: string; owner?: Row; close: () => void }
type Shape = { kind: 'dot'; size: number } | { kind: 'word'; size: string };
declare function next(): Row;
declare function maybe(): Row | undefined;
declare function shape(): Shape;
declare function either(): string | number;
declare function pair(): [number, string];
declare function show(value: number): void;
declare function later(work: () => void): void;
declare function isText(value: unknown): value is string;
declare function need(value: unknown): asserts value;
declare function leave(): never;
declare const page: { row?: Row };
declare const Cell: (props: { n: number; note?: string; onPick?: () => void }) => JSX.Element;
declare const Box: (props: { children: JSX.Element }) => JSX.Element;
declare namespace JSX {
  interface Element { tag: string }
  interface ElementChildrenAttribute { children: {} }
  interface IntrinsicElements { p: { id?: string; children?: unknown } }
}`;

// In each step, a mutant of one line can cause or hide an error on another. `#` stands for the step's number.
const steps = [
  'const a# = { n: 1, m: 2 };\nconst b# = a#;\nshow(b#.n);',
  'const a# = maybe();\nif (!a#) return 0;\nshow(a#.id);',
  'const a# = maybe();\nif (a# === undefined) throw Error();\nconst b# = a#.name;\nshow(b#.length);',
  'const a# = maybe();\nconst ok# = a# !== undefined;\nif (ok#)\nshow(a#.id);',
  'const a# = either();\nconst ok# = isText(a#);\nif (!ok#) return 0;\nshow(a#.length);',
  "const { kind: k#, size: s# } = shape();\nif (k# === 'word') return 0;\nshow(s#);",
  "const a# = shape();\nconst k# = a#.kind;\nif (k# !== 'dot') return 0;\nshow(a#.size);",
  'if (!page.row) return 0;\nshow(page.row.id);',
  'const a# = maybe();\nneed(a#);\nshow(a#.id);',
  'const a# = maybe();\nif (!a#) {\nleave();\nshow(1);\n}\nshow(a#.id);',
  'const a# = next();\nif (a#.close) {\na#.close();\nshow(1);\n}',
  'const a# = next();\nif (a#.close) {\nlater(a#.close);\nlater(a#.close);\n}',
  'const a# = [];\na#.push(1);\nshow(a#[0]);',
  'const a# = [];\nconst n# = a#.push(1);\nshow(a#[0] + n#);',
  'let a#: Row | null = null;\nlater(() => {\na# = next();\n});\nlater(() => {\nif (a#) show(a#.id);\n});',
  'let a# = maybe();\n(() => {\na# = next();\n})();\nshow(a#.id);',
  'const a# = pair()[0];\nshow(a#);',
  'const a# = next().id as 1 | 2;\nif (a# === 1) return 0;\nconst b#: 2 = a#;\nshow(b#);',
  "const a# = { n: 1, m: 'x' };\ntype T# = typeof a#;\nconst b#: T# = { n: 2, m: 'y' };\nshow(b#.n);",
  'const a# = maybe();\nif (!a#) return 0;\nlet t# = 0;\nt# += a#.id;\nshow(t#);',
  'const a# = maybe();\nif (!a#) return 0;\nif (next().id > 1) return a#.id;',
  "const a# = shape();\nif (a#.kind === 'word') return 0;\nconst b# = (): number => {\nswitch (a#.kind) { case 'dot': return 1; }\n};\nb#();",
  'const a# = { n: 1 };\nconst b# = <p>\n<Box>\n<Cell\nn={a#.n}\nnote="x"\n/>\n</Box>\n<p id="y" />\n</p>;\nshow(b#.tag.length);',
  'const a# = maybe();\nconst ok# = !!a#;\nconst b# = <p>\n{ok# && <Cell n={a#.id} />}\n</p>;\nshow(b#.tag.length);',
  'const a# = next();\nconst b# = <p>\n{a#.close &&\n<Cell n={1}\nonPick={a#.close}\n/>}\n</p>;\nshow(b#.tag.length);',
];

describe('a function whose statements depend on each other', () => {
  const [order = []] = fc.sample(fc.shuffledSubarray(steps, { minLength: steps.length }), { seed: 3, numRuns: 1 });
  const bodies = Array.from({ length: 5 }, (_, n) => order.slice(n * 5, n * 5 + 5));
  const cases = bodies.flatMap((body, index) => ['', ': number'].map((type) => [index, type, body] as const));

  it.each(cases)('gets the verdicts of the compiler (%i%s)', async (_, returnType, body) => {
    const lines = body.map((step, n) => step.replaceAll('#', String(n)));
    const source = `export function f()${returnType} {\n${lines.join('\n')}\nreturn 1;\n}\nshow(f());`;
    const compilerOptions = { strict: true, jsx: 'preserve', lib: ['es5'], types: [], module: 'preserve' };
    const others = { 'library.d.ts': library, 'tsconfig.json': JSON.stringify({ compilerOptions }) };
    const best = (await planned(source, { others }, 'a.tsx')).mutants;
    const accepted = (await planned(source, { others, perLine: 'all' }, 'a.tsx')).mutants;
    const unchecked = (await planned(source, { perLine: 'all' }, 'a.tsx')).mutants;

    const project = new Project({
      useInMemoryFileSystem: true,
      compilerOptions: { strict: true, jsx: ts.JsxEmit.Preserve, lib: ['lib.es5.d.ts'], skipLibCheck: true },
    });
    project.createSourceFile('library.d.ts', library);
    const compiles = (text: string): boolean => {
      project.createSourceFile('a.tsx', text, { overwrite: true });
      return project.getProgram().compilerObject.getSemanticDiagnostics().length === 0;
    };
    expect(compiles(source)).toBe(true);
    const editOf = ({ range, original, replacement }: Mutant): string => `${range} ${original} -> ${replacement}`;
    // Without the compiler, an empty value is a guess that a value's type can rule out.
    const offered = [...unchecked.filter(({ operator }) => operator !== 'empty-value'), ...accepted, ...best];
    const distinct = [...new Map(offered.map((mutant) => [editOf(mutant), mutant])).values()];
    const compiling = distinct.filter((mutant) => compiles(applyEdit(source, mutant)));
    expect(compiling.length).toBeLessThan(distinct.length);
    expect([...new Set([...accepted, ...best].map(editOf))].sort()).toEqual(compiling.map(editOf).sort());
  });
});

describe('the only child of a component', () => {
  it('stays, and its loss is not blamed on a mutant of the opening tag', async () => {
    const source = 'export const view = (n: number): unknown =>\n<Panel n={n}>\n<Cell n={n} />\n</Panel>;';
    const panel = 'declare const Panel: (props: { n?: number; children: JSX.Element }) => JSX.Element;';
    const compilerOptions = { strict: true, jsx: 'preserve', lib: ['es5'], types: [] };
    const others = { 'library.d.ts': library + panel, 'tsconfig.json': JSON.stringify({ compilerOptions }) };
    const { mutants } = await planned(source, { others, perLine: 'all' }, 'a.tsx');
    const removed = mutants.filter(({ replacement }) => replacement === '').map(({ original }) => original.trim());
    expect(removed).toEqual(['n={n}']);

    const parsed = parseSource('a.tsx', source);
    const losses = findCandidates(parsed, [3]).flatMap(({ mutant }) =>
      mutant.operator === 'drop-content' ? mutant : [],
    );
    const [loss] = confine(scriptsOf(parsed), losses, {}, () => false).confined;
    expect(loss && source.slice(...loss.region)).toMatch(/^<Panel/);
  });
});

describe('a long function', () => {
  function groupsFor(length: number): number {
    const step = (n: number): string =>
      `const part${n} = items.slice(${n + 1});\nif (part${n}.length === 0) return 0;\nshow(part${n});`;
    const body = Array.from({ length }, (_, n) => step(n)).join('\n');
    const source = `export function f(items: number[]): number {\n${body}\nreturn 1;\n}`;
    const parsed = parseSource('a.ts', source);
    const mutants = findCandidates(parsed, new Lines(source).all.slice(1, -2))
      .map(({ mutant }) => mutant)
      .filter(({ operator }) => /^(drop-call|remove-guard|relational|negate-condition)$/.test(operator));
    expect(mutants.length).toBeGreaterThan(2 * length);
    return groupsOf(confine(scriptsOf(parsed), mutants, {}, () => false).confined).length;
  }

  it('takes no more copies of its file than a short one', () => {
    expect(groupsFor(40)).toBe(groupsFor(4));
  });
});
