import { expect, it } from 'vitest';
import { createClassifier } from '../../src/project/classify.js';
import { checkConfig } from '../../src/project/config.js';
import type { UserConfig } from '../../src/project/config-schema.js';
import { createFolder } from './repository.js';

const code = 'export const one = 1;\n';

async function kindOf(path: string, files: Record<string, string> = {}, config: UserConfig = {}): Promise<string> {
  const { dir } = createFolder({ 'src/main.ts': code, [path]: code, ...files });
  const { classify } = await createClassifier({ dir, repository: dir, config: checkConfig(config, 'the test') });
  return classify(path).kind;
}

const byName = {
  app: `server.js src/config.ts src/app/app.config.ts auth.config.ts src/db.config.ts app/test/page.tsx src/routes/test.ts
    src/routes/test/+page.svelte pages/api/e2e/index.ts app/routes/ab.test.tsx src/fixtures.ts src/fixtures/table.ts
    src/tests/tests.controller.ts src/contest.ts src/ab_test.ts src/latest.js public/scripts/App.js app/.server/db.ts src/App.vue src/OLD.JS`,
  journey: `e2e/cart.ts tests/pages/cart.ts test/support.js src/cart.test.ts src/cart.spec.jsx src/a/__tests__/b.ts
    __mocks__/fs.js src/testing/db.ts src/mocks/db.ts src/setupTests.ts cypress/support/e2e.js fixtures/users.js
    src/cart.e2e-spec.ts global-setup.ts`,
  tooling: `vite.config.ts playwright.ci.config.ts web/next.config.mjs webpack.prod.js .eslintrc.cjs .storybook/main.ts
    src/Button.stories.tsx gulpfile.js waylay.config.ts some-tool.config.js .waylay/cache/a.js vitest.setup.ts`,
  'not-source': 'src/env.d.ts src/a.d.mts src/a.css package.json',
  excluded: 'node_modules/a/index.js',
};

it.each(Object.entries(byName).flatMap(([kind, paths]) => paths.split(/\s+/).map((path) => [path, kind])))(
  '%s is %s',
  async (path, kind) => {
    expect(await kindOf(path)).toBe(kind);
  },
);

it.each([
  ["import type { Page } from '@playwright/test';", 'journey'],
  ["import {\n  http,\n} from 'msw';", 'journey'],
  ["\uFEFFconst { test } = require('node:test');", 'journey'],
  ["describe('cart', () => {});", 'journey'],
  ["export class Cart { pay() { return this.page.locator('#pay').click(); } }", 'journey'],
  ["import { chromium } from 'playwright';\nexport const scrape = (page) => page.getByRole('row');", 'app'],
  ["export const sample = `\nimport { test } from 'vitest';\n`;", 'app'],
  ["/*\nimport { test } from 'vitest';\n*/", 'app'],
  ["import tape from 'tape-measure';", 'app'],
])('a file that holds %j is %s', async (source, kind) => {
  expect(await kindOf('src/cart.ts', { 'src/cart.ts': source })).toBe(kind);
});

it.each([
  ["testDir: './flows'", 'flows/steps/pay.ts', 'journey'],
  ["testDir: path.join(__dirname, 'qa', 'flows')", 'qa/flows/pay.ts', 'journey'],
  ["globalSetup: require.resolve('./src/seed')", 'src/seed.ts', 'journey'],
  ["testDir: './src'", 'src/pay.ts', 'app'],
  ["testDir: '.'", 'pay.ts', 'app'],
  ["\n// testDir: './flows'\n", 'flows/pay.ts', 'app'],
])('with %j in the runner config, %s is %s', async (setting, path, kind) => {
  expect(await kindOf(path, { 'playwright.config.ts': `export default { ${setting} };` })).toBe(kind);
});

it('follows the config', async () => {
  expect(await kindOf('src/old/a.ts', {}, { exclude: './src/old/' })).toBe('excluded');
  expect(await kindOf('app/[id]/a.ts', {}, { exclude: 'app/[id]' })).toBe('excluded');
  expect(await kindOf('src/a.ts', {}, { exclude: ['src/**', '!src/a.ts'] })).toBe('app');
  expect(await kindOf('checks/a.js', {}, { suites: [{ runner: 'command', journeys: 'checks/*.js' }] })).toBe('journey');
  expect(
    await kindOf(
      'qa/flows/a.js',
      { 'qa/run.js': "export default { testDir: 'flows' }" },
      { args: ['-c', 'qa/run.js'] },
    ),
  ).toBe('journey');
});

it.each([
  'src\\old',
  'src\\old\\**',
  '.\\src\\**\\*.ts',
  'src\\\\old\\\\',
  '/src/old',
  '/src/**/*.ts',
  '\\src\\old\\*',
])('reads the glob %s as its author meant it', async (exclude) => {
  expect(await kindOf('src/old/a.ts', {}, { exclude })).toBe('excluded');
  expect(await kindOf('web/src/old/a.ts', {}, { exclude })).toBe('app');
  expect(await kindOf('src/old/a.ts', {}, { exclude: ['src', `!${exclude}`] })).toBe('app');
});

it('still takes a backslash for an escape', async () => {
  const exclude = 'app/\\[id\\]/*.ts';
  expect([await kindOf('app/[id]/a.ts', {}, { exclude }), await kindOf('app/i/a.ts', {}, { exclude })]).toEqual([
    'excluded',
    'app',
  ]);
});
