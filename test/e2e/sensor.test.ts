// waylay must prove that the journeys drive this run's twin, and refuse to score a run in which they do not.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readReport, reportedVerdicts, scratchFolder, smallApp, sum, waylay } from '../support/index.js';

const port = 4361;
const run = ['run', '--base', 'main'];
const app = sum('total');
const journeys = "test('adds', async ({ request }) => expect(await call(request, 'total')).toBe(5));";

/** The user's own server, which always gives the right answer. */
async function usersServer(at: number) {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url ?? '');
    response.end('5');
  });
  await once(server.listen(at), 'listening');
  onTestFinished(() => void server.close());
  return { asked, server };
}

async function expectUntrusted(project: string, cause: RegExp) {
  const { status, output } = await waylay(project, run);
  expect(output).toMatch(cause);
  expect(output).not.toMatch(/Score \d/);
  expect(status).toBe(3);
  expect(readReport(project).outcome.kind).toBe('untrusted');
  expect(Object.values(reportedVerdicts(readReport(project)))).toEqual(['not-run']);
}

test("with the user's dev server on the port, the twin takes another and leaves that server alone", async () => {
  const { asked, server } = await usersServer(port);
  const project = smallApp({ port, app, journeys });
  expect(await waylay(project, run)).toMatchObject({ status: 0 });
  expect(reportedVerdicts(readReport(project))).toEqual({ 'app.js:1': 'killed' });
  expect({ asked, listening: server.listening }).toEqual({ asked: [], listening: true });
});

test('a base URL that leads to some other server is refused', async () => {
  await usersServer(port + 1);
  const config = `use: { baseURL: 'http://127.0.0.1:${port + 1}' }`;
  await expectUntrusted(smallApp({ port, app, journeys, config }), /not the twin/);
});

test('journeys that pass without any probe reporting give no score', async () => {
  const stale = `require('http').createServer((_, response) => response.end('5')).listen(${port});`;
  const config = `webServer: { command: 'node dist/old.cjs', port: ${port} }`;
  await expectUntrusted(
    smallApp({ port, app, journeys, config, files: { 'dist/old.cjs': stale } }),
    /no probe reported/,
  );
});

test('trials that fail, and their controls with them, give no score', async () => {
  const used = JSON.stringify(join(scratchFolder('outside'), 'used'));
  const once = `test('signs up', async ({ request }) => { await call(request, 'total'); fs.writeFileSync(${used}, '', { flag: 'wx' }); });`;
  await expectUntrusted(smallApp({ port, app, journeys: once }), /No trial could be judged.*"reset"/s);
});

test('a journey whose title is never the same twice is named', async () => {
  const random = "test('order ' + Math.random(), ({ request }) => call(request, 'total'));";
  await expectUntrusted(smallApp({ port, app, journeys: random }), /another title each time/);
});

test('journeys that expect the app to be up get it from the start script, and the filter of the test script', async () => {
  const scripts = { start: 'node server.js', test: 'playwright test --grep-invert elsewhere --reporter html' };
  const project = smallApp({
    port,
    app,
    journeys: `${journeys}\ntest('follows', () => {});\ntest('runs elsewhere', () => expect(1).toBe(2));`,
    config: 'webServer: undefined',
    files: { 'package.json': JSON.stringify({ type: 'module', scripts }) },
  });
  expect((await waylay(project, run)).output).toContain('runs the "start" script');
  expect(reportedVerdicts(readReport(project))).toEqual({ 'app.js:1': 'killed' });
  expect(readReport(project).journeys.map(({ titlePath }) => titlePath[0])).toEqual(['adds', 'follows']);
});

test('the server starts after the config is loaded, with what that did to the environment and the files', async () => {
  const config = `import fs from 'node:fs';
if (!process.env.TEST_WORKER_INDEX) {
  fs.rmSync('data', { recursive: true, force: true });
  fs.mkdirSync('data');
}
process.env.NOTE ??= 'data/' + Math.random();
export default { use: { baseURL: 'http://127.0.0.1:${port}' }, webServer: { command: 'touch "$NOTE" && node server.js', port: ${port} } };`;
  const project = smallApp({
    port,
    app,
    journeys: `test.beforeEach(() => fs.accessSync(process.env.NOTE));\n${journeys}`,
    files: { 'playwright.config.js': config },
  });
  expect(await waylay(project, run)).toMatchObject({ status: 0 });
  expect(reportedVerdicts(readReport(project))).toEqual({ 'app.js:1': 'killed' });
});
