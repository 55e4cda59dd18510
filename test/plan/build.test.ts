// A mutant that the project's build would reject is never planned.
import diagnostics from 'node:diagnostics_channel';
import { once } from 'node:events';
import { Project, ts } from 'ts-morph';
import { describe, expect, it, onTestFinished } from 'vitest';
import { hasNewProblem } from '../../src/plan/build/problems.js';
import { applyEdit } from '../../src/syntax/edit/apply.js';
import { mutatedLines, outcomes, planned, planOf } from './planned.js';

const tsconfig = (compilerOptions: object, rest: object = {}): string =>
  JSON.stringify({
    compilerOptions: { strict: true, lib: ['es5'], types: [], module: 'preserve', ...compilerOptions },
    ...rest,
  });
const strict = { 'tsconfig.json': tsconfig({}) };
const onLine = (line: number) => ({ change: { lines: [line] } });

describe('the compiler', () => {
  const guard = 'export function f(a?: string) {\n  if (!a) throw Error();\n  return a.length;\n}';

  it('guards a line whose every candidate it rejects, whatever errors the file had before', async () => {
    const source =
      'declare const a: string | undefined;\nif (!a) {\n  throw Error();\n}\nconst wrong: string = a.length;';
    const file = await planned(source, { others: strict, change: { lines: [3, 5] } }, 'a.ts');
    expect(outcomes(file)).toEqual(['guarded', 'mutated']);
  });

  it('returns in place of a throw that the code after it counts on', async () => {
    const source = guard.replace('throw Error()', '{\n    throw Error();\n  }');
    const file = await planned(source, { others: strict, ...onLine(3) }, 'a.ts');
    expect(mutatedLines(file)).toEqual(['return undefined as never;']);
  });

  it('bypasses a function or an argument whose names would be left unused', async () => {
    const source =
      'export function f(title: string) {\n  alert(\n    title,\n  );\n}\ndeclare function alert(a: string): void;';
    const others = { 'tsconfig.json': tsconfig({ noUnusedParameters: true }) };
    expect(mutatedLines(await planned(source, { others, change: { lines: [1, 3] } }, 'a.ts'))).toEqual([
      'export function f(title: string) { if (Boolean(true)) return;',
      "Boolean(true) ? '' : title,",
    ]);
  });

  it('breaks a guard in a way that keeps the type that it narrows', async () => {
    const file = await planned(guard, { others: strict, ...onLine(2) }, 'a.ts');
    expect(mutatedLines(file)).toEqual(['if (!a || Boolean(true)) throw Error();']);
  });

  it('bypasses code that it would not let go, and only such code', async () => {
    const source = 'export function f(a: string, b: string) {\n  parseInt(a);\n  parseInt(b);\n  return b;\n}';
    const others = { 'tsconfig.json': tsconfig({ noUnusedParameters: true }) };
    const { mutants } = await planned(source, { others, perLine: 'all', change: { lines: [2, 3] } }, 'a.ts');
    expect(mutants.filter(({ operator }) => operator === 'bypass').map(({ replacement }) => replacement)).toEqual([
      'Boolean(false) && parseInt(a);',
    ]);
  });

  it('finds a stand-in of the right type for a result, a returned object and a required callback', async () => {
    const source = `declare const Row: (props: { onPick(): void }) => null;
      export async function f(save: () => Promise<{ id: number }>, pick: () => void): Promise<{ id: number } | null> {
        const row = await save();
        String([row.id, <Row
          onPick={pick}
        />]);
        return row;
      }`;
    const others = { 'tsconfig.json': tsconfig({ lib: ['es2015'], jsx: 'preserve' }) };
    expect(mutatedLines(await planned(source, { others, change: { lines: [3, 5, 7] } }, 'a.tsx'))).toEqual([
      'const row = Boolean(true) ? Object() : await save();',
      'onPick={() => {}}',
      'return null;',
    ]);
  });

  it('loses a value that its type requires, unless the code then reads into it', async () => {
    const source = `type Hive = { yard: { name: string } };
      export function copy(hive: Hive): Hive {
        return {
          yard: hive.yard,
        };
      }
      export function nameOf(hive: Hive): string {
        const yard = hive.yard;
        return yard.name.trim();
      }`;
    expect(mutatedLines(await planned(source, { others: strict, change: { lines: [4, 8] } }, 'a.ts'))).toEqual([
      'yard: Boolean(true) ? undefined as never : hive.yard,',
    ]);
  });

  it('bypasses a value in JSX whose name would be left unused', async () => {
    const source = `export function Total({ sum }: { sum: number }) {
      return <p>
        {sum}
      </p>;
    }`;
    const others = { 'tsconfig.json': tsconfig({ jsx: 'preserve', noUnusedParameters: true }) };
    expect(mutatedLines(await planned(source, { others, ...onLine(3) }, 'a.tsx'))).toEqual([
      '{Boolean(true) ? null : sum}',
    ]);
  });

  it('keeps a call that narrows a type for later lines, whatever its name', async () => {
    const source = `declare function need(a: unknown): asserts a;
      export function f(a?: string): number {
        need(a);
        return a.length;
      }`;
    expect(outcomes(await planned(source, { others: strict, ...onLine(3) }, 'a.ts'))).toEqual(['guarded']);
  });

  it('does not blame a method for the type that another mutant gives a field', async () => {
    const source = `declare function keep(box: { size: { n: number } }, open: boolean): boolean;
      export class Box {
        size = { n: 1 };
        put() { return keep(this, true); }
      }`;
    const lines = mutatedLines(await planned(source, { others: strict, perLine: 'all' }, 'a.ts'));
    const alone = mutatedLines(await planned(source, { others: strict, perLine: 'all', ...onLine(4) }, 'a.ts'));
    expect(lines.filter((line) => line.startsWith('put'))).toEqual(alone);
  });

  it('takes an old error for the same one in every copy of the file', async () => {
    const source = `export const total = 1;\n${'totl + 1;\n'.repeat(6)}`;
    expect(outcomes(await planned(source, { others: strict, ...onLine(1) }, 'a.ts'))).toEqual(['mutated']);
  });

  it('rejects every spread of a list that may be missing, and not only the first', async () => {
    const source = ['a', 'b', 'c'].map((name) => `export const ${name} = (n?: number[]): number[] => [...(n ?? [1])];`);
    const others = { 'tsconfig.json': tsconfig({ lib: ['es2015'] }) };
    const { mutants } = await planned(source.join('\n'), { others, perLine: 'all' }, 'a.ts');
    const fallbacks = mutants.filter(({ operator }) => operator === 'drop-fallback');
    expect(fallbacks.map(({ replacement }) => replacement)).toEqual(['[1]', '[1]', '[1]']);
  });

  it.each([
    ['tslib', { importHelpers: true, target: 'es2015' }, 'async (n: number): Promise<unknown> => [n * 2]'],
    ['the JSX runtime', { jsx: 'react-jsx', strict: false }, '(n: number): unknown => <p lang={n * 2} />'],
  ])('blames no mutant if %s is not installed', async (_, options, value) => {
    const others = { 'tsconfig.json': tsconfig({ lib: ['es2015'], ...options }) };
    const mutantsOfSecond = async (first: string): Promise<string[]> => {
      const source = `export const a = ${first};\nexport const b = ${value};`;
      const { mutants } = await planned(source, { others, perLine: 'all' }, 'a.tsx');
      return mutants.filter(({ location }) => location.start.line === 2).map(({ replacement }) => replacement);
    };
    const alone = await mutantsOfSecond('0');
    expect(alone).toContain('n / 2');
    expect(await mutantsOfSecond(value.replace('n * 2', 'n'))).toEqual(alone);
  });

  it('rejects a mutant that takes away an expected error', async () => {
    const source = `declare function show(text: string): void;
      export function f(count: number): void {
        // @ts-expect-error
        show(count * 2);
      }`;
    const lines = mutatedLines(await planned(source, { others: strict, ...onLine(4), perLine: 'all' }, 'a.ts'));
    expect(lines).toContain('show(count / 2);');
    expect(lines.filter((line) => !line.includes('show(') || line.includes("''"))).toEqual([]);
  });

  it('has no say without a tsconfig, or where the tsconfig is lax', async () => {
    for (const others of [{}, { 'tsconfig.json': tsconfig({ strict: undefined }) }] as Record<string, string>[]) {
      expect(mutatedLines(await planned(guard, { others, ...onLine(2) }, 'a.ts'))).toEqual([
        'if (false) throw Error();',
      ]);
    }
  });

  it('follows references to the tsconfig that lists the file, and takes the next candidate', async () => {
    const others = {
      'tsconfig.json':
        '{ "files": [], /* as in Vite */ "references": [{ "path": "./tsconfig.node.json" }, { "path": "./tsconfig.app.json" }] }',
      'tsconfig.node.json': tsconfig({}, { include: ['server'] }),
      'tsconfig.app.json': tsconfig({ noUnusedParameters: true }, { include: ['src'] }),
    };
    const source = 'export function f(g: (n: number) => void) {\n  g(5);\n}';
    const { files } = await planOf({ 'server/a.ts': source, 'src/a.ts': source }, { others, ...onLine(2) });
    expect(files.map(mutatedLines)).toEqual([[''], ['g(6);']]);
  });

  it('minds the files that import a changed type, through an index and an alias', async () => {
    const others = {
      'tsconfig.json': tsconfig({ paths: { '@/*': ['./src/*'] } }),
      'src/shop/index.ts': "export * from './order';",
      'src/page.ts': "import { order } from '@/shop';\nexport const shown = order().used;",
    };
    const source = 'export const order = () => ({\n  used: 1,\n  spare: 1,\n});';
    const file = await planned(source, { others, change: { lines: [2, 3] } }, 'src/shop/order.ts');
    expect(mutatedLines(file)).toEqual(['used: 2,', '']);
  });

  it.each([
    ['a default export', 'export default order;', "import made from './a';\nexport const shown = made().used;"],
    ['another name', 'export { order as made };', "import { made } from './a';\nexport const shown = made().used;"],
    [
      'a type made from it',
      'export type Order = ReturnType<typeof order>;',
      "import type { Order } from './a';\nexport type Used = Order['used'];",
    ],
  ])('follows a changed type through %s, past files that do not use it', async (_, exported, page) => {
    const bystanders = Array.from({ length: 50 }, (_, index) => [
      `b${index}.ts`,
      "import { other } from './a';\nother;",
    ]);
    const others = {
      ...strict,
      ...(exported.includes('default') ? {} : Object.fromEntries(bystanders)),
      'page.ts': page,
    };
    const source = `const order = () => ({\n  used: 1,\n  spare: 1,\n});\n${exported}\nexport const other = 1;`;
    expect(mutatedLines(await planned(source, { others, change: { lines: [2, 3] } }, 'a.ts'))).toEqual([
      'used: 2,',
      '',
    ]);
  });

  it('knows the types that the project declares for every file', async () => {
    const others = { ...strict, 'env.d.ts': 'declare function send(body: { a: number }): void;' };
    expect(mutatedLines(await planned('send({ a: 1 });', { others }, 'a.ts'))).toEqual(['send({ a: 2 });']);
  });

  it('finds arguments of one type, and an empty value of the right type', async () => {
    const source =
      'export function f(p: string, q: string, n: number, g: (...all: unknown[]) => string) {\n  g(p, q);\n  g(p, n);\n  const s = g();\n  g(s.length);\n}';
    const file = await planned(source, { others: strict, perLine: 'all', change: { lines: [2, 3, 4] } }, 'a.ts');
    expect(mutatedLines(file)).toEqual(expect.arrayContaining(['g(q, p);', "const s = '';"]));
    expect(mutatedLines(file).filter((line) => /g\(n, p\)|s = (0|\[\])/.test(line))).toEqual([]);
  });

  it('checks JavaScript only if the project does, and the scripts of components', async () => {
    const script = 'export const f = () => {\n  return Math.abs(1);\n};\nf().toFixed();';
    const losesValue = async (others: Record<string, string>, path: string, source = script): Promise<boolean> =>
      (await planned(source, { others, perLine: 'all', ...onLine(2) }, path)).mutants.some(
        ({ replacement }) => replacement === '',
      );
    expect(await losesValue({ 'tsconfig.json': tsconfig({ allowJs: true }) }, 'a.js')).toBe(true);
    expect(await losesValue({ 'tsconfig.json': tsconfig({ checkJs: true }) }, 'a.js')).toBe(false);
    expect(await losesValue(strict, 'A.vue', `<script lang="ts">${script}</script>`)).toBe(false);
  });

  it.each([true, false])(
    'checks many mutants at once, and agrees with the compiler on each (noUnusedLocals: %s)',
    async (noUnusedLocals) => {
      const source = `const find = (id: number) => { if (id < 0) return null; return { id }; };
      export function a(id: number): number { const found = find(id); if (!found) return 0; return found.id * 2; }
      const half = (n: number): number => n / 2;
      export const b = (n: number) => { return { used: half(n), spare: 1 }; };
      export function c(s?: string): string { const count: number = 'x'; return s ?? String(count); }
      [1].forEach((n) => { const m = n + 1; show(m); show(n); }, () => { show(2 * 3); });
      function stop(): never { throw Error(); }
      export class Box {
        private size = 1;
        grow(n?: number) { if (!n) { stop(); } show(n); this.size += n; return this.size; }
        twice() { show(this.grow(2)); const all = []; all.push(1); show(all[0]); }
      }
      export class Till {
        sum: number;
        open = true;
        note: string | null = null;
        constructor(start?: number) { if (start === undefined) throw Error(); this.sum = start; show(this.sum); }
        ring(n?: number) { if (n) { show(n); } this.open = false; }
      }
      export function d(s: string | number | null): number {
        if (s === null) { const zero = 0; return zero; }
        try { if (typeof s === 'string') { return s.length; } show(s); } catch { return 1; }
        for (const n of [1, 2]) { if (n > s) { show(n); continue; } show(s); }
        return s + late();
        function late() { return 2; }
      }
      export function e(): number {
        let last: number;
        [1].forEach((n) => { last = n; });
        const read = (): number => { show(1); return last; };
        return read();
      }
      const Row = (p: { n: number; note?: string; children: unknown }) => <p id="a">{p.n}{p.note}</p>;
      export function View({ item }: { item?: { n: number } }) {
        const label = item ? item.n.toFixed() : 'none';
        return <p id={label}>{item && <Row n={item.n} note={label}><p id="b">{label.length}</p></Row>}</p>;
      }`;
      const use = `import { b } from './a';
      b(1).used;
      declare global {
        function show(n: number): void;
        namespace JSX { interface Element {} interface ElementChildrenAttribute { children: {} } interface IntrinsicElements { p: { id?: string; children?: unknown } } }
      }`;
      const mutantsUnder = async (others: Record<string, string>) =>
        (await planned(source, { others, perLine: 'all' }, 'a.tsx')).mutants;
      const accepted = await mutantsUnder({
        'tsconfig.json': tsconfig({ noUnusedLocals, jsx: 'preserve' }),
        'use.ts': use,
      });

      const compilerOptions = {
        strict: true,
        noUnusedLocals,
        jsx: ts.JsxEmit.Preserve,
        lib: ['lib.es5.d.ts'],
        skipLibCheck: true,
      };
      const project = new Project({ useInMemoryFileSystem: true, compilerOptions });
      const user = project.createSourceFile('use.ts', use);
      const errorsWith = (text: string): number[] => {
        const file = project.createSourceFile('a.tsx', text, { overwrite: true });
        return [file, user]
          .flatMap((one) => project.getProgram().compilerObject.getSemanticDiagnostics(one.compilerNode))
          .map((error) => error.code);
      };
      const before = errorsWith(source);
      const unchecked = await mutantsUnder({});
      const compiling = unchecked.filter((mutant) => !hasNewProblem(before, errorsWith(applyEdit(source, mutant))));
      const editsOf = (mutants: typeof accepted) =>
        mutants.map(({ range, original, replacement }) => `${range} ${original} -> ${replacement}`).sort();
      expect(compiling.length).toBeLessThan(unchecked.length - 20);
      expect(editsOf(accepted).filter((edit) => editsOf(unchecked).includes(edit))).toEqual(editsOf(compiling));
    },
  );

  it.each(['', '{ "include": "src" }'])('has its say under the tsconfig %j', async (text) => {
    const source = 'declare function send(body: { a: number }): void;\nsend({ a: 1 });';
    const file = await planned(source, { others: { 'tsconfig.json': text }, ...onLine(2), perLine: 'all' }, 'a.ts');
    expect(mutatedLines(file)).toContain('send({ a: 2 });');
    expect(file.mutants.map(({ operator }) => operator)).not.toContain('drop-field');
  });

  it.each([
    [tsconfig({}, { extends: './gone.json' }), /gone\.json/],
    ['{ "compilerOptions": { "strict": true ', /'}' expected/],
  ])('warns of a tsconfig that it cannot read in full: %s', async (text, cause) => {
    const { warnings } = await planOf({ 'a.ts': 'alert(1);' }, { others: { 'tsconfig.json': text } });
    expect(warnings).toEqual([expect.stringMatching(/^tsconfig\.json cannot be read in full/)]);
    expect(warnings[0]).toMatch(cause);
  });
});

