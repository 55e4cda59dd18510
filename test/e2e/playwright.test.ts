// Playwright as people use it, in its oldest version. The shop runs on the newest, and habits-browser.test.ts tries
// every line on both.
import { expect, test } from 'vitest';
import {
  checkOut,
  expectedVerdicts,
  narrowTo,
  readReport,
  reportedVerdicts,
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
