// What is planned for the lines of each kind of markup, as people really write and save it.
import { expect, test } from 'vitest';
import { outline } from '../../src/mapping/stored/outline.js';
import { createClassifier } from '../../src/project/classify.js';
import { configSchema } from '../../src/project/config-schema.js';
import { mutantsOf } from '../operators/mutate.js';
import { mutatedLines, outcomes, planned, planOf } from '../plan/planned.js';
import { scratchFolder, writeFiles } from '../support/index.js';

const inline = (template: string) =>
  `import { Component } from '@angular/core';\n@Component({ template: ${template} })\nexport class A {}`;

/** In each, the second line has a condition on `isAdmin`. */
const samples = {
  'a.vue': '<template><i>é😀</i>\n<p v-if="isAdmin">Tools</p>\n</template>',
  'a.svelte': '<i>é😀</i><style lang="scss">$a: 1;</style>\n{#if isAdmin}<p>Tools</p>{/if}\n',
  'a.astro': '<i>é😀</i>\n{isAdmin && <p>Tools</p>}\n',
  'a.component.html': '<i>é😀 me@example.com</i>\n<p *ngIf="isAdmin">Tools</p>\n',
  'a.component.ts': inline('`@if (isAdmin) { <p>Tools</p> }`'),
};

test.each(Object.entries(samples))('%s gets one mutant, however it is saved', async (path, source) => {
  const saved = [source, `\uFEFF${source.replaceAll('\n', '\r\n')}`];
  const files = await Promise.all(saved.map((text) => planned(text, {}, path)));
  for (const file of files) expect(mutatedLines(file)).toEqual([source.split('\n')[1].replace('isAdmin', 'true')]);
  expect(files[1].mutants[0].id).toBe(files[0].mutants[0].id);
});

test.each(Object.entries(samples))('a change to the markup of %s makes the stored map stale', (path, source) => {
  expect(outline(path, source.replace('Tools', 'Tool')).load).not.toBe(outline(path, source).load);
});

test("a template leaves the ids of its script's mutants as they were", () => {
  const script = '<script setup>\nsave(n + 1)\n</script>';
  const ids = (source: string) => mutantsOf(source, 'a.vue').map(({ id }) => id);
  const all = ids(`<template><a @click="save(n + 1)" /></template>${script}`);
  expect(all).toEqual(expect.arrayContaining(ids(script)));
  expect(new Set(all).size).toBe(all.length);
});

test('styling, text, icons and ignored lines get no mutant, and a class that hides does', async () => {
  const lines = [
    '<template>',
    '<p class="row">Some words</p>',
    '<p :class="{ wide: n > 1 }" :style="{ width: n * 2 }" />',
    '<TrashIcon />',
    '<TrashIcon @click="remove" />',
    '<p :class="{ hidden: n > 1 }" />',
    '<!-- waylay-ignore: noise -->',
    '<p>{{ n + 1 }}</p>',
    '</template>',
  ];
  const found = outcomes(await planned(lines.join('\n'), {}, 'a.vue'));
  const kinds = found.map((kind) => (/^(arid|mutated)$/.test(kind) ? kind : '-'));
  expect(kinds).toEqual(['-', '-', 'arid', 'arid', 'mutated', 'mutated', '-', 'arid', '-']);
});

test.each([
  ['a.component.html', '<p [hidden]="valid">A name is required</p>'],
  ['a.component.html', '<p [class.hidden]="valid">A name is required</p>'],
  ['a.component.html', '<p [class.!hidden]="valid">A name is required</p>'],
  ['a.component.html', '<span [innerHTML]="note"></span>'],
  ['a.vue', '<template><p :hidden="valid">A name is required</p></template>'],
  ['a.svelte', '<p class:hidden={valid}>A name is required</p>'],
])('in %s, what hides or fills an element of words is no copy: %s', async (name, source) => {
  expect(outcomes(await planned(source, {}, name))).toEqual(['mutated']);
});

test('a control that holds only an icon is no icon', async () => {
  const source = '<template><Pager><PagerFirst>\n<ArrowIcon />\n</PagerFirst><Pages /></Pager></template>';
  const { mutants } = await planned(source, { perLine: 'all' }, 'a.vue');
  expect(mutants.map(({ description }) => description)).toContain('does not render <PagerFirst>');
});

