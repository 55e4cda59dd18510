// Where the app may be, other than in the test's own process: behind a global set-up, in a browser, on a device.
import { describe, expect, test } from 'vitest';
import { chromiumPath } from '../../bench/setup/browser.mjs';
import { reaching } from '../../src/slot/selection.js';
import { type Bench, onBench, outcomes, titleOf } from '../runners/bench.js';
import { type Edition, editions, projectFor, usePackages } from '../runners/editions.js';
import type { Files } from '../support/index.js';

const [greeting, atLoad, inPage] = [0, 1, 2];
const server = `__waylayHeader();
const name = __waylay(${atLoad}) ? '' : 'shop';
const page = '<button onclick="this.textContent = __waylay(${inPage}) ? 0 : 1">Add</button>';
const routes = { '/': () => page, '/name': () => name, '/greeting': () => (__waylay(${greeting}) ? '' : 'hello') };
exports.serve = () => new Promise((resolve) => {
  const server = require('node:http').createServer((request, response) => {
    response.writeHead(200, { 'content-type': 'text/html', connection: 'close' }).end(routes[request.url]?.());
  });
  server.listen(0, '127.0.0.1', () => resolve(process.env.APP = 'http://127.0.0.1:' + server.address().port)).unref();
});
`;
const files = [{ path: 'server.js', code: server }];

function reach({ map }: Bench, site: number): string[] {
  const coverage = map.sites.get(site);
  const all = map.runs.map(({ journey }) => journey);
  return coverage ? reaching(all, coverage).map(titleOf) : [];
}

describe.concurrent('an app that a global set-up starts', () => {
  const journeys = `const assert = require('node:assert'), get = async (path) => (await fetch(process.env.APP + path)).text();
it('greets', async () => assert.strictEqual(await get('/greeting'), 'hello'));
it('has a name', async () => assert.strictEqual(await get('/name'), 'shop'));
`;
  const serve = "async () => { await require('./server.js').serve(); }";
  test.each<[string, Edition, Files]>([
    [
      'Vitest',
      editions.vitest,
      {
        'vitest.config.mjs': "export default { test: { globalSetup: './setup.mjs', pool: 'threads' } };",
        'setup.mjs': `import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);\nexport default ${serve};`,
      },
    ],
    [
      'Jest',
      editions.jest,
      { 'jest.config.json': '{ "globalSetup": "./setup.js" }', 'setup.js': `module.exports = ${serve};` },
    ],
    [
      'Mocha',
      editions.mocha,
      { '.mocharc.json': '{ "require": "./setup.js" }', 'setup.js': `exports.mochaGlobalSetup = ${serve};` },
    ],
  ])('is mapped and switched under %s', async (_, edition, setup) => {
    const project = projectFor(edition, { ...setup, 'server.js': '', 'test/api.test.js': journeys });
    await onBench(project, files, async (bench) => {
      expect(outcomes(bench.map)).toEqual(['greets passed', 'has a name passed']);
      expect(reach(bench, greeting)).toEqual(['greets']);
      expect(reach(bench, atLoad)).toEqual(['greets', 'has a name']);
      const all = { journeys: bench.titled('greets', 'has a name'), goesOn: () => true };
      const warm = await bench.attempt({ ...all, site: greeting, start: 'warm' });
      expect(outcomes(warm)).toEqual(['greets failed', 'has a name passed']);
      expect(outcomes(await bench.attempt({ ...all, site: atLoad }))).toEqual(['greets passed', 'has a name failed']);
    });
  });
});

