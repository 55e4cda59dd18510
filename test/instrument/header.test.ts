// Where the header goes, and what it leaves as it was.
import { expect, test } from 'vitest';
import { instrument } from '../../src/instrument/instrument.js';
import { parseScripts } from '../../src/syntax/parse.js';
import { run } from './support/scripts.js';

const HEADER = 'log("header");';
const withHeader = (path: string, source: string): string => instrument({ path, source }, [], HEADER).code;
const lineOf = (code: string, text: string): number => code.slice(0, code.indexOf(text)).split('\n').length;

const OPENINGS = [
  '',
  '\n',
  '\uFEFF',
  '// About.\n',
  '// @ts-check\n',
  '/// <reference types="node" />\n',
  '/* Licence. */\n',
  '/**\n * @param {number} n\n */\n',
  '/** @type {1} */\nlet a\n',
  'let a // why\n/** @type {1} */\n',
  '/** @jsx h */ ',
  '#!/usr/bin/env node\n',
  '#!/usr/bin/env node\r\n// About.\r\n',
  '"use strict"\n',
  '// About.\n\n"use client"; // why\n"use strict"\n',
  'let a // why\n',
  'let t = `a\nb`\n',
  'if (0) a\nelse ;\n',
];

test.each(OPENINGS)('after %j it runs first, and later lines keep their numbers', (opening) => {
  const source = `${opening}log("first")\nlog("second")\n`;
  const code = withHeader('a.js', source);
  const directives = (text: string) =>
    parseScripts('a.ts', text).scripts[0]?.ast.program.directives.map(({ value }) => value.value);
  expect(run(code.replace(/^#!/, '//')).output).toEqual(["'header'", "'first'", "'second'"]);
  expect(lineOf(code, 'second')).toBe(lineOf(source, 'second'));
  expect(directives(code)).toEqual(directives(source));
  expect(code.startsWith('#!')).toBe(source.startsWith('#!'));
});

test.each(['', '// Only a comment.', '#!/usr/bin/env node', '/** Only JSDoc. */', '"use client"'])(
  'it runs in a file of %j',
  (source) => {
    expect(run(withHeader('a.js', source).replace(/^#!/, '//')).output).toEqual(["'header'"]);
  },
);

test('pragmas stay above it, and JSDoc stays on its function', () => {
  const code = withHeader('a.jsx', '/** @jsx h */\n/** @param {number} n */\nfunction f(n) {}');
  const comments = parseScripts('a.jsx', code).scripts[0]?.ast.program.body.map((node) =>
    node.leadingComments?.map(({ value }) => value),
  );
  expect(comments).toEqual([expect.arrayContaining(['* @jsx h ']), ['* @param {number} n ']]);
});

test('a first line of JavaScript that makes an error keeps its number', () => {
  expect(lineOf(withHeader('a.js', 'const here = () => new Error().stack\nhere()'), 'Error')).toBe(1);
});

test.each([
  ['a.vue', '<script setup lang="ts">\nown()\n</script>', { lang: 'ts' }],
  ['a.vue', '<script setup>\nown()\n</script>\n<script>\nexport default {}\n</script>', {}],
  ['a.svelte', '<script>\nown()\n</script>\n<p>text</p>', { context: 'module' }],
  ['a.svelte', '<script>\nown()\n</script><script module>\n</script>', { module: '' }],
])('in %s it runs when the module loads: %j', (path, source, attributes) => {
  const code = withHeader(path, source);
  const { scripts } = parseScripts(path, code);
  const holders = scripts.filter(({ ast }) =>
    code.slice(ast.program.start ?? 0, ast.program.end ?? 0).includes(HEADER),
  );
  expect(holders.map((script) => script.attributes)).toEqual([attributes]);
  expect(scripts).toHaveLength(2);
  expect(lineOf(code, 'own')).toBe(2);
});

test('a Vue component whose macro names a constant gets no second script', () => {
  const code = withHeader('a.vue', '<script setup>\nconst size = 1\ndefineProps({ n: { default: size } })\n</script>');
  expect(parseScripts('a.vue', code).scripts.map(({ attributes }) => attributes)).toEqual([{ setup: '' }]);
  expect(code).toContain(HEADER);
});
