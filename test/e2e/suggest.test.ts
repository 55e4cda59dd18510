// `suggest` on an API and a command, from the run to the kills that brute force confirms.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bruteForce, git, makeProject, readOutput, waylay } from '../support/index.js';

const journeys = `import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { after, before, test } from 'node:test';
import { server } from './server.js';
const post = (path) => fetch('http://127.0.0.1:' + server.address().port + path, { method: 'POST' });
before(() => new Promise((resolve) => server.listen(0, resolve)));
after(() => server.close().closeAllConnections());
for (const total of [1, 2]) {
  test('quotes ' + total, async () => {
    const response = await post('/' + total);
    assert.equal(response.status, 200);
  });
}
test('orders', async () => {
  const response = await post('/900');
  assert.equal(response.status, 200);
});
test('prints a label', () => {
  const result = spawnSync(process.execPath, ['cli.js'], { encoding: 'utf8' });
  assert.equal(result.status, 0);
});
`;
const base = {
  '.gitignore': '.waylay\n',
  'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node --test a.test.js' } }),
  'server.js': `import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { fee, price } from './app.js';
export const server = createServer(({ url }, response) => {
  const total = Number(url.slice(1));
  response.end(JSON.stringify({ receipt: randomUUID() + ': costs ' + (price(total) + fee(total)) }));
});
`,
  'cli.js': "import { grams } from './app.js';\nconsole.log('Weighs', grams(3));\n",
  'a.test.js': journeys,
};
const app = `export const price = (total) => total + 495;
export const fee = (total) => total + 20;
export const grams = (items) => items + 100;
`;

test('two lines close three survivors, outside the table, and are written only into the file of the run', async () => {
  const project = makeProject({ 'app.js': app }, base);
  const ran = await waylay(project, ['run', '--base', 'main', '--workers', '1']);
  expect(ran.stdout, ran.output).toMatch(/npx waylay suggest.*3 survived/s);

  const { stdout, output } = await waylay(project, ['suggest']);
  expect(stdout, output).toMatch(/2 assertions close 3 of 3 survivors.*records what the app does today/s);
  expect(stdout).toContain(readOutput(project, 'suggestions.patch'));
  for (const report of ['summary.md', 'report.html']) expect(readOutput(project, report)).toContain('costs 2315');
  expect(git(project, 'status', '--short')).toBe('');

  expect((await waylay(project, ['suggest', '--write'])).output).toContain('Nothing has changed since these');
  const written = readFileSync(join(project, 'a.test.js'), 'utf8');
  expect(written).toBe(
    journeys
      .replace("('/900');\n", "$&  assert.ok((await response.json()).receipt.includes('costs 2315'));\n")
      .replace("'utf8' });\n", "$&  assert.ok(result.stdout.includes('Weighs 103'));\n"),
  );
  expect(readOutput(project, 'summary.md')).not.toContain('costs 2315');
  const report = JSON.parse(readOutput(project, 'mutation.json').replaceAll('"Survived"', '"Killed"'));
  expect(await bruteForce(project, 'node --test a.test.js', { report })).toEqual([]);

  const again = await waylay(project, ['suggest', '--write']);
  expect(again).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('a.test.js has changed since the last run'),
  });
  expect(readFileSync(join(project, 'a.test.js'), 'utf8')).toBe(written);
});
