import { expect, test } from 'vitest';
import { FailingSteps } from '../../src/run/failing-steps.js';

const original = `import { check } from './helpers';
test.describe('orders', () => {
  test('places', async ({ page }) => {
    await page.click('#place');
  });
  test('cancels', async ({ page }) => {
    await page.click('#cancel');
    await expect(page).toHaveTitle('Cancelled'); // fails
    await page.click('#back');
  });
  test.afterEach(() => check(1));
});
`;

function hashOf(source) {
  const lines = source.split('\n').map((text, index) => ({ text, line: index + 1, file: 'a.spec.ts' }));
  const journeys = lines.map((one) => ({ ...one, id: one.text.match(/test\('(\w+)/)?.[1] })).filter(({ id }) => id);
  const failed = lines.find(({ text }) => text.endsWith('// fails'));
  return new FailingSteps(() => source, journeys).hashUpTo('cancels', failed);
}

const lastStep = "await page.click('#back');";

test.each([
  ['a later step is changed', '#back', '#home'],
  ['an assertion is added', lastStep, `${lastStep}\nawait expect(page).toHaveURL('/');`],
  ['a journey is added after it', '  test.afterEach', "  test('refunds', () => {\n});\n  test.afterEach"],
])('the hash stays if %s', (_, from, to) => {
  expect(hashOf(original)).toBeDefined();
  expect(hashOf(original.replace(from, to))).toBe(hashOf(original));
});

test.each([
  ['an import', './helpers', './others'],
  ['an earlier journey', '#place', '#buy'],
  ['an earlier step', '#cancel', '#undo'],
  ['the step itself', 'Cancelled', 'Gone'],
  ['a hook below it', 'check(1)', 'check(2)'],
  ['a setting below it', '  test.afterEach', '  test.use({ locale: "de" });\n  test.afterEach'],
  ['a hoisted function', lastStep, 'function expect() {}'],
])('the hash changes with %s', (_, from, to) => {
  expect(hashOf(original.replace(from, to))).not.toBe(hashOf(original));
});

test.each([
  ['a kept promise', "const seen = page.waitForURL('/'); // fails"],
  ['a callback', "page.on('dialog', () => expect(1).toBe(2)); // fails"],
  ['a loop', 'for (const id of ids) await check(id); // fails'],
  ['a file that cannot be parsed', 'await (; // fails'],
])('there is none for %s', (_, step) => {
  expect(hashOf(original.replace(/await expect.*/, step))).toBeUndefined();
});

test('there is none for a failure in a hook', () => {
  expect(hashOf(original.replace(' // fails', '').replace('check(1));', 'check(1)); // fails'))).toBeUndefined();
});
