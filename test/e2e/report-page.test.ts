// The report.html of a run and of an audit, opened from disk in Chromium.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BrowserContextOptions, expect } from '@playwright/test';
import { describe, test } from 'vitest';
import { renderAuditPage } from '../../src/audit/output/page.js';
import type { Report } from '../../src/model/report.js';
import { mostCards, renderPage } from '../../src/report/page/report-page.js';
import { largeAudit, shopAudit } from '../audit/samples.js';
import { accessibilityFaults, deadLinks, expectBackToReturnTo, openPage, phone } from '../report/browser.js';
import { reportSaying, reportWith, shop, survived } from '../report/samples.js';
import { scratchFolder } from '../support/index.js';

function openHtml(html: string, options?: BrowserContextOptions, hash = '') {
  const file = join(scratchFolder('page'), 'report.html');
  writeFileSync(file, html);
  return openPage(pathToFileURL(file).href + hash, options);
}

const open = (report: Report, options?: BrowserContextOptions, hash?: string) =>
  openHtml(renderPage(report), options, hash);
const auditPage = renderAuditPage(shopAudit(), shopAudit().sources);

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
  await expect(page.locator('section:visible h2')).toHaveText(['Journeys 1 of 6']);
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

test('among 2,000 cards each mutant has an address, and those past the last card have theirs under Files', async () => {
  const page = await open(reportWith(Array(mostCards + 10).fill(survived)), {}, '#mutant-mutant-1500');
  await expect(page.locator('#mutant-mutant-1500')).toBeFocused();
  await expect(page.locator('#mutant-mutant-1500')).toBeInViewport({ ratio: 1 });
  await expect(page.locator('article')).toHaveCount(2000);
  await expect(page.locator('#survived > .intro').last()).toHaveText('The other 10 are under Files.');
  await page.evaluate("location.hash = 'mutant-mutant-2005'");
  await expect(page.locator('#mutant-mutant-2005 .passed a')).toBeInViewport();
});

describe.for([
  ['a run', renderPage(shop)],
  ['an audit', auditPage],
] as const)('the page of %s', ([, html]) => {
  test('returns to the card on Back', async () => expectBackToReturnTo(await openHtml(html), 'mutant-c83f61e0'));

  test('gives every mutant one address, has no dead link, and passes axe', async () => {
    const page = await openHtml(html);
    for (const { id } of shop.files.flatMap((file) => file.mutants)) {
      await expect(page.locator(`#mutant-${id}, #line-${id}`)).toHaveCount(2);
    }
    expect(await deadLinks(page)).toEqual([]);
    await page.locator('details').evaluateAll((folds) => folds.map((fold) => fold.setAttribute('open', '')));
    expect(await accessibilityFaults(page)).toEqual([]);
  });
});

test('journeys and files link to a card, and older addresses still work', async () => {
  const page = await open(shop, {}, '#journey-j-pay');
  await page.locator('#journey-j-pay').getByRole('link', { name: 'web/checkout.ts:3' }).click();
  const card = page.locator('#mutant-c83f61e0');
  await expect(card).toBeFocused();
  await card.getByRole('heading').getByRole('link').click();
  await expect(page.locator('#line-c83f61e0 > summary')).toBeFocused();
  await page.getByRole('link', { name: 'Its card' }).click();
  await expect(card).toBeFocused();
  for (const left of ['#line-c83f61e0 > summary', '#mutant-c83f61e0', '#journey-j-pay > summary']) {
    await page.goBack();
    await expect(page.locator(left)).toBeFocused();
    await expect(page.locator(left)).toBeInViewport();
  }
});

test('a filter counts its matches in headings and links, scrolls to them, and comes back on Back', async () => {
  const page = await open(shop, { viewport: { width: 1280, height: 500 } });
  await page.evaluate('scrollTo(0, document.body.scrollHeight)');
  await page.keyboard.type('/badge.textContent');
  await expect(page.locator('section:visible h2')).toHaveText([
    'Survived 1 of 2',
    'Inconclusive 1 of 1',
    'Files 1 of 2',
  ]);
  await expect(page.locator('nav a:visible')).toHaveText(['Survived 1 of 2', 'Inconclusive 1 of 1', 'Files 1 of 2']);
  await expect(page.locator('#mutant-c83f61e0 header')).toBeInViewport();
  await page.locator('#mutant-c83f61e0 .passed a').first().click();
  await expect(page.locator('#survived h2')).toHaveText('Survived 2');
  await page.goBack();
  await expect(page.getByRole('searchbox')).toHaveValue('badge.textContent');
  await expect(page.locator('#mutant-c83f61e0')).toBeInViewport();
  await page.getByRole('searchbox').fill('no such thing');
  await expect(page.getByRole('status')).toHaveText('No matches for “no such thing”.');
});

