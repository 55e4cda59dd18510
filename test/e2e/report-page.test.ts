// report.html, opened from disk in Chromium.
import { pathToFileURL } from 'node:url';
import { type Browser, type BrowserContextOptions, chromium, expect } from '@playwright/test';
import { afterAll, beforeAll, onTestFinished, test } from 'vitest';
import { waylayPath } from '../../src/project/project.js';
import type { Report } from '../../src/report/report.js';
import { writeReports } from '../../src/report/write.js';
import { emptyProject, reportSaying, reportWith, shop, survived } from '../report/samples.js';

let browser: Browser;

beforeAll(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM_PATH });
});

afterAll(() => browser?.close());

/** Every test also proves that the page logs no error and asks for nothing but itself. */
async function open(report: Report, options: BrowserContextOptions = {}) {
  const project = emptyProject();
  await writeReports(project, report);
  const url = pathToFileURL(waylayPath(project, 'out/report.html')).href;
  const page = await browser.newPage(options);
  const trouble: string[] = [];
  page.on('pageerror', (error) => trouble.push(error.message));
  page.on('console', (message) => trouble.push(message.text()));
  page.on('request', (request) => request.url() !== url && trouble.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(trouble).toEqual([]);
  });
  await page.goto(url);
  return page;
}

test('survivors come first, with the change marked in its context, even without scripts', async () => {
  const page = await open(shop, { javaScriptEnabled: false });
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('The journeys missed 3 breaks');
  await expect(page.locator('section h2').first()).toHaveText('Survived 2');
  const card = page.getByRole('article').first();
  await expect(card.locator('mark')).toHaveText(['>=', '>']);
  await expect(card).toContainText('const coupon = findCoupon(code);');
  await expect(card).toContainText('Its value never differed');
  await expect(card.getByRole('listitem')).toContainText(['Navigate to "/cart" e2e/cart.spec.ts:7']);
  await expect(page.locator('.listing :is(.badge, .account)')).toHaveCount(21);
  await expect(page.getByRole('button')).toHaveCount(0);
});

test('the keyboard moves, copies, filters and opens', async () => {
  const page = await open(shop, { permissions: ['clipboard-read', 'clipboard-write'] });
  for (const key of 'jjjk') await page.keyboard.press(key);
  await expect(page.locator('#mutant-c83f61e0')).toBeFocused();
  await page.keyboard.press('c');
  await expect.poll(() => page.evaluate('navigator.clipboard.readText()')).toBe('npx waylay replay c83f61e0');

  await page.keyboard.type('/REFUNDS\n');
  await expect(page.locator('section:visible h2')).toHaveText(['Journeys 6']);
  await page.keyboard.type('j\n');
  await expect(page.getByText('Expected 200, got 501')).toBeVisible();
  await page.keyboard.press('/');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('article')).toHaveCount(4);
});

test('links lead from a survivor to a journey, and on to the proof of its kill', async () => {
  const page = await open(shop);
  await page.getByRole('article').first().getByRole('link', { name: 'cart › shows the total' }).click();
  await page.locator('#journey-j-total').getByRole('link', { name: 'src/cart.ts:5' }).click();
  await expect(page.getByText('Received: "$6.00"')).toBeInViewport();
});

test.for(['light', 'dark'] as const)('it follows a %s system, and can be switched', async (colorScheme) => {
  const page = await open(shop, { colorScheme });
  const colours = ['rgb(247, 246, 243)', 'rgb(16, 18, 22)'];
  const [first = '', second = ''] = colorScheme === 'light' ? colours : colours.toReversed();
  await expect(page.locator('body')).toHaveCSS('background-color', first);
  await page.keyboard.press('t');
  await expect(page.locator('body')).toHaveCSS('background-color', second);
});

test("a user's text stays text", async () => {
  const text = `"'></code></script><img src=x onerror=console.log(1)>&amp;<!--`;
  const page = await open(reportSaying(text));
  await expect(page.locator('img, [onerror]')).toHaveCount(0);
  await expect(page.locator('.card .added code').first()).toHaveText(`${text}; // ${text}`);
  await expect(page.locator('#journeys .name')).toHaveText(`[${text}] ${text}`);
});

test('long names do not widen the page on a phone', async () => {
  const page = await open(reportSaying('wide'.repeat(60)), { viewport: { width: 375, height: 700 } });
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(375);
});

test('survivors past the last card are still under their files', async () => {
  const page = await open(reportWith(Array(510).fill(survived)));
  await expect(page.locator('article')).toHaveCount(500);
  await expect(page.getByText('The other 10 are under Files.')).toBeVisible();
  await expect(page.locator('.mutated.survived')).toHaveCount(510);
});
