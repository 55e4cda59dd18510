// With a mutant on, pages reach only the hosts that they reached with none. Every name here leads to the test's own server.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { onBench, outcomes } from '../runners/bench.js';
import { editions, projectFor, usePackages } from '../runners/editions.js';
import { makeProject, writeFiles } from '../support/index.js';

const visits: string[] = [];
const server = createServer(({ headers, url }, response) => {
  if (url === '/let-through') return response.destroy();
  const [host = ''] = String(headers.host).split(':');
  if (host.endsWith('.invalid')) visits.push(host);
  if (url === '/away') response.writeHead(302, { location: `http://moved.invalid:${port}/` });
  response.end();
});
let port: number;

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  ({ port } = server.address() as AddressInfo);
});
beforeEach(() => void visits.splice(0));
afterAll(() => void server.close());

const playwrights = [editions.playwright, editions.oldestPlaywright];

test.each(playwrights)('$title holds pages, sockets and redirects to the hosts of the clean run', async (edition) => {
  const project = makeProject({
    'playwright.config.js': `export default { use: { launchOptions: {
  executablePath: process.env.CHROMIUM_PATH, args: ['--host-resolver-rules=MAP *.invalid 127.0.0.1'] } } };`,
    'a.spec.js': `import { existsSync } from 'node:fs';
import { test } from '@playwright/test';
test('pays', async ({ page }) => {
  await page.route('**/mocked', (route) => route.fulfill({ body: '' }));
  await page.route('**/down', (route) => route.abort('connectionrefused'));
  await page.route('**/let-through', (route) => route.continue());
  const held = new Promise((resolve) => page.route('**/never-answered', resolve));
  await page.goto('http://127.0.0.1:${port}/');
  await page.evaluate(async (store) => {
    const get = (host, path = '') => fetch('http://' + host + ':${port}/' + path, { mode: 'no-cors' }).catch(() => {});
    if (store) await get('db.invalid.refused-by-waylay.invalid');
    await get('cdn.invalid');
    await get('hangs-up.invalid', 'let-through');
    await get('pay.invalid', 'down');
    const cancel = new AbortController();
    fetch('http://pay.invalid:${port}/never-answered', { signal: cancel.signal }).catch(() => {});
    window.giveUp = () => cancel.abort();
    await get('pay.invalid', __waylay(1) ? 'refund' : 'mocked');
    if (!__waylay(1)) return;
    await get('127.0.0.1', 'away');
    await new Promise((resolve) => (new WebSocket('ws://feed.invalid:${port}').onclose = resolve));
  }, existsSync('../store'));
  await held;
  await Promise.all([page.waitForEvent('requestfailed', (request) => request.url().endsWith('answered')), page.evaluate('giveUp()')]);
});`,
  });
  if (edition.packages) usePackages(edition.packages, project);
  await onBench(project, [], async (bench) => {
    expect([...outcomes(bench.map), ...visits.splice(0)]).toEqual(['pays passed', 'cdn.invalid']);
    const journeys = bench.titled('pays');
    const wild = await bench.attempt({ journeys, site: 1, start: 'warm' });
    // The oldest Playwright does not tell of a socket that never connects.
    const sockets = edition === editions.oldestPlaywright ? [] : ['feed.invalid'];
    expect(wild.blockedHosts).toEqual([...sockets, 'moved.invalid', 'pay.invalid']);
    expect([...outcomes(wild), ...visits.splice(0)]).toEqual(['pays passed', 'cdn.invalid']);
    const tame = await bench.attempt({ journeys, site: 2, start: 'warm' });
    expect([tame.blockedHosts, ...visits]).toEqual([undefined, 'cdn.invalid']);

    writeFiles(join(bench.dir, '..'), { store: '' });
    await expect(bench.attempt({ journeys })).rejects.toThrow('tried to reach a data store on db.invalid');
    expect(visits.filter((host) => host !== 'cdn.invalid')).toEqual([]);
  });
});

test.each([
  ['Puppeteer', "require('puppeteer-core').launch(options)"],
  // It takes no rules that could block a host, so its requests are routed.
  ['a browser with a proxy', "require('playwright-core').chromium.launch({ ...options, proxy: { server: origin } })"],
])('so are the pages of %s', async (_, launch) => {
  const journey = `const origin = 'http://127.0.0.1:${port}';
const args = ['--no-sandbox', '--host-resolver-rules=MAP * 127.0.0.1'];
const options = { executablePath: process.env.CHROMIUM_PATH, args };
it('pays', async () => {
  const browser = await ${launch};
  const page = await browser.newPage();
  await page.route?.('**/*', (route) => route.continue());
  await page.goto(origin);
  await page.evaluate(async () => {
    for (const host of ['cdn', ...(__waylay(1) ? ['pay'] : [])])
      await fetch('http://' + host + '.invalid:${port}', { mode: 'no-cors' }).catch(() => {});
  });
  await browser.close();
});`;
  const project = projectFor(editions.node, { 'test/page.test.js': journey });
  usePackages('newest-runners', project);
  await onBench(project, [], async (bench) => {
    const attempt = await bench.attempt({ journeys: bench.titled('pays'), site: 1 });
    expect([...outcomes(attempt), attempt.blockedHosts]).toEqual(['pays passed', ['pay.invalid']]);
    expect(visits).toEqual(['cdn.invalid', 'cdn.invalid']);
  });
});

test('a host that only a Puppeteer mock stood in for stays blocked, also for a worker', async () => {
  const journey = `it('pays', async () => {
  const args = ['--no-sandbox', '--host-resolver-rules=MAP * 127.0.0.1'];
  const browser = await require('puppeteer-core').launch({ executablePath: process.env.CHROMIUM_PATH, args });
  const page = await browser.newPage();
  await page.setRequestInterception(true);
  page.on('request', (request) => {
    if (request.url().endsWith('/down')) request.abort('connectionrefused');
    else if (!request.url().endsWith('/never-answered')) request.continue();
  });
  await page.goto('http://127.0.0.1:${port}');
  await page.evaluate(async () => {
    const get = (host, path) => fetch('http://' + host + '.invalid:${port}/' + path, { mode: 'no-cors' }).catch(() => {});
    get('held', 'never-answered');
    await get('pay', __waylay(1) ? 'refund' : 'down');
  });
  // Puppeteer's own interception sometimes loses a worker's request.
  const other = await browser.newPage();
  await other.goto('http://127.0.0.1:${port}');
  await other.evaluate(async () => {
    const url = 'http://' + (__waylay(1) ? 'feed' : 'cdn') + '.invalid:${port}';
    const code = 'fetch("' + url + '", { mode: "no-cors" }).catch(() => {}).then(() => postMessage(0))';
    await new Promise((resolve) => (new Worker(URL.createObjectURL(new Blob([code]))).onmessage = resolve));
  });
  await browser.close();
});`;
  const project = projectFor(editions.node, { 'test/page.test.js': journey });
  usePackages('newest-runners', project);
  await onBench(project, [], async (bench) => {
    const journeys = bench.titled('pays');
    const wild = await bench.attempt({ journeys, site: 1 });
    expect([...outcomes(wild), wild.blockedHosts]).toEqual(['pays passed', ['feed.invalid', 'pay.invalid']]);
    expect((await bench.attempt({ journeys, site: 2 })).blockedHosts).toBeUndefined();
    expect(visits).toEqual(['cdn.invalid', 'cdn.invalid']);
  });
});
