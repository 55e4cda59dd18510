// One Chromium for a file of tests, and the checks that every page must pass.
import { type Browser, type BrowserContextOptions, chromium, expect, type Page } from '@playwright/test';
import axe from 'axe-core';
import { afterAll, beforeAll, onTestFinished } from 'vitest';

let browser: Browser;

beforeAll(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM_PATH });
});

afterAll(() => browser?.close());

export const phone = { viewport: { width: 375, height: 700 } };

/** Every test also proves that the page throws nothing, breaks none of its policy, and asks no other server. */
export async function openPage(url: string, options: BrowserContextOptions = {}) {
  const page = await browser.newPage(options);
  const trouble: string[] = [];
  page.on('pageerror', (error) => trouble.push(error.message));
  page.on('console', (message) => message.text().startsWith('Failed to load') || trouble.push(message.text()));
  page.on('request', (asked) => asked.url().startsWith(url.replace(/#.*/, '')) || trouble.push(asked.url()));
  onTestFinished(async () => {
    await page.close();
    expect(trouble).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** What axe-core finds in the page, light and dark. */
export async function accessibilityFaults(page: Page) {
  // axe cannot measure the colours of a card that the browser has put off drawing.
  await page.locator('.card').evaluateAll((cards) => {
    for (const card of cards) card.style.contentVisibility = 'visible';
  });
  await page.evaluate(axe.source);
  const faults: string[] = [];
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations, passes } = await page.evaluate<axe.AxeResults>('axe.run()');
    expect(passes.map(({ id }) => id)).toContain('color-contrast');
    for (const { id, nodes } of violations) {
      faults.push(...nodes.map(({ html, any }) => `${colorScheme} ${id}: ${html.slice(0, 90)} ${any[0]?.message}`));
    }
  }
  return faults;
}

/** Follows a card's link to its journey and presses Back. */
export async function expectBackToReturnTo(page: Page, cardId: string) {
  const card = page.locator(`#${cardId}`);
  await card.locator('.passed a').first().click();
  await expect(page.locator('[id^=journey-][open] > summary')).toBeFocused();
  await expect(card).not.toBeInViewport();
  await page.goBack();
  await expect(card).toBeFocused();
  await expect(card).toBeInViewport({ ratio: 0.9 });
  expect(new URL(page.url()).hash).toBe(`#${cardId}`);
  await page.goForward();
  await expect(page.locator('[id^=journey-][open] > summary')).toBeInViewport();
}

/** The addresses that some link of the page has, and nothing in it. */
export function deadLinks(page: Page) {
  return page.locator('a').evaluateAll((links) => {
    const addresses = links.map((link) => link.getAttribute('href') ?? '');
    return addresses.filter((address) => address !== '#top' && !document.getElementById(address.slice(1)));
  });
}
