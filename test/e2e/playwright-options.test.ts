// The parts of Playwright's own job that waylay does for it: servers, retries and workers.
import { describe, expect, test } from 'vitest';
import { type Bench, onBench, outcomes } from '../runners/bench.js';
import { editions, projectFor } from '../runners/editions.js';
import '../support/index.js';

const [price, lookUp] = [0, 1];
const server = `__waylayHeader();
const began = Date.now(), [name, port] = process.argv.slice(2);
const routes = { '/env': () => process.env, '/price': () => (__waylay(${price}) ? 0 : 5), '/up': () => Date.now() - began };
const server = require('node:http').createServer(({ url }, response) => {
  if (url === '/') response.writeHead(302, { location: '/ready' }).end();
  else if (url === '/ready') response.writeHead(Date.now() - began > 1500 ? 200 : 503).end();
  else response.end(JSON.stringify(routes[url]()));
}).listen(Number(port), '127.0.0.1', () => {
  console.log('not this one: 1');
  console.error(name + ' is on ' + server.address().port);
});`;
const all = (bench: Bench) => bench.map.runs.map(({ journey }) => journey);

test("servers start as Playwright would start them, and no worker remembers the last twin's", async () => {
  const config = `module.exports = {
  testDir: 'test',
  globalSetup: './setup.js',
  webServer: { command: 'node server.js api 0', wait: { stdout: /never/, stderr: /api is on (?<api_port>\\d+)/ } },
  projects: [
    { name: 'chosen', dependencies: ['first'], use: { baseURL: 'http://127.0.0.1:4481' },
      webServer: { command: 'node server.js web 4481', url: 'http://127.0.0.1:4481/' } },
    { name: 'first', testMatch: 'none', webServer: { command: 'exit 1', port: 4481, reuseExistingServer: true } },
    { name: 'other', webServer: { command: 'exit 1', port: 4482 } },
  ],
};`;
  const journeys = `const { expect } = it;
const api = async (path) => (await fetch('http://127.0.0.1:' + process.env.API_PORT + path)).json();
let cached;
it('finds its servers', async ({ request }) => {
  expect(await api('/env')).toMatchObject({ PLAYWRIGHT_TEST: '1', BROWSER: 'none' });
  expect(await api('/env')).not.toHaveProperty('FROM_SETUP');
  expect(await (await request.get('/env')).json()).toMatchObject({ FROM_SETUP: 'node server.js api 0', API_PORT: process.env.API_PORT });
  expect(await (await request.get('/up')).json()).toBeGreaterThan(1500);
});
it('prices', async () => expect((cached ??= await api('/price'))).toBe(5));`;
  const project = projectFor(
    { ...editions.playwright, script: 'playwright test --project chosen' },
    {
      'playwright.config.js': config,
      'setup.js': 'module.exports = (config) => { process.env.FROM_SETUP = config.webServer.command; };',
      'server.js': '',
      'test/shop.test.js': journeys,
    },
  );
  await onBench(project, [{ path: 'server.js', code: server }], async (bench) => {
    expect(bench.map.runs.map(({ failure }) => failure?.message)).toEqual([undefined, undefined]);
    const mutated = await bench.attempt({ journeys: all(bench), site: price });
    expect(outcomes(mutated)).toEqual(['finds its servers passed', 'prices failed']);
    expect(mutated.runs[1]?.failure?.message).toMatch(/Received: 0/);
  });
});

describe('retries', () => {
  const journeys = `const assert = require('node:assert'), fs = require('node:fs');
it('is busy at first', ({}, { retry }) => assert(retry > 0, 'busy'));
it('is wrong at first', ({}, { retry }) => assert(retry > 0, 'wrong'));
it('needs the last', () => assert(fs.existsSync('done'), 'busy'));
it('is the last', () => fs.writeFileSync('done', ''));`;
  const conditional = 'retries: [{ count: 1, condition: /busy/ }]';
  const mapWith = (options: string, check: (statuses: string[]) => void) =>
    onBench(
      projectFor(editions.playwright, {
        'playwright.config.js': `module.exports = { testDir: 'test', ${options} };`,
        'test/retry.test.js': journeys,
      }),
      [],
      ({ map }) => check(map.runs.map(({ status, tries }) => `${status} ${tries}`)),
    );

  test('follow their conditions, and can be deferred', () =>
    mapWith(`${conditional}, retryStrategy: 'deferred'`, (statuses) =>
      expect(statuses).toEqual(['passed 2', 'failed 1', 'passed 2', 'passed 1']),
    ));

  test('come at once by default', () =>
    mapWith(conditional, (statuses) => expect(statuses).toEqual(['passed 2', 'failed 1', 'failed 2', 'passed 1'])));

  test('excuse nothing with `failOnFlakyTests`', () =>
    mapWith('retries: 1, failOnFlakyTests: true', (statuses) =>
      expect(statuses).toEqual(['failed 1', 'failed 1', 'failed 1', 'passed 1']),
    ));
});

test('a second look at the twin finds what the journeys left, though a teardown has run', async () => {
  const app = `__waylayHeader(); let cache;
require('node:http').createServer(({ url }, response) => {
  cache = url === '/clear' ? undefined : (cache ?? String(__waylay(${lookUp})));
  response.end();
}).listen(4483);`;
  const project = projectFor(editions.playwright, {
    'playwright.config.js':
      "module.exports = { testDir: 'test', globalTeardown: './teardown.js', webServer: { command: 'node server.js', port: 4483 } };",
    'teardown.js': "module.exports = () => fetch('http://127.0.0.1:4483/clear');",
    'server.js': '',
    'test/cache.test.js': "it('fills', () => fetch('http://127.0.0.1:4483/'));",
  });
  await onBench(project, [{ path: 'server.js', code: app }], async (bench) => {
    const trial = { journeys: all(bench), site: lookUp };
    expect((await bench.attempt(trial)).sites.has(lookUp)).toBe(true);
    const again = await bench.attempt({ ...trial, start: 'warm' });
    expect([outcomes(again), again.sites.has(lookUp)]).toEqual([['fills passed'], false]);
  });
});

test('tests that are made from a file of the server are listed again for each twin', async () => {
  const app = `__waylayHeader();
require('node:fs').writeFileSync('coins.json', JSON.stringify(__waylay(${price}) ? [1, -5] : [1]));
require('node:http').createServer().listen(4485);`;
  const project = projectFor(editions.playwright, {
    'playwright.config.js':
      "module.exports = { testDir: 'test', webServer: { command: 'node server.js', port: 4485 } };",
    'server.js': '',
    'test/coins.test.js': `for (const coin of JSON.parse(require('node:fs').readFileSync('coins.json')))
  it('takes ' + coin, () => it.expect(coin).toBeGreaterThan(0));`,
  });
  await onBench(project, [{ path: 'server.js', code: app }], async (bench) => {
    expect(outcomes(await bench.attempt({ journeys: all(bench), site: price }))).toEqual(['takes 1 failed']);
  });
});

test('a suite whose loading only computes needs no key to find the tests that a mutant adds', async () => {
  const project = projectFor(editions.playwright, { 'test/sum.test.js': "it('adds', () => {});" });
  await onBench(project, [], ({ map }) => expect(map.runs.map(({ journey }) => journey.key)).toEqual(['']));
});
