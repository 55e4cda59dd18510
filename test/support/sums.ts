// The cheapest project that yields each common verdict: a few sums under `node:test`.
import type { Report } from '../../src/model/report.js';
import { makeProject } from './projects.js';

const app = `export const checked = (a, b) => a + b;
export const unchecked = (a, b) => a + b;
export const uncalled = (a, b) => a + b;
export const last = (a, b) => a + b;
export const say = (a) => console.log(a);
`;

export const verdictsOfSums = ['1 killed', '2 survived', '3 unreached', '4 killed', '5 suppressed'];

/** `onBreak` is code that the first journey runs when a mutant has spoilt its sum, with `fs` in scope. */
export function sums(onBreak = ''): string {
  const journeys = `import assert from 'node:assert';
import fs from 'node:fs';
import { test } from 'node:test';
import * as app from './app.js';
test('checks', async () => {
  const sum = app.checked(2, 3);
  if (sum !== 5) { ${onBreak} }
  assert.equal(sum, 5);
});
test('calls', () => void app.unchecked(2, 3));
test('ends', { skip: 'SKIP_LAST' in process.env }, () => assert.equal(app.last(2, 3), 5));
`;
  return makeProject({ 'app.js': app }, { 'app.test.js': journeys });
}

export function verdictsOf({ files }: Report): string[] {
  return files.flatMap(({ mutants }) =>
    mutants.map(({ location, verdict }) => `${location.start.line} ${verdict.kind}`),
  );
}