test.each([
  ['a.vue', '<template><p v-if="rows" />\n<p v-else class="dim">No hives yet</p>\n</template>', ''],
  ['a.vue', '<template><Picker\nitem-title="name"\n/></template>', ''],
  ['a.svelte', '{#if rows}<Rows />\n{:else}None{/if}', '{/if}'],
  ['a.component.html', '@if (rows) { <app-rows />\n} @else { None }', '}'],
  ['a.svelte', '{#each rows as row}<Row />\n{:else}None{/each}', '{/each}'],
  ['a.component.html', '@for (row of rows; track row) { <app-row />\n} @empty { None }', '}'],
  ['a.svelte', '\n{#key hive.id}<b></b>{/key}', '{#key undefined}<b></b>{/key}'],
  ['a.svelte', '<Button\nsubmit\n/>', ''],
  [
    'a.component.html',
    '\n<ng-container *ngTemplateOutlet="tools" />',
    '<ng-container *ngTemplateOutlet="$any(undefined)" />',
  ],
])(
  'markup with no logic of its own gets a mutant if it decides what the page does: %s %j',
  async (path, source, broken) => {
    expect(mutatedLines(await planned(source, { change: { lines: [2] } }, path))).toEqual([broken]);
  },
);

test.each(['use:tooltip={help}', '{@attach tooltip(help)}'])('%s is only a hint', async (attribute) => {
  expect(outcomes(await planned(`<input\n${attribute} />`, { change: { lines: [2] } }, 'a.svelte'))).toEqual(['arid']);
});

test('the lines of a function that is given to a Svelte action get mutants', async () => {
  const source = '<form use:enhance={({ formData }) => {\nif (token) formData.append("token", token);\n}}></form>';
  const { mutants } = await planned(source, {}, 'a.svelte');
  expect(mutants.map(({ location }) => location.start.line)).toEqual([1, 2]);
});

test('a new string is quoted to suit both its attribute and the string that holds the template', async () => {
  const file = await planned(inline(`'<a [href]="url">a</a>'`), {}, 'a.ts');
  expect(mutatedLines(file)).toEqual([`@Component({ template: '<a [href]="\\'/\\'">a</a>' })`]);
});

test('markup that cannot be read is reported, unless the file has a script to go on with', async () => {
  const { files, skipped } = await planOf({
    'a.html': '<p>\n{{ a + }}</p>',
    'a.svelte': '<script>\nsave(n + 1)\n</script>{#if}',
    'b.vue': `<template>${'<b>'.repeat(5000)}</template>`,
  });
  expect(files.map(({ path, mutants }) => [path, mutants.length])).toEqual([['a.svelte', 1]]);
  expect(skipped.map(({ reason }) => reason)).toEqual([
    expect.stringMatching(/^its markup cannot be read: line 2/),
    expect.stringMatching(/^it nests deeper/),
  ]);
});

test('an HTML file is source only if it has inline code, or a component names it', async () => {
  const dir = scratchFolder('html');
  const files = {
    'page.html': '<script>go()</script>',
    'shell.html': '<!doctype html><script src="main.js"></script>',
    'cart.html': '<p>{{ total }}</p>',
    'mail.html': '<p>{{ name }}</p>',
  };
  writeFiles(dir, {
    ...files,
    'cart.ts': "import '@angular/core';\n@Component({ templateUrl: './cart.html' }) class A {}",
  });
  const { classify } = await createClassifier({ dir, repository: dir, config: configSchema.parse({}) });
  expect(Object.keys(files).filter((path) => classify(path).kind === 'app')).toEqual(['page.html', 'cart.html']);
});

test("a page's script that a server fills in, or that a policy pins, is left alone", () => {
  const page = '<script>let a = <%= a %></script>\n<script>go(1)</script>';
  expect(new Set(mutantsOf(page, 'a.html').map(({ location }) => location.start.line))).toEqual(new Set([2]));
  expect(mutantsOf(`<meta content="script-src 'sha256-abc'">${page}`, 'a.html')).toEqual([]);
});

test("Flow's casts, components and hooks are read", async () => {
  const lines = [
    '// @flow',
    "component Badge('day-count' as days: number) renders Text {",
    '  return <Text>{(days as any as number) * 10}</Text>',
    '}',
    'hook useLimit(n: T extends string ? 1 : 2) { return [n > 1] as const }',
  ];
  const { mutants } = await planned(lines.join('\n'));
  expect(mutants.map(({ replacement }) => replacement)).toEqual(
    expect.arrayContaining(['(days as any as number) / 10', 'n >= 1']),
  );
});

test.each([
  ['mode()', 1],
  ['shape.kind', 0],
])('an Angular case of %s gets %i mutants, since one that narrows a type must stay', async (subject, count) => {
  const source = `@switch (${subject}) {\n@case ('round') {\n<p>{{ shape.radius }}</p> } }`;
  expect((await planned(source, { change: { lines: [2] } }, 'a.component.html')).mutants).toHaveLength(count);
});
