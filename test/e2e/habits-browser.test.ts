// Playwright as people use it, and every realm of a browser.
import { expect, test } from 'vitest';
import { checkOut, expectedVerdicts, readReport, reportedVerdicts, waylay } from '../support/index.js';

const run = ['run', '--base', 'main', '--workers', '1'];

// playwright.test.ts runs the same habits on the oldest Playwright.
test('every habit is honoured on the newest Playwright', async () => {
  const project = checkOut('playwright-habits');
  expect((await waylay(project, run)).output).toMatch(/Using Playwright 1\.66\./);
  expect(reportedVerdicts(readReport(project))).toEqual(expectedVerdicts(project));
});

test('frames, pop-ups, workers and hard pages each get their verdict', async () => {
  const project = checkOut('traps-realms');
  await waylay(project, run);
  expect(reportedVerdicts(readReport(project))).toEqual(expectedVerdicts(project));
});