describe("the compiler's process", () => {
  function onStart(act) {
    const listener = ({ process: child }) => {
      const { spawn } = child;
      child.spawn = (options) => {
        const result = spawn.call(child, options);
        if (options.args.includes('--api')) act(child);
        return result;
      };
    };
    diagnostics.subscribe('child_process', listener);
    onTestFinished(() => void diagnostics.unsubscribe('child_process', listener));
  }
  const plan = () => planOf({ 'a.ts': 'export const double = (n: number) => n * 2;' }, { others: strict });

  it('ends with the planning', async () => {
    const ends = [];
    onStart((child) => ends.push(once(child, 'exit')));
    expect((await plan()).warnings).toEqual([]);
    expect(await Promise.all(ends)).toHaveLength(1);
  });

  it('may die: the line still gets its mutant, and a warning says why it is unchecked', async () => {
    onStart((child) => child.kill('SIGKILL'));
    const { warnings, files } = await plan();
    expect(warnings).toEqual([expect.stringMatching(/^TypeScript's compiler failed, so some mutants may not compile/)]);
    expect(files.map(mutatedLines)).toEqual([['export const double = (n: number) => n / 2;']]);
  });
});

describe('the settings of an older TypeScript', () => {
  const send = 'export declare function send(body: { a: number }): void;';
  const hidden = {
    'node_modules/post/package.json': '{ "name": "post", "exports": { ".": "./index.js" } }',
    'node_modules/post/send.d.ts': send,
  };
  // Only a compiler that has found `send` knows that its field cannot be dropped.
  const findsSend = async (options: object, specifier: string, files: Record<string, string>): Promise<boolean> => {
    const others = { ...files, 'tsconfig.json': tsconfig(options) };
    const source = `import { send } from '${specifier}';\nsend({\n  a: 1,\n});`;
    return mutatedLines(await planned(source, { others, ...onLine(3) }, 'src/a.ts'))[0] === 'a: 2,';
  };

  it.each([
    [{ baseUrl: 'src' }, 'lib/send', true],
    [{ baseUrl: 'src', paths: { '@/*': ['lib/*'] } }, '@/send', true],
    [{ baseUrl: 'src', paths: { '@/*': ['lib/*'] } }, 'lib/send', true],
    [{ baseUrl: 'src', paths: { '*': ['lib/*'] } }, 'send', true],
    [{}, 'lib/send', false],
    [{ module: 'esnext', moduleResolution: 'node' }, 'post/send', true],
    [{ module: 'commonjs' }, 'post/send', true],
    [{ module: 'commonjs', target: 'es5', baseUrl: '.', esModuleInterop: false }, 'post/send', true],
    [{ moduleResolution: 'bundler' }, 'post/send', false],
  ])('keep their meaning: %j, %s', async (options, specifier, isFound) => {
    expect(await findsSend(options, specifier, { ...hidden, 'src/lib/send.ts': send })).toBe(isFound);
  });

  it.each([
    ['5.9.3', true],
    ['6.0.2', false],
  ])('bring in all of @types only before version 6: %s', async (version, isFound) => {
    const files = {
      'node_modules/typescript/package.json': JSON.stringify({ version }),
      'node_modules/@types/mail/index.d.ts': `declare module 'letters' { ${send.replace('declare ', '')} }`,
    };
    expect(await findsSend({ types: undefined }, 'letters', files)).toBe(isFound);
  });
});

describe('ESLint', () => {
  // As much of the package as waylay uses, with one rule.
  const eslint = `exports.ESLint = class {
    async lintText(text) { return [{ messages: /if \\(false\\)/.test(text) ? [{ ruleId: 'no-constant-condition', severity: 2 }] : [] }]; }
  };`;
  const project = (build: string, next: string, more: Record<string, string> = {}) => ({
    others: {
      'package.json': JSON.stringify({ scripts: { build, lint: 'eslint .' } }),
      '.eslintrc.json': '{}',
      'node_modules/eslint/index.js': eslint,
      'node_modules/next/package.json': JSON.stringify({ version: next }),
      ...more,
    },
  });
  const source = 'function f(a) { if (a.shut) return; g(); }';

  it.each([
    ['next build', '15.1.0', {}, 'negate-condition'],
    ['npm run lint && vite build', '', {}, 'negate-condition'],
    ['next build', '16.0.0', {}, 'remove-guard'],
    ['next build --no-lint', '15.1.0', {}, 'remove-guard'],
    ['next build', '15.1.0', { 'next.config.js': 'x = { eslint: { ignoreDuringBuilds: true } }' }, 'remove-guard'],
    ['vite build', '', {}, 'remove-guard'],
  ])('has a say only if the build runs it: %s %s %j', async (build, next, more, operator) => {
    expect((await planned(source, project(build, next, more), 'src/a.js')).mutants).toMatchObject([{ operator }]);
  });

  it('is named in a warning if it cannot be loaded', async () => {
    const plan = await planOf(
      { 'src/a.js': source },
      project('eslint .', '', { 'node_modules/eslint/index.js': 'throw Error("no plugin")' }),
    );
    expect(plan).toMatchObject({
      warnings: [expect.stringContaining('no plugin')],
      files: [{ mutants: [{ operator: 'remove-guard' }] }],
    });
  });
});
