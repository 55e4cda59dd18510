// A mutant that only keeps the app from starting gives way to its line's next candidate.
import { expect, test } from 'vitest';
import { bruteForce, makeProject, readReport, waylay } from '../support/index.js';

test('the next candidate takes its place, and is kept for the next run', async () => {
  const app = (line) => `const rates = [2, 3];
${line}
if (!limits.most) throw new Error('No limit is set.');
export const price = (quantity) => quantity * rates[0];
`;
  const project = makeProject(
    { 'app.js': app('const limits = { most: rates.length >= 2 ? 5 * 4 : 0 };') },
    {
      'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }',
      'app.js': app('const limits = JSON.parse(process.env.LIMITS);'),
      'app.test.js':
        "import { test } from 'node:test';\nimport { price } from './app.js';\ntest('prices', () => { price(1); });",
    },
  );
  const [planned] = Object.values(
    JSON.parse((await waylay(project, ['list', '--base', 'main', '--json'])).stdout).files,
  )[0].mutants;
  for (const output of [/Mapping/, /Nothing has changed/]) {
    expect((await waylay(project, ['run', '--base', 'main'])).output).toMatch(output);
    expect(readReport(project).files[0].mutants).toMatchObject([
      { replaces: planned.id, verdict: { kind: 'survived' } },
    ]);
  }
  expect(await bruteForce(project, 'node --test')).toEqual([]);
});
