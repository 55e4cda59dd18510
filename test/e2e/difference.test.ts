// What `run` says that its survivors changed, and what `evidence` says that a change did.
import { expect, test } from 'vitest';
import { makeProject, readOutput, readReport, waylay, writeFiles } from '../support/index.js';

const base = {
  'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node --test a.test.js' } }),
  'server.js': `import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { order } from './app.js';
let orders = 0;
export const server = createServer(({ url }, response) => {
  const made = url === '/' ? {} : order(Number(url.slice(1)));
  response.end(JSON.stringify({ id: ++orders, receipt: \`\${randomUUID()} at \${new Date().toISOString()}: \${made.total}\` }));
});
`,
  'a.test.js': `import assert from 'node:assert';
import { after, before, test } from 'node:test';
import { server } from './server.js';
const post = (path) => fetch('http://127.0.0.1:' + server.address().port + path, { method: 'POST' });
before(() => new Promise((resolve) => server.listen(0, resolve)));
after(() => server.close().closeAllConnections());
test('takes an id', () => post('/'));
test('orders', async () => {
  assert.equal((await post('/900')).status, 200);
  await post('/1200');
});
`,
};
const app = (shipping = 'total + 495') => `export const order = (total) => ({
  total: ${shipping},
  weight: total * 2,
  isLarge: total >= 5000,
});
`;

test('each survivor says what could have been seen, or why nothing could', async () => {
  const project = makeProject({ 'app.js': app() }, { ...base, 'app.js': 'export const order = (total) => ({\n});\n' });
  const { status, stdout, output } = await waylay(project, ['run', '--base', 'main', '--workers', '1']);
  expect(status, output).toBe(0);
  const [total, weight, isLarge] = readReport(project).files[0].mutants.map(({ verdict }) => verdict);
  expect(total.difference).toMatchObject({
    step: { title: 'POST /900', place: { file: 'a.test.js', line: 9 } },
    where: 'response',
    path: ['body', 'receipt'],
    without: '"[varies] at [varies]: 1395"',
    with: '"[varies] at [varies]: 405"',
    fileHash: expect.stringMatching(/^[\w-]{43}$/),
  });
  expect(total.otherDifferences).toMatchObject([{ lines: [10] }]);
  expect([weight.nothingVisible, isLarge.why]).toEqual([true, 'never-differed']);
  expect(stdout).toMatch(
    /1395.*405.*after a.test.js:9.*no recorded text or data changed.*`total` was 900 and 1200, never 5000/s,
  );
});

test('a true refactor shows no difference, and a false one fails on what no journey asserts', async () => {
  const suite = `${base['a.test.js']}test('sees the same', () => post('/1200'));\n`;
  const project = makeProject({ 'app.js': app('495 + total') }, { ...base, 'a.test.js': suite, 'app.js': app() });
  const args = ['evidence', '--base', 'main', '--refactor', '--fail-on', 'changed', '--workers', '1'];
  expect(await waylay(project, args)).toMatchObject({ status: 0 });
  expect(readOutput(project, 'evidence.md')).toContain(
    'no difference between the base and the change in the recordings of 3 journeys',
  );

  writeFiles(project, { 'app.js': app('total > 1000 ? total : total + 495') });
  expect(await waylay(project, args)).toMatchObject({ status: 1, stdout: expect.stringContaining('on 1 difference') });
  expect(readOutput(project, 'evidence.md')).toMatch(
    /receipt in the response to POST \/1200 is .*1695.*with the change, .*1200.*a.test.js:10/,
  );
});
