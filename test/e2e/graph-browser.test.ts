import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect as expectPage } from '@playwright/test';
import { expect, test } from 'vitest';
import { renderGraphPage } from '../../src/graph/page/graph-page.js';
import { largeGraph } from '../graph/samples.js';
import { accessibilityFaults, deadLinks, openPage, phone } from '../report/browser.js';
import { makeProject, readOutput, scratchFolder, waylay, writeFiles } from '../support/index.js';

test('the graph has the moves of a server, of the History API and of a hash router', async () => {
  const project = makeProject({
    'server.js': `import { createServer } from 'node:http';
const pages = {
  '/': '<a href="/orders/12/?tab=a">Order</a> <a href="/help#faq">Help</a> <form action="/search"></form>',
  '/orders/12/': '<form method="post" action="/orders/12/pay"><button>Pay</button></form>',
  '/app': \`<a href="#/items/3">Item</a> <a href="#/basket">Basket</a> <button onclick="history.pushState(0, '', '/done')">Done</button>\`,
};
createServer(({ method, url }, response) => {
  if (method === 'POST') response.writeHead(303, { location: '/app' }).end();
  else response.writeHead(200, { 'content-type': 'text/html' }).end(pages[url.split('?')[0]]);
}).listen(4471);
`,
    'playwright.config.js': `export default {
  use: { baseURL: 'http://127.0.0.1:4471', launchOptions: { executablePath: process.env.CHROMIUM_PATH } },
  webServer: { command: 'node server.js', port: 4471 },
};
`,
    'app.spec.js': `import { test } from '@playwright/test';
test('pays', async ({ page }) => {
  await page.goto('/');
  await page.getByText('Order').click();
  await page.getByText('Pay').click();
  await page.getByText('Item').click();
  await page.getByText('Done').click();
  await page.goto('/help');
});
`,
  });
  expect(await waylay(project, ['graph'])).toMatchObject({ status: 0 });
  const { journeys, transitions } = JSON.parse(readOutput(project, 'graph.json'));
  expect(journeys[0].path).toEqual(['/', '/orders/*', '/app', '/app/#/items/*', '/done', '/help']);
  const moves = (total: number) =>
    transitions.flatMap(({ from, to, journeys }) => (journeys.length === total ? `${from} ${to}` : []));
  expect(moves(1)).toEqual(['/ /orders/*', '/app /app/#/items/*', '/app/#/items/* /done', '/orders/* /app']);
  expect(moves(0)).toEqual(expect.arrayContaining(['/ /help', '/ /search', '/app /app/#/basket']));
  expect(moves(0).join()).not.toContain('pay');
});

test('a page of 150 screens works by keyboard and on a phone', async () => {
  const folder = scratchFolder('graph');
  writeFiles(folder, { 'graph.html': renderGraphPage(largeGraph()) });
  const page = await openPage(pathToFileURL(join(folder, 'graph.html')).href, phone);
  const screen = (id: string) => page.locator(`[data-screen="${id}"]`);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(phone.viewport.width);
  expect(await deadLinks(page)).toEqual([]);

  await page.getByRole('button', { name: 'Fit' }).focus();
  await page.keyboard.press('Tab');
  await expectPage(screen('/')).toBeFocused();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Enter');
  await expectPage(page.locator('.screen:focus')).toBeInViewport();
  await expectPage(page.locator('#chosen')).toContainText('Reached from');

  await page.getByRole('combobox').selectOption('opens /orders/open');
  await expectPage(page.locator('.line.chosen')).toHaveCount(2);
  await expectPage(screen('/orders/open').locator('.order')).toHaveText('3');
  await expectPage(screen('/orders/open').locator('.survivors')).toHaveText('1');
  await page.getByRole('combobox').selectOption('');
  // The lists repeat one row many times, and axe takes long over each.
  await page
    .locator('section .entry:nth-child(n + 3)')
    .evaluateAll((entries) => entries.map((entry) => entry.remove()));
  expect(await accessibilityFaults(page)).toEqual([]);
});
