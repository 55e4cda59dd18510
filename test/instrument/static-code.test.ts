// Code that is read without being run gets no switch, and its near misses do.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { instrument } from '../../src/instrument/instrument.js';
import { canSwitch } from '../../src/instrument/placement.js';
import { parseSource } from '../../src/syntax/parse.js';
import { scratchFolder, writeFiles } from '../support/index.js';
import { marked, sitesOf } from './support/mutants.js';

const setup = (code: string) => `<script setup>\n${code}\n</script>`;
const svelte = (code: string) => `<script>\n${code}\n</script>`;

/** In each program the first edit is refused, and the second is placed. */
const CASES: [path: string, program: string][] = [
  ['a.ts', 'interface A { on: «true→false» }; const a = { on: «true→false» }'],
  ['a.ts', 'enum E { A = «1→2» }; namespace N { export const a = «1→2» }'],
  ['a.ts', 'const a = f<«1→2»>(«1→2»)'],
  ['a.js', 'const { «"a-b"→""»: x = «1→2» } = o'],
  ['a.js', 'const f = «() => 1→null», g = () => «1→2»'],
  ['a.js', 'f(«async →»() => «1→2»)'],
  ['a.js', 'function f() { «"use server"→""»; g(«"use server"→""») }'],
  ['a.js', 'class B extends A { constructor() { «super(1);→» «f();→» } }'],
  ['a.js', '«if (a) { var b = 1 }→»; «if (a) { let c = 1 }→»'],
  ['a.js', 'import(«"./a"→""»).then(«f→g»)'],
  ['a.js', 'require("./" + «a→b»)(«1→2»)'],
  ['a.js', 'import.meta.glob("./*", { eager: «true→false» }); glob("./*", { eager: «true→false» })'],
  [
    'a.ts',
    'import { NgModule } from "@angular/core"; @NgModule({ imports: [«A→B»], providers: [start(() => { go(«1→2»); })] }) class M {}',
  ],
  ['a.ts', 'import { input } from "@angular/core"; class A { a = input(0, { alias: «"b"→""» }); c = input(«1→2») }'],
  ['a.js', 'new URL(«"./a.png"→""», import.meta.url); new URL(«"/a"→""», base)'],
  ['a.js', 'new Worker(url, { «type: "module"→» }); new Job(url, { «type: "module"→» })'],
  ['a.js', 'new Worker(«"./a.js"→""»); new Worker("mail", (job) => send(«job→0»))'],
  ['a.js', 'if (process.env.NEXT_RUNTIME «===→!==» "nodejs") import("./server"); f(process.env.PORT «||→&&» 80)'],
  ['a.js', 'if (process.env.NEXT_RUNTIME === «"nodejs"→""» && mode === «"a"→""») import("./server")'],
  ['a.js', '«if (import.meta.env.SSR) →»import("./server"); «if (ready) →»import("./server")'],
  ['a.js', 'if («import.meta.env.SSR→true» && «ready→true») import("./server")'],
  ['a.js', 'const db = typeof window «===→!==» "undefined" ? require("pg") : «null→0»'],
  ['a.js', 'function f() { "worklet"; return «1→2» }; function g() { return «1→2» }'],
  ['a.jsx', '<div><style jsx>{`p { top: «0→1» }`}</style>{«0→1»}</div>'],
  ['a.js', 'import { t } from "@lingui/core/macro"; t({ «id: "a"→» }); u({ «id: "a"→» })'],
  [
    'a.ts',
    'import { Component } from "@angular/core"; @Component({ standalone: «true→false» }) class A { @Max(«1→2») a }',
  ],
  ['app/shop/page.tsx', 'export const revalidate = «60→61»; export const size = «60→61»'],
  ['app/layout.tsx', 'export const metadata = { «title: "Shop"→» }; const other = { «title: "Shop"→» }'],
  ['src/middleware.ts', 'export const config = { matcher: [«"/a"→""»] }; export const middleware = () => «1→2»'],
  [
    'a.js',
    'import { Inter as F } from "next/font/google"; const f = F({ preload: «true→false» }), g = G(«true→false»)',
  ],
  ['a.js', 'import lazily from "next/dynamic"; lazily(() => import("./a"), { ssr: «false→true» }); f(«false→true»)'],
  [
    'a.js',
    'import { createFileRoute } from "@tanstack/react-router"; createFileRoute(«"/a"→""»)({ loader: () => «1→2» })',
  ],
  ['a.vue', setup('const open = defineModel("open", { default: «a→b» }), shut = ref(«false→true»)')],
  ['a.vue', setup('«defineExpose({ a })→»; «expose({ a })→»')],
  ['a.vue', setup('const size = «1→2», step = «1→2»; defineProps({ n: { default: size } })')],
  ['a.vue', setup('const { n = «a→b» } = defineProps(["n"]), { m = «1→2» } = o')],
  [
    'a.ts',
    "import { Component } from '@angular/core'; const A = [«B→»], C = [A]; @Component({ imports: [C] }) class D { n = «1→2» }",
  ],
  ['shared.ts', 'export const SHARED = [«CommonModule, →»Price], n = «1→2»'],
  ['a.svelte', svelte('let n = «$state(0)→0», m = $derived(n «+→-» 1)')],
  ['a.svelte', svelte('$: twice = «n * m→n»; const add = () => { n «+=→-=» 1 }')],
  ['a.svelte', `<p>«1→2»</p>${svelte('f(«1→2»)')}`],
];

