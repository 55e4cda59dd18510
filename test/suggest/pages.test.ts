// The assertions on a page, and on a response that only the page gets.
import { expect, test } from 'vitest';
import { codesOf, edited } from './samples.js';

const spec = (body, fixtures = 'page') =>
  `import { expect, test } from './fixtures';\ntest('a', async ({ ${fixtures} }) => {\n  ${body}\n});\n`;
const clicks = spec("await page.click('a'); // here");
const options = { runner: 'playwright' };
const onPage = (path, without, withIt, more) => ({ where: 'page', subject: '1', path, without, with: withIt, ...more });

test.each([
  [onPage(['text'], 'Refunded £12', 'Refunded -£12'), "page.getByText('Refunded £12')).toBeVisible()"],
  [onPage(['text'], '£12', '£13', { testId: 'sum' }), "page.getByTestId('sum')).toContainText('£12')"],
  [onPage(['status "Sum"', 'text'], '12', '-12'), "page.getByRole('status', { name: 'Sum' })).toHaveText('12')"],
  [
    onPage(['list "Orders"', 'listitem', 'text'], 'Order [varies]: paid', 'Order [varies]: due'),
    "page.getByRole('list', { name: 'Orders' })).toContainText('paid')",
  ],
  [onPage(['alert', 'text'], undefined, 'Oops'), "page.getByText('Oops')).toBeHidden()"],
  [onPage(['textbox "Code"', 'text'], undefined, 'A'), "page.getByRole('textbox', { name: 'Code' })).toHaveValue('')"],
  [onPage(['button'], 'Pay', 'Pay 0'), "page.getByRole('button', { name: 'Pay', exact: true })).toBeVisible()"],
  [onPage(['button'], undefined, 'Undo'), "page.getByRole('button', { name: 'Undo' })).toHaveCount(0)"],
  [
    onPage(['button "Pay"', '[disabled]'], undefined, 'true'),
    "page.getByRole('button', { name: 'Pay' })).toBeEnabled()",
  ],
  [onPage(['tab "A"', '[selected]'], 'true'), "page.getByRole('tab', { name: 'A', selected: true })).toBeVisible()"],
  [onPage(['link "A"', '/url'], '/a', '/b'), "page.getByRole('link', { name: 'A' })).toHaveAttribute('href', '/a')"],
  [onPage(['element "?"', '@title'], 'Dark', 'Light'), "page.getByTitle('Dark')).toBeVisible()"],
  [
    onPage(['element "3"', '@aria-current'], undefined, 'date'),
    "page.locator('[aria-current]', { hasText: '3' })).toHaveCount(0)",
  ],
  [onPage(['title'], "Tom's", ''), 'page).toHaveTitle("Tom\'s")'],
  [onPage(['style', 'body color'], 'red', 'blue'), "page.locator('body')).toHaveCSS('color', 'red')"],
  [onPage([], '/o/[varies]/paid', '/cart', { where: 'address' }), 'page).toHaveURL(/\\/o\\/[^/]+\\/paid$/)'],
  [onPage(['text'], 'Hi', 'Yo', { subject: '1.1' }), "page.frameLocator('iframe').getByText('Hi')).toBeVisible()"],
])('%j', (difference, wanted) => {
  expect(codesOf(clicks, difference, options)[0]).toBe(`await expect(${wanted};`);
});

const text = onPage(['text'], 'Paid', 'Due');
const steps = 'await shop.pay(); // here\n  await expect(shop.notice).toBeVisible(); // here\n  await shop.leave();';

test('it goes after the assertions of its step, and reaches the page through a page object', () => {
  const source = spec(steps, 'shop');
  const line = (page) =>
    source.replace('await shop.leave', `await expect(${page}.getByText('Paid')).toBeVisible();\n  $&`);
  const having = (access) => ({ ...options, helpers: [`class Shop { constructor(${access} page: Page) {} }`] });
  expect(edited(source, text, having('readonly'))).toBe(line('shop.page'));
  expect(edited(source, text, having('private readonly'))).toBe(line('shop.notice.page()'));
});

test("a page's response is awaited from before the action that causes it", () => {
  const source = spec("// Pays.\n  await page.click('a');\n  await expect(page).toHaveTitle('a'); // here");
  const difference = { subject: 'POST /api/orders/17/cancel', path: ['body', 'refund'], without: '64', with: '-64' };
  expect(edited(source, difference, options)).toBe(
    spec(`const cancelResponse = page.waitForResponse(
    (response) => response.request().method() === 'POST' && response.url().endsWith('/cancel'),
  );
  // Pays.
  await page.click('a');
  await expect(page).toHaveTitle('a'); // here
  expect(await (await cancelResponse).json()).toHaveProperty('refund', 64);`),
  );
});
