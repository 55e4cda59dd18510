// Playwright as people use it, and every realm of a browser.
import { expect, test } from 'vitest';
import {
  checkOut,
  expectedVerdicts,
  readReport,
  reportedVerdicts,
  useOldestPlaywright,
  waylay,
} from '../support/index.js';

const run = ['run', '--base', 'main', '--workers', '1'];

test.each([
  ['oldest', /Using Playwright 1\.45\./],
  ['newest', /Using Playwright 1\.66\.\d+\./],
])('every habit is honoured on the %s Playwright', async (edition, version) => {
  const project = checkOut('playwright-habits');
  if (edition === 'oldest') useOldestPlaywright(project);
  expect((await waylay(project, run)).output).toMatch(version);
  expect(reportedVerdicts(readReport(project))).toEqual(expectedVerdicts(project));
});

test('frames, pop-ups, workers and hard pages each get their verdict', async () => {
  const project = checkOut('traps-realms');
  await waylay(project, run);
  expect(reportedVerdicts(readReport(project))).toEqual(expectedVerdicts(project));
});
