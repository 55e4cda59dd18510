// Which sources can be read, with true positions, and how the rest are refused.
import { expect, test } from 'vitest';
import { parseScripts, SOURCE_LIMITS, UnreadableSource } from '../../src/syntax/parse.js';

test.each([
  ['a.js', 'const view = <p />'],
  ['a.js', 'function f(n: number): ?string { return (n: any) }'],
  ['a.js', 'with (a) { var await = 010 }\nreturn'],
  ['a.cjs', 'if (done) return'],
  ['a.mjs', 'import a from "./a.json" assert { type: "json" }; await a'],
  ['A.TS', 'const n = <number>value'],
  ['a.cts', 'import a = require("a"); export = a'],
  ['a.ts', 'class A { constructor(@Inject() a: B) {} }'],
  ['a.ts', 'export @sealed class A { @seen accessor a = 1 }'],
  ['a.tsx', 'const f = <T,>(a: T) => <p>{a}</p>'],
  ['a.js', '\uFEFF#!/usr/bin/env node\nrun()'],
])('reads %s: %j', (path, source) => {
  expect(parseScripts(path, source).scripts.map(({ typescript }) => typescript)).toEqual([/ts/i.test(path)]);
});

test.each([
  ['a.ts', '\uFEFF// 🧾\r\n\r\nown()'],
  [
    'a.vue',
    '<template><template v-if="a > b"><script>no(</script></template></template>\n<script setup lang="ts" generic="T extends A<B>">\nown()</script>',
  ],
  ['a.vue', '<!-- <script>no(</script> -->\n<script src="./a.js"></script><script>\nown()\n</script>'],
  ['a.svelte', "<svelte:head><script>no(</script></svelte:head>{#if a < b}it's{/if}\n<script>\nown()</script>"],
])('gives positions in the whole of %s: %j', (path, source) => {
  const statements = parseScripts(path, source).scripts.flatMap(({ ast }) => ast.program.body);
  expect(statements.map(({ start, loc }) => [start, loc?.start.line])).toEqual([[source.indexOf('own'), 3]]);
});

test.each([
  ['a.js', 'let a\nlet b = ;', 'syntax error on line 2: Unexpected token'],
  ['a.vue', '<template />\n<script>\nlet b = ;</script>', 'syntax error on line 3'],
  ['a.js', ' '.repeat(SOURCE_LIMITS.characters + 1), `the limit is ${SOURCE_LIMITS.characters}`],
  ['a.js', `\nx = ${'1 + '.repeat(SOURCE_LIMITS.nesting)}1`, 'levels on line 2'],
  ['a.js', '['.repeat(100_000), `deeper than ${SOURCE_LIMITS.nesting} levels`],
])('refuses %s, case %#', (path, source, cause) => {
  expect(() => parseScripts(path, source)).toThrow(UnreadableSource);
  expect(() => parseScripts(path, source)).toThrow(cause);
});
