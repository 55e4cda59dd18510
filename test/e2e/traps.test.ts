// Each changed line of these fixtures says which verdict brute force gives it.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  bruteForce,
  checkOut,
  coldSuites,
  expectedVerdicts,
  readReport,
  reportedVerdicts,
  scratchFolder,
  waylay,
} from '../support/index.js';

const run = ['run', '--base', 'main', '--workers', '2'];

test('lines that run once, run elsewhere, fight back or leave state behind, on two slots', async () => {
  const project = checkOut('traps-state');
  expect((await waylay(project, run)).output).toContain('Using 2 slots');
  expect(reportedVerdicts(readReport(project))).toEqual(expectedVerdicts(project));
});

test('rows that a mutant leaves in a database are reset', async () => {
  const project = checkOut('database');
  const options = { env: { DATABASE_FILE: join(scratchFolder('database'), 'app.db') } };
  expect((await waylay(project, run, options)).output).toContain('Using one slot');
  expect(reportedVerdicts(readReport(project))).toEqual(expectedVerdicts(project));
  expect(await bruteForce(project, coldSuites.database, options)).toEqual([]);
});
