// A suite that runs several workers against one server is mapped with as many, and each hit goes to its own journey.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  bruteForce,
  commitAll,
  makeProject,
  readReport,
  reportedVerdicts,
  scratchFolder,
  smallApp,
  sum,
  useOldestPlaywright,
  waylay,
  writeFiles,
} from '../support/index.js';

/** `meet` holds a journey until `count` workers have come, or it is plain that they will not. */
const meeting = (dir: string, count: number) => `
async function meet(name) {
  fs.writeFileSync(${JSON.stringify(dir)} + '/' + name + test.info().parallelIndex, '');
  const come = () => fs.readdirSync(${JSON.stringify(dir)}).filter((file) => file.startsWith(name)).length;
  for (let waits = 0; come() < ${count} && waits < 100; waits++) await new Promise((done) => setTimeout(done, 50));
}`;

function reachOf(project: string) {
  const { journeys, files } = readReport(project);
  const titleOf = (id: string) => journeys.find((journey) => journey.id === id)?.titlePath.at(-1);
  return files.flatMap(({ mutants }) =>
    mutants.map(({ reachedBy, verdict }) => ({
      tried: reachedBy.map(titleOf),
      passed: verdict.kind === 'survived' ? verdict.passed.map(({ journey }) => titleOf(journey)) : undefined,
    })),
  );
}

test.for(['newest', 'oldest'])(
  'on the %s Playwright, hits are credited by their tags, and untagged ones to whoever is running',
  async (version) => {
    const met = scratchFolder('met');
    const project = makeProject(
      { 'app.js': sum('byPage') + sum('byRequest') + sum('byChild'), 'page.js': sum('inPage') },
      {
        'server.js': `import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import * as app from './app.js';
createServer(async ({ url, headers }, response) => {
  await new Promise((done) => setTimeout(done, 5));
  if (/waylay/i.test(JSON.stringify(headers))) return response.writeHead(400).end('The app can see the tag.');
  if (url === '/page.js') return response.setHeader('content-type', 'text/javascript').end(readFileSync('page.js'));
  response.setHeader('content-type', 'text/html').end(headers['x-shop'] + ' ' + app[url.slice(1)]?.());
}).listen(4471);
`,
        'playwright.config.js': `export default {
  workers: 2,
  fullyParallel: true,
  use: {
    baseURL: 'http://127.0.0.1:4471',
    extraHTTPHeaders: { 'X-Shop': 'north' },
    launchOptions: { executablePath: process.env.CHROMIUM_PATH },
  },
  webServer: { command: 'node server.js', port: 4471 },
};
`,
        'app.spec.js': `import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from '@playwright/test';
${meeting(met, 2)}
test('browses', async ({ page, request }) => {
  await meet('begin');
  await page.goto('/byPage');
  expect(await page.textContent('body')).toBe('north 5');
  expect(await page.evaluate(async () => (await import('/page.js')).inPage())).toBe(5);
  expect(await (await request.get('/byRequest')).text()).toBe('north 5');
  execFileSync(process.execPath, ['-e', "fetch('http://127.0.0.1:4471/byChild')"]);
  await meet('end');
});
test('stands by', async () => {
  await meet('begin');
  await meet('end');
});
`,
      },
    );
    if (version === 'oldest') useOldestPlaywright(project);
    const { output } = await waylay(project, ['run', '--base', 'main', '--workers', '1']);
    expect(output).toContain('Mapped with 2 workers');
    expect(readdirSync(met).sort()).toEqual(['begin0', 'begin1', 'end0', 'end1']);
    expect(reportedVerdicts(readReport(project))).toEqual({
      'app.js:1': 'killed',
      'app.js:2': 'killed',
      'app.js:3': 'survived',
      'page.js:1': 'killed',
    });
    const alone = { tried: ['browses'] };
    expect(reachOf(project)).toEqual([alone, alone, { tried: ['browses', 'stands by'], passed: ['browses'] }, alone]);
  },
);

