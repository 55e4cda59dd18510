import { describe, expect, it } from 'vitest';
import { lastOutcome, outcomes } from './planning.js';

const pino = "import pino from 'pino';\n";

describe('a logger is known by its binding', () => {
  it.each([
    "import * as all from 'pino';\nconst out = all.default();",
    "const { pino: make } = require('pino');\nconst out = make().child({});",
    "import make = require('pino');\nconst out = make();",
    "const out = (await import('pino')).default();",
    `${pino}const tools = { sink: pino() };\nconst { sink: out } = tools;`,
    `${pino}function make() { return pino(); }\nconst out = make();`,
    `${pino}let out;\nout = pino();`,
    `${pino}const out = given ?? pino();`,
    `${pino}const out = given as pino.Logger;`,
    `${pino}const out: ReturnType<typeof pino> = given;`,
    `${pino}interface Tools { out?: pino.Logger }\nconst { out }: Tools = given;`,
    `${pino}class Base { sink = pino(); }\nclass Shop extends Base {}\nconst out = new Shop().sink;`,
  ])('%j', async (setUp) => {
    expect(await lastOutcome(`${setUp}\nout.info(total + 1);`)).toBe('logging/library');
  });
});

describe("the project's own modules are followed", () => {
  const wrapper = `${pino}export const out = pino();`;

  it.each<[string, Record<string, string>]>([
    ["import { out } from './sink.js';", { 'src/sink.ts': wrapper }],
    ["import out from './sink';", { 'src/sink/index.ts': `${pino}export default pino();` }],
    ["import { out } from './all';", { 'src/all.ts': "export * from './sink';", 'src/sink.ts': wrapper }],
    [
      "import { out } from './all';",
      {
        'src/all.ts': "export * from './user'; export * from './more';",
        'src/user.ts': "import { out } from './sink'; out.use();",
        'src/more.ts': "import { out } from './sink';\nexport { out };",
        'src/sink.ts': wrapper,
      },
    ],
    [
      "import { say as out } from './all';",
      { 'src/all.ts': "export { out as say } from './sink';", 'src/sink.ts': wrapper },
    ],
    ["const out = require('./sink');", { 'src/sink.js': "module.exports = require('pino')();" }],
    ["const { out } = require('./sink');", { 'src/sink.js': "exports.out = require('pino')();" }],
    [
      "import { out } from '#shared/sink';",
      { 'lib/sink.ts': wrapper, 'tsconfig.json': '// JSONC\n{"compilerOptions":{"paths":{"#shared/*":["./lib/*"]},}}' },
    ],
    ["import { out } from '$lib/sink';", { 'src/lib/sink.ts': wrapper }],
    [
      "import * as out from './sink';",
      {
        'src/sink.ts': `${pino}const sink = pino();\nexport function info(text) { if (quiet) return; sink.info(text); }`,
      },
    ],
  ])('%s', async (setUp, files) => {
    expect(await lastOutcome(`${setUp}\nout.info(total + 1);`, { files })).toBe('logging/library');
  });

  it('to a flag', async () => {
    const files = { 'src/mode.ts': "export const live = process.env.STAGE === 'live';" };
    expect(
      (await outcomes("import { live } from './mode';\nif (!live) {\n  seed();\n}", { files })).slice(1, 3),
    ).toEqual(['switches/environment', 'mutated']);
  });

  it('to a `logger` that writes business records', async () => {
    const files = { 'src/hours.ts': 'export const logger = { log(hours) { db.timesheets.insert(hours); } };' };
    expect(await lastOutcome("import { logger } from './hours';\nlogger.log(hours + 1);", { files })).toBe('mutated');
  });

  it.each(['export const = ;', "export * from './sample'; export * from './sink'; export { out } from './sink';"])(
    'and %j does no harm',
    async (sink) => {
      expect(
        await lastOutcome("import { out } from './sink';\nout.info(total + 1);", { files: { 'src/sink.ts': sink } }),
      ).toBe('mutated');
    },
  );
});

describe('a value that feeds arid code', () => {
  it.each([
    ['nothing else reads it', 'const size = a + 1;\nconsole.error(size);', 'logging/console'],
    [
      'it feeds it through another',
      'const size = a + 1;\nconst half = size / 2;\nconsole.error(half);',
      'logging/console',
    ],
    ['the app reads it too', 'const size = a + 1;\nconsole.error(size);\nsave(size);', 'mutated'],
    ['it is exported', 'export const size = a + 1;\nconsole.error(size);', 'mutated'],
    ['making it does something', 'const id = placeOrder(a + 1);\nconsole.error(id);', 'mutated'],
    ['nothing reads it', 'const size = a + 1;', 'mutated'],
    ['an effect in the log call reads it', 'const size = a + 1;\nconsole.error(queue.push(size));', 'mutated'],
  ])('%s', async (_, source, outcome) => {
    expect((await outcomes(source))[0]).toBe(outcome);
  });

  it("may be read by a component's template", async () => {
    const source =
      '<script setup>\nconst size = a + 1;\nconsole.error(size);\n</script>\n<template>{{ size }}</template>';
    expect((await outcomes(source, { path: 'src/A.vue' })).slice(1, 3)).toEqual(['mutated', 'logging/console']);
  });
});

it('ends on code that refers to itself, and on long chains of aliases', async () => {
  const aliases = Array.from({ length: 300 }, (_, index) => `const v${index + 1} = v${index} + 1;`).join('\n');
  expect(
    await lastOutcome(
      `${aliases}\nconst a = b, b = a;\nfunction f() { g(); }\nfunction g() { f(); }\nf(a.b(), v300 + 1);`,
    ),
  ).toBe('mutated');
});

it.each([
  ['<p :style="look" />', 'styling/styles'],
  ['<p :style="look">{{ look }}</p>', 'mutated'],
  ['<p :style="look" ref="look" />', 'mutated'],
  ['<p />', 'mutated'],
])("judges a component's variable by what its template does with it: %s", async (markup, outcome) => {
  const source = `<template>${markup}</template>\n<script setup>\nconst look = computed(() => size.value * 2);\n</script>`;
  expect((await outcomes(source, { path: 'src/Bar.vue' }))[2]).toBe(outcome);
});
