// Playwright as people use it, in its oldest version. habits-browser.test.ts tries every line on the newest.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  checkOut,
  expectedVerdicts,
  longTest,
  narrowTo,
  readReport,
  reportedVerdicts,
  smallApp,
  sum,
  useOldestPlaywright,
  waylay,
} from '../support/index.js';

async function expectVerdictsAt(project: string, places: string[]) {
  const expected = expectedVerdicts(project);
  narrowTo(project, places);
  const { output } = await waylay(project, ['run', '--base', 'HEAD', '--workers', '1']);
  const report = readReport(project);
  expect(reportedVerdicts(report), output).toEqual(Object.fromEntries(places.map((place) => [place, expected[place]])));
  expect(report.journeys.filter(({ standing }) => !['sound', 'skipped', 'flaky'].includes(standing))).toEqual([]);
  return output;
}

test('on the oldest Playwright, every habit runs, and mutants of server and page are killed', async () => {
  const project = checkOut('playwright-habits');
  useOldestPlaywright(project);
  const output = await expectVerdictsAt(project, ['api/prices.js:8', 'api/prices.js:61', 'web/main.ts:9']);
  expect(output).toContain('Using Playwright 1.45.');
});

longTest("the variables that the test script works out reach Playwright's journeys and its server", async () => {
  const script = 'SIDE=$(echo north) node --env-file=test.env node_modules/.bin/playwright test';
  const project = smallApp({
    port: 4476,
    app: sum('total'),
    journeys: `test('adds', async ({ request }) => {
  expect([process.env.SIDE, process.env.SHOP]).toEqual(['north', 'corner']);
  expect(await call(request, 'where')).toBe('north corner 5');
});`,
    files: {
      'package.json': JSON.stringify({ type: 'module', scripts: { test: script } }),
      'test.env': 'SHOP=corner\n',
      'server.js': `import { createServer } from 'node:http';
import { total } from './app.js';
createServer((_, response) => response.end(JSON.stringify([process.env.SIDE, process.env.SHOP, total()].join(' ')))).listen(4476);
`,
    },
  });
  await waylay(project, ['run', '--base', 'main']);
  expect(reportedVerdicts(readReport(project))).toEqual({ 'app.js:1': 'killed' });

  rmSync(join(project, 'test.env'));
  const { status, output } = await waylay(project, ['run', '--base', 'main']);
  expect({ status, output }).toEqual({ status: 2, output: expect.stringContaining('test.env: not found') });
});
