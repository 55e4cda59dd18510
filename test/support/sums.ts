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

/**
 * `onBreak` is code that a journey runs when a mutant has spoilt its sum, with `fs` in scope. Every journey has it,
 * since measured times decide which mutant is tried first.
 */
export function sums(onBreak = ''): string {
  const journeys = `import assert from 'node:assert';
import fs from 'node:fs';
import { test } from 'node:test';
import * as app from './app.js';
async function sumBy(add) {
  const sum = add(2, 3);
  if (sum !== 5) { ${onBreak} }
  return sum;
}
test('checks', async () => assert.equal(await sumBy(app.checked), 5));
test('calls', async () => void (await sumBy(app.unchecked)));
test('ends', { skip: 'SKIP_LAST' in process.env }, async () => assert.equal(await sumBy(app.last), 5));
`;
  return makeProject({ 'app.js': app }, { 'app.test.js': journeys });
}

export function verdictsOf({ files }: Report): string[] {
  return files.flatMap(({ mutants }) =>
    mutants.map(({ location, verdict }) => `${location.start.line} ${verdict.kind}`),
  );
}