test('work that one request does for another is credited to both', async () => {
  const project = smallApp({
    port: 4472,
    config: 'workers: 2, fullyParallel: true,',
    app: `export const price = () => 2 + 3;\n`,
    journeys: `test('opens a batch', async ({ request }) => void (await call(request, 'open')));
test('joins it', async ({ request }) => expect(await call(request, 'join')).toBe(5));`,
    files: {
      'server.js': `import { createServer } from 'node:http';
import { price } from './app.js';
let batch;
const waiting = [];
const flush = () => { for (const response of waiting.splice(0)) response.end(String(price())); };
createServer(({ url }, response) => {
  waiting.push(response);
  // Whoever comes first sets the timer, and its context then answers both.
  batch ??= setTimeout(() => { batch = undefined; flush(); }, 1500);
}).listen(4472);
`,
    },
  });
  const { output } = await waylay(project, ['run', '--base', 'main', '--workers', '1']);
  expect(output).toContain('Mapped with 2 workers');
  expect(reachOf(project)).toEqual([{ tried: ['opens a batch', 'joins it'] }]);
  expect(await bruteForce(project, 'npx playwright test')).toEqual([]);
});

test('journeys that get in each other’s way are mapped one at a time, and are not called flaky', async () => {
  const project = smallApp({
    port: 4473,
    config: 'workers: 2, fullyParallel: true,',
    app: sum('total'),
    journeys: `${meeting(scratchFolder('met'), 2)}
for (const title of ['one', 'two'])
  test(title, async ({ request }) => {
    await meet('begin');
    expect(test.info().parallelIndex).toBe(0);
    expect(await call(request, 'total')).toBe(5);
  });`,
  });
  const { output } = await waylay(project, ['run', '--base', 'main']);
  expect(output).toContain('mapped again with one');
  expect(readReport(project).journeys.map(({ standing }) => standing)).toEqual(['sound', 'sound']);
  expect(reportedVerdicts(readReport(project))).toEqual({ 'app.js:1': 'killed' });
});

test('a journey that is simply red does not have the suite mapped twice', async () => {
  const project = smallApp({
    port: 4473,
    config: 'workers: 2, fullyParallel: true,',
    app: sum('total'),
    journeys: `test('is red', () => expect(1).toBe(2));
test('adds', async ({ request }) => expect(await call(request, 'total')).toBe(5));`,
  });
  const { output } = await waylay(project, ['run', '--base', 'main']);
  expect(output).toContain('Mapped with 2 workers');
  expect(readReport(project).journeys.map(({ standing }) => standing)).toEqual(['known-failure', 'sound']);
  expect(reportedVerdicts(readReport(project))).toEqual({ 'app.js:1': 'killed' });
});

const inTurn = `let turn = 0;
for (const place of [0, 1])
  test('takes turn ' + place, async ({ request }) => {
    expect(turn++).toBe(place);
    await call(request, 'total');
  });`;

test.each([
  ['a file that is not parallel', 'workers: 2,', '', {}, []],
  [
    'a group in default mode',
    'workers: 2, fullyParallel: true,',
    `test.describe.configure({ mode: 'default' });`,
    {},
    [],
  ],
  ['a shared beforeAll', 'workers: 2, fullyParallel: true,', 'test.beforeAll(() => {});', {}, []],
  ["a project's own limit", 'workers: 2, fullyParallel: true, projects: [{ workers: 1 }],', '', {}, []],
  ['--exact', 'workers: 2, fullyParallel: true,', '', {}, ['--exact']],
  [
    'the test script',
    'workers: 2, fullyParallel: true,',
    '',
    { 'package.json': '{ "type": "module", "scripts": { "test": "playwright test -j 1" } }' },
    [],
  ],
])('%s keeps its journeys on one worker', async (_, config, preamble, files, args) => {
  const project = smallApp({ port: 4474, config, app: sum('total'), journeys: `${preamble}\n${inTurn}`, files });
  const { output, status } = await waylay(project, ['run', '--map', ...args]);
  expect({ status, output }).toEqual({ status: 0, output: expect.not.stringContaining('workers') });
});

test('a map that was stored by several workers spares the journeys of the other worker', async () => {
  const project = smallApp({
    port: 4475,
    config: 'workers: 2, fullyParallel: true,',
    app: 'export const total = () => 5;\n',
    journeys: `${meeting(scratchFolder('met'), 2)}
test('adds', async ({ request }) => { await meet('begin'); expect(await call(request, 'total')).toBe(5); await meet('end'); });
test('stands by', async () => { await meet('begin'); await meet('end'); });`,
  });
  expect((await waylay(project, ['run', '--map'])).output).toContain('Mapped with 2 workers');
  commitAll(project, 'Keep the folder');
  writeFiles(project, { 'app.js': sum('total') });
  expect((await waylay(project, ['run', '--base', 'HEAD'])).output).toContain('spared 1 of 2');
  expect(reportedVerdicts(readReport(project))).toEqual({ 'app.js:1': 'killed' });
});
