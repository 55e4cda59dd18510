// Lines that run as a page goes away, when the browser no longer passes its calls to the driver.
import { expect, test } from 'vitest';
import { chromiumPath } from '../../bench/setup/browser.mjs';
import { onBench, outcomes } from '../runners/bench.js';
import { editions, projectFor } from '../runners/editions.js';

const port = 4484;
const events = ['beforeunload', 'pagehide', 'visibilitychange'];
/** Each way of leaving has a site for each event. */
const ways = {
  navigates: "await page.goto('/done')",
  'leaves the site': `await page.goto('http://localhost:${port}/done')`,
  blanks: "await page.goto('about:blank')",
  closes: 'await page.close({ runBeforeUnload: true })',
  'navigates under a policy':
    "await page.goto('/done'); it.expect(await page.evaluate(() => localStorage.length)).toBe(0)",
};

const script = `__waylayHeader();
const way = Number(location.search.slice(1));
${JSON.stringify(events)}.forEach((type, index) => addEventListener(type, () => { __waylay(way * ${events.length} + index); }));`;
const server = `require('node:http').createServer(({ url }, response) => {
  if (url === '/?4') response.setHeader('content-security-policy', "default-src 'self'");
  response.setHeader('content-type', url === '/page.js' ? 'text/javascript' : 'text/html');
  response.end(url === '/page.js' ? require('node:fs').readFileSync('page.js') : url === '/done' ? '' : '<script src="/page.js"></script>');
}).listen(${port});`;

test('are seen, however the page is left', async () => {
  const journeys = Object.entries(ways).map(
    ([title, leave], way) =>
      `it('${title}', async ({ page }) => { await page.goto('/?${way}'); ${leave}; await new Promise((done) => setTimeout(done, 300)); });`,
  );
  const use = { baseURL: `http://127.0.0.1:${port}`, launchOptions: { executablePath: chromiumPath() } };
  const config = { testDir: 'test', use, webServer: { command: 'node server.js', port } };
  const project = projectFor(editions.playwright, {
    'playwright.config.js': `module.exports = ${JSON.stringify(config)};`,
    'server.js': server,
    'page.js': '',
    'test/leave.test.js': journeys.join('\n'),
  });
  await onBench(project, [{ path: 'page.js', code: script }], ({ map }) => {
    expect(outcomes(map)).toEqual(Object.keys(ways).map((title) => `${title} passed`));
    const unseen = Object.keys(ways).flatMap((title, way) =>
      events.filter((_, index) => !map.sites.has(way * events.length + index)).map((type) => `${title}: ${type}`),
    );
    expect(unseen).toEqual([]);
  });
});
