// A wait is ended early only when nothing can come of it.
import { expect, test } from 'vitest';
import { expectedVerdicts, makeProject, readReport, reportedVerdicts, waylay } from '../support/index.js';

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
const app = [...Object.keys(ways), 'caught'].map((way) => line(way, 'survived')).join('') + line('doomed', 'killed');

const page = `<output></output><script type="module">
import * as app from '/app.js';
const way = location.hash.slice(1);
const late = { ${Object.entries(ways).map(([way, code]) => `${way}: () => ${code}`)} };
if (app[way]() || (await late[way]?.(), way in late)) document.querySelector('output').textContent = 'done';
</script>`;

const server = `import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
createServer(({ url }, response) => {
  response.setHeader('content-type', url.endsWith('.js') ? 'text/javascript' : 'text/html');
  if (url === '/slow') setTimeout(() => response.end(), 1500);
  else if (url === '/worker.js') response.end('setTimeout(() => postMessage(1), 1500)');
  else response.end(readFileSync(url === '/app.js' ? 'app.js' : 'index.html'));
}).listen(${port});`;

const journeys = `import { expect, test } from '@playwright/test';
for (const way of ${JSON.stringify([...Object.keys(ways), 'doomed'])}) test(way, async ({ page }) => {
  if (way === 'binding') await page.exposeFunction('askTheJourney', () => new Promise((resolve) => setTimeout(resolve, 1500).unref()));
  await page.goto('/#' + way);
  await expect(page.locator('output')).toHaveText('done');
});
test('caught', async ({ page }) => {
  await page.goto('/#caught');
  const began = Date.now();
  await expect(page.locator('output')).toHaveText('done', { timeout: 2000 }).catch(() => expect(Date.now() - began).toBeGreaterThan(1900));
});`;

// The journeys would wait for an hour, so this test ends only if the doomed wait is cut.
const config = `export default {
  timeout: 7_200_000,
  expect: { timeout: 3_600_000 },
  use: { baseURL: 'http://127.0.0.1:${port}', launchOptions: { executablePath: process.env.CHROMIUM_PATH } },
  webServer: { command: 'node server.js', port: ${port} },
};`;

test('slow mutants survive however they wait, and a doomed wait fails with its own message', async () => {
  const base = { 'server.js': server, 'index.html': page, 'page.spec.js': journeys, 'playwright.config.js': config };
  const project = makeProject({ 'app.js': app }, base);
  await waylay(project, ['run', '--base', 'main', '--workers', '1']);
  const report = readReport(project);
  expect(reportedVerdicts(report)).toEqual(expectedVerdicts(project));
  expect(report.files[0]?.mutants.at(-1)?.verdict).toMatchObject({
    how: 'assertion',
    message: expect.stringMatching(/Expected.*"done"/),
  });
  expect(report.journeys.filter(({ standing }) => standing !== 'sound')).toEqual([]);
});
