import { expect, test } from 'vitest';
import { makeProject, readOutput, readReport, waylay, writeFiles } from '../support/index.js';

const line = (method: string, path: string, times: number) =>
  `203.0.113.9 - - [10/Oct/2025:13:55:36 +0000] "${method} ${path} HTTP/1.1" 200 5\n`.repeat(times);

/** One journey calls both endpoints, and checks neither value. The busy one is last in its file. */
const project = makeProject(
  { 'app.js': 'export const archive = () => 2 + 3;\nexport const orders = () => 4 + 5;\n' },
  {
    'package.json': '{ "type": "module", "scripts": { "test": "node --test app.test.js" } }',
    'waylay.config.json': '{ "traffic": "logs/*.log", "exclude": "server.js" }',
    'logs/access.log':
      line('GET', '/archive', 10) + line('POST', '/orders/12?card=hush', 70) + line('GET', '/refunds', 20),
    'server.js': `import { createServer } from 'node:http';
import * as app from './app.js';
export const server = createServer(({ url }, response) => response.end(String(app[url.split('/')[1]]())));
`,
    'app.test.js': `import assert from 'node:assert';
import { once } from 'node:events';
import { after, before, test } from 'node:test';
import { server } from './server.js';
before(() => once(server.listen(0), 'listening'));
after(() => server.close());
const call = (path, method) => fetch('http://localhost:' + server.address().port + path, { method });
test('answers', async () => {
  assert.ok((await call('/archive', 'GET')).ok);
  assert.ok((await call('/orders/7', 'POST')).ok);
});
`,
  },
);

test('a run puts the survivor on the busier endpoint first, and the graph then shows both', async () => {
  const { stdout } = await waylay(project, ['run']);
  expect(stdout).toMatch(/app\.js:2[\s\S]*\/orders\/\*.*70%[\s\S]*app\.js:1[\s\S]*\/archive.*10%/);
  expect(readReport(project).files[0]?.mutants[1]?.traffic).toMatchObject({ screens: ['/orders/*'], views: 70 });

  const drifted = await waylay(project, ['graph', '--max-drift', '19.9%']);
  expect(drifted).toMatchObject({ status: 1, stdout: expect.stringContaining('Drift 20%: 20 of 100 requests') });
  const graph = JSON.parse(readOutput(project, 'graph.json'));
  const journeys = readReport(project).journeys.map(({ id }) => id);
  expect(graph.screens).toMatchObject([
    { id: '/orders/*', journeys, share: 0.7 },
    { id: '/refunds', journeys: [], share: 0.2 },
    { id: '/archive', journeys, share: 0.1 },
  ]);
  expect(graph.transitions).toEqual([{ from: '/archive', to: '/orders/*', journeys }]);
  expect(graph.survivors).toMatchObject([
    { line: 2, screens: ['/orders/*'] },
    { line: 1, screens: ['/archive'] },
  ]);
  expect(['graph.json', 'graph.html', 'graph.log'].map((name) => readOutput(project, name)).join()).not.toMatch(
    /hush|203\.0\./,
  );
});

test('readiness uses an audit only while it is current', async () => {
  expect((await waylay(project, ['audit'])).stdout).toMatch(/Weighted by traffic.*\n.*1 of 1 journey/);
  const { status, stdout } = await waylay(project, ['doctor', '--readiness']);
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /passed +One command[\s\S]*failed +Journeys cover the traffic\n +80%[\s\S]*passed +The same commit/,
  );
  expect(stdout).toMatch(/passed +Every journey asserts[\s\S]*not measured +CI enforces/);

  writeFiles(project, { 'more.js': 'export const more = 1;\n' });
  const stale = await waylay(project, ['doctor', '--readiness', '--no-suite']);
  expect(stale.stdout).toMatch(/not measured +Every journey asserts\n +The project has changed/);
  expect(stale.stdout).toContain('0 of 13 points hold');
});

test.each([
  [['--max-drift', '0.5'], 'with its sign'],
  [['--traffic', 'missing.log'], 'There is no traffic file at missing.log'],
])('graph %j is refused before anything runs', async (flags, cause) => {
  expect(await waylay(project, ['graph', ...flags])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
});
