// A wait is ended early only when nothing can come of it.
import { expect, test } from 'vitest';
import {
  expectedVerdicts,
  makeProject,
  readReport,
  reportedVerdicts,
  useOldestPlaywright,
  waylay,
} from '../support/index.js';

const port = 4366;

/** Ways to show the answer late. Each line's mutant makes its way slow, and leaves it right. */
const ways = {
  timer: 'new Promise((resolve) => setTimeout(resolve, 1500))',
  request: "fetch('/slow')",
  animation: 'document.body.animate({ opacity: [1, 0.5] }, 1500).finished',
  worker: "new Promise((resolve) => { new Worker('/worker.js').onmessage = resolve; })",
  binding: 'window.askTheJourney()',
};

const line = (way: string, verdict: string) => `export const ${way} = () => true; // expect: ${verdict}\n`;
const survivors = [...Object.keys(ways), 'caught', 'glanced', 'idle', 'fetched', 'spawned', 'movedLate'];
const app = [...survivors.map((way) => line(way, 'survived')), line('moved', 'killed'), line('doomed', 'killed')].join(
  '',
);

const page = `<output></output><script type="module">
import * as app from '/app.js';
const way = location.hash.slice(1);
const late = { ${Object.entries(ways).map(([way, code]) => `${way}: () => ${code}`)}, movedLate: () => ${ways.timer} };
if (app[way]() || (await late[way]?.(), way in late)) {
  document.querySelector('output').textContent = 'done';
  if (way.startsWith('moved')) history.pushState(0, '', '/there');
}
</script>`;

const server = `import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
createServer(({ url }, response) => {
  response.setHeader('content-type', url.endsWith('.js') ? 'text/javascript' : 'text/html');
  if (url === '/slow') setTimeout(() => response.end(), 1500);
  else if (url === '/worker.js') response.end('setTimeout(() => postMessage(1), 1500)');
  else response.end(readFileSync(url === '/app.js' ? 'app.js' : 'index.html'));
}).listen(${port});`;

const journeys = `import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from '@playwright/test';
for (const way of ${JSON.stringify([...Object.keys(ways), 'doomed'])}) test(way, async ({ page }) => {
  if (way === 'binding') await page.exposeFunction('askTheJourney', () => new Promise((resolve) => setTimeout(resolve, 1500).unref()));
  await page.goto('/#' + way);
  await expect(page.locator('output')).toHaveText('done');
});
test('caught', async ({ page }) => {
  await page.goto('/#caught');
  const began = Date.now();
  await expect(page.locator('output')).toHaveText('done', { timeout: 2000 }).catch(() => expect(Date.now() - began).toBeGreaterThan(1900));
});
test('glanced', async ({ page }) => {
  await page.goto('/#glanced');
  await page.getByText('done').waitFor({ timeout: 1000 }).catch(() => {});
});
test('idle', async ({ page }) => {
  await page.goto('/#idle');
  await page.evaluate(() => setTimeout(() => { location.search = 'next'; }, 50));
  await page.waitForURL(/next/, { waitUntil: 'networkidle' });
});
const errands = { fetched: () => fetch('http://127.0.0.1:${port}/slow'), spawned: () => once(spawn('sleep', ['1.5']), 'exit') };
for (const [way, errand] of Object.entries(errands)) test(way, async ({ page }) => {
  await page.goto('/#' + way);
  const slow = (await page.locator('output').textContent()) === '';
  const arrival = page.waitForURL('/there');
  if (slow) await errand();
  await page.evaluate(() => history.pushState(0, '', '/there'));
  await arrival;
});
for (const way of ['moved', 'movedLate']) test(way, async ({ page }) => {
  await page.goto('/#' + way);
  await page.waitForURL('/there');
});`;

// The journeys would wait for an hour, so this test ends only if the doomed wait is cut.
const config = `export default {
  timeout: 7_200_000,
  expect: { timeout: 3_600_000 },
  use: { baseURL: 'http://127.0.0.1:${port}', launchOptions: { executablePath: process.env.CHROMIUM_PATH } },
  webServer: { command: 'node server.js', port: ${port} },
};`;

test.for(['newest', 'oldest'])(
  'on the %s Playwright, slow mutants survive however they wait, and doomed waits fail',
  async (version) => {
    const base = { 'server.js': server, 'index.html': page, 'page.spec.js': journeys, 'playwright.config.js': config };
    const project = makeProject({ 'app.js': app }, base);
    if (version === 'oldest') useOldestPlaywright(project);
    await waylay(project, ['run', '--base', 'main', '--workers', '1']);
    const report = readReport(project);
    expect(reportedVerdicts(report)).toEqual(expectedVerdicts(project));
    expect(report.files[0]?.mutants.at(-1)?.verdict).toMatchObject({
      how: 'assertion',
      message: expect.stringMatching(/Expected.*"done"/),
    });
    expect(report.journeys.filter(({ standing }) => standing !== 'sound')).toEqual([]);
  },
);