describe.concurrent('a browser that the journeys drive as a library', () => {
  const launch = `launch({ executablePath: ${JSON.stringify(chromiumPath())}, args: ${JSON.stringify(process.getuid?.() === 0 ? ['--no-sandbox'] : [])} })`;
  const journeys = (library: string) => `const assert = require('node:assert');
let browser, url;
before(async () => { url = await require('../server.js').serve(); browser = await ${library}.${launch}; });
after(() => browser.close());
async function open() { const page = await browser.newPage(); await page.goto(url); return page; }
const label = (page) => page.$eval('button', (button) => button.textContent);
it('looks', async () => assert.strictEqual(await label(await open()), 'Add'));
it('adds', async () => { const page = await open(); await page.click('button'); assert.strictEqual(await label(page), '1'); });
`;
  test.each([
    ['Puppeteer', editions.node, "require('puppeteer-core')"],
    ['Playwright', editions.jest, "require('playwright-core').chromium"],
  ])('is mapped and switched through %s', async (_, edition, library) => {
    const project = projectFor(edition, { 'server.js': '', 'test/page.test.js': journeys(library) });
    usePackages('newest-runners', project);
    await onBench(project, files, async (bench) => {
      expect(outcomes(bench.map)).toEqual(['looks passed', 'adds passed']);
      expect(reach(bench, inPage)).toEqual(['adds']);
      expect(outcomes(await bench.attempt({ journeys: bench.titled('adds'), site: inPage }))).toEqual(['adds failed']);
    });
  });
});

test('a journey may ask for a port that it holds itself', async () => {
  const journey = `const net = require('node:net'), { once } = require('node:events');
it('finds its port in use', async () => {
  const first = net.createServer().listen(0);
  await once(first, 'listening');
  await once(net.createServer().listen(first.address().port), 'error');
  first.close();
});`;
  await onBench(projectFor(editions.node, { 'test/port.test.js': journey }), [], ({ map }) => {
    expect(outcomes(map)).toEqual(['finds its port in use passed']);
    expect(map.environment.map(({ kind }) => kind)).toEqual(['listen']);
  });
});

test('a script that runs one file in two ways gives two journeys', async () => {
  const edition = { ...editions.node, script: 'STORE=file node --test && STORE=none node --test' };
  const journey = "it('stores', () => require('node:assert').strictEqual(process.env.STORE, 'file'));";
  await onBench(projectFor(edition, { 'test/store.test.js': journey }), [], async (bench) => {
    expect(outcomes(bench.map)).toEqual(['stores passed', 'stores failed']);
    const [first, second] = bench.titled('stores');
    expect(first?.id).not.toBe(second?.id);
    expect(outcomes(await bench.attempt({ journeys: second ? [second] : [] }))).toEqual(['stores failed']);
  });
});

test.concurrent.each([
  ['Mocha', editions.mocha],
  ['node:test', editions.node],
])('a mutant that keeps the process of %s from ending is a hang', async (_, edition) => {
  const code =
    '__waylayHeader(); exports.poll = () => { const timer = setInterval(() => {}, 1000); if (!__waylay(0)) clearInterval(timer); };';
  const project = projectFor(edition, {
    'app.js': '',
    'test/poll.test.js': "it('polls', () => require('../app.js').poll());",
  });
  await onBench(project, [{ path: 'app.js', code }], async (bench) => {
    const journeys = bench.titled('polls');
    const repeatTimeout = { journey: journeys[0]?.id ?? '', ms: 60_000, journeyMs: 60_000 };
    const { runs } = await bench.attempt({ journeys, site: 0, repeatTimeout });
    expect(runs).toMatchObject([
      { status: 'failed', failure: { how: 'hang', message: expect.stringMatching(/left open/) } },
    ]);
  });
});

test.concurrent("a suite that starts itself, with Mocha's --delay, can run again", async () => {
  const suite = { 'test/late.test.js': "setTimeout(() => { it('is late', () => {}); run(); }, 50);" };
  await onBench(projectFor({ ...editions.mocha, script: 'mocha --delay' }, suite), [], async (bench) => {
    const again = await bench.attempt({ journeys: bench.titled('is late'), start: 'warm' });
    expect(outcomes(again)).toEqual(['is late passed']);
  });
});