test('j starts from what is in sight once the wheel has left the focus behind', async () => {
  const page = await open(shop);
  await page.keyboard.press('j');
  await page.locator('#journeys').scrollIntoViewIfNeeded();
  const scrolled = await page.evaluate<number>('scrollY');
  await page.keyboard.press('j');
  expect(await page.evaluate<number>('scrollY')).toBeGreaterThan(scrolled - 500);
});

describe("an audit's page", () => {
  test('shows all its top links whole at 1,280 px, and in a menu on a phone', async () => {
    const page = await openHtml(auditPage);
    const links = await page.locator('nav a').all();
    expect(links.length).toBeGreaterThan(12);
    for (const link of links) await expect(link).toBeInViewport({ ratio: 1 });
    await page.setViewportSize(phone.viewport);
    await page.getByRole('button', { name: 'Sections' }).click();
    await page.getByRole('link', { name: 'Kill matrix' }).click();
    await expect(page.getByRole('navigation')).toBeHidden();
    await expect(page.locator('#matrix-title')).toBeInViewport();
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(375);
    for (const text of ['.matrix-row span', '.matrix-head text']) {
      expect((await page.locator(text).first().boundingBox())?.height).toBeGreaterThanOrEqual(12);
    }
  });

  test('names a cell of the matrix under the pointer or the arrow keys, and opens its mutant', async () => {
    const page = await openHtml(auditPage, {}, '#matrix');
    await expect(page.locator('.matrix-legend')).toContainText('the journey has a finding');
    const { x = 0, y = 0 } = (await page.locator('.matrix-row > svg').first().boundingBox()) ?? {};
    await page.mouse.move(x + 30, y + 10);
    const caption = page.locator('#matrix-cell');
    await expect(caption).toHaveText('src/cart.ts:6 >= becomes > · reached, and passed · cart › shows the total');
    await page.mouse.click(x + 30, y + 10);
    await expect(page.locator('#mutant-9c41d7aa')).toBeFocused();
    await page.mouse.move(0, 0);
    await page.goBack();
    await expect(page.locator('.matrix')).toBeFocused();
    for (const key of ['Down', 'Down', 'Down', 'Right', 'Right']) await page.keyboard.press(`Arrow${key}`);
    await expect(caption).toContainText('web/gift.ts:3 1 becomes 2 · killed');
    await page.keyboard.press('Enter');
    await expect(page.locator('#mutant-unscored')).toBeFocused();
  });

  test('names the journey of an unnoticed suite mutant, and links to it', async () => {
    const page = await openHtml(auditPage, {}, '#mutant-weakened');
    await expect(page.locator('#unnoticed-suite summary')).toContainText('cart › shows the total');
    await page.locator('#mutant-weakened').getByRole('link', { name: 'cart › shows the total' }).click();
    await expect(page.locator('#journey-j-total > summary')).toBeFocused();
  });

  test('fits a matrix of 500 journeys into two screens, and shows it at full size or filtered', async () => {
    const page = await openHtml(renderAuditPage(largeAudit(500, 2000), new Map()));
    const matrix = page.locator('.matrix');
    expect((await matrix.boundingBox())?.height).toBeLessThan(1200);
    expect(await matrix.evaluate((one) => one.scrollWidth - one.clientWidth)).toBe(0);
    await page.locator('#fit').uncheck();
    await page.locator('#filter').fill('area-24');
    await expect(page.locator('#matrix-title')).toHaveText('Kill matrix 20 of 500');
    await expect(page.locator('.matrix-row:visible span').first()).toHaveText('journey 480');
    await expect(page.locator('.matrix-row:visible span').first()).toBeVisible();
  });
});