test.each(CASES)('%s: %s', (path, program) => {
  const { source, edits } = marked(program);
  const parsed = parseSource(path, source);
  expect(edits.map((edit) => canSwitch(parsed, edit))).toEqual([false, true]);
  const { code, unplaced } = instrument({ path, source }, sitesOf(edits), ';');
  expect(unplaced).toEqual([{ site: 0, reason: expect.stringMatching(/\w+ \w+/) }]);
  expect(() => parseSource(path, code)).not.toThrow();
});

test('a `config` that no framework reads is switched', () => {
  const { source, edits } = marked('export const config = { retries: «3→4» }');
  expect(instrument({ path: 'src/config.ts', source }, sitesOf(edits), ';').unplaced).toEqual([]);
});

test('Node still finds the named exports of a CommonJS file', () => {
  const folder = scratchFolder('exports');
  const programs = {
    'literal.cjs': 'const a = 1, c = 3\nmodule.exports = { «a,→» b: «true→false», c: «c→0», d: «4→5» }',
    'assigned.cjs':
      '«exports.a = 1→»\nexports.b = «1→2»\nObject.defineProperty(exports, "c", { enumerable: «true→false», value: 1 })',
    'passed-on.cjs': 'module.exports = «require("./assigned.cjs")→{}»',
  };
  for (const [path, program] of Object.entries(programs)) {
    const { source, edits } = marked(program);
    writeFiles(folder, { [`plain/${path}`]: source, [path]: instrument({ path, source }, sitesOf(edits), ';').code });
  }
  const names = (prefix: string): string[][] => {
    const imports = Object.keys(programs).map((path) => `Object.keys(await import('./${prefix}${path}'))`);
    const script = `console.log(JSON.stringify([${imports}]))`;
    return JSON.parse(
      execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: folder, encoding: 'utf8' }),
    );
  };
  const plain = names('plain/');
  expect(plain).toEqual(Array(3).fill(expect.arrayContaining(['a', 'b', 'c'])));
  expect(names('')).toEqual(plain);
});

test('a default export gets no brackets, which Vue would cut in half', () => {
  const { source, edits } = marked('export default { «name: "Cart"→» }');
  const { code } = instrument({ path: 'a.js', source }, sitesOf(edits), ';');
  expect(code).toMatch(/export default\s+[^(\s]/);
  expect(() => parseSource('a.js', code)).not.toThrow();
});
