// The order in which a run with a budget tries its mutants.
import { expect, test } from 'vitest';
import { makeProject, readOutput, readReport, waylay } from '../support/index.js';
import { verdictsOf } from '../support/sums.js';

const project = makeProject(
  {
    'app.js': `export const slow = (a, b) => a + b;
export const quick = (a, b) => a + b;
export function guarded(user) { if (!user.admin) throw new Error('no'); }
`,
  },
  {
    'app.test.js': `import { test } from 'node:test';
import * as app from './app.js';
test('quick', () => void (app.quick(2, 3), app.slow(2, 3), app.guarded({ admin: true })));
test('slow', () => new Promise((done) => setTimeout(done, 20, app.slow(2, 3), app.guarded({ admin: true }))));
`,
  },
);

test('the most telling come first, and then the cheapest', async () => {
  await waylay(project, ['run', '--budget', '10m', '--workers', '1']);
  const log = readOutput(project, 'waylay.log');
  const mutants = readReport(project).files.flatMap((file) => file.mutants);
  const tried = mutants.sort((a, b) => log.indexOf(a.id) - log.indexOf(b.id));
  expect(tried.map(({ location }) => location.start.line)).toEqual([3, 2, 1]);
});

test('what there was no time for is listed', async () => {
  const { status, stdout } = await waylay(project, ['run', '--budget', '1ms', '--no-cache', '--fail-on', 'not-run']);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/Not run \(3\)\n.*budget ended.*\n.*app\.js:1/)]);
  expect(verdictsOf(readReport(project))).toEqual(['1 not-run', '2 not-run', '3 not-run']);
});
