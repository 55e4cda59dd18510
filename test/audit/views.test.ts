// What the auditor is shown: the frozen groups, the kill matrix, and users' text kept as text.
import { expect, test } from 'vitest';
import { frozenGroups } from '../../src/audit/frozen.js';
import { matrixView } from '../../src/audit/output/matrix-view.js';
import { renderAuditPage } from '../../src/audit/output/page.js';
import { renderAudit } from '../../src/audit/output/terminal.js';
import { readScript } from '../../src/audit/reading/script.js';
import { journey, largeAudit, shopAudit } from './samples.js';

test('frozen journeys are grouped by their outermost tagged ancestor, and one with no kill comes first', () => {
  const source = `test.describe('shop', () => {
    test.describe('cart', { tag: ['@slow', '@frozen'] }, () => {
      test.describe('totals', { tag: '@frozen' }, () => {
        test('adds', () => { a(); });
      });
      test('empties', () => { a(); });
    });
    test.describe('orders', () => {
      test('lists', { tag: '@frozen' }, () => { a(); });
    });
    test('frozen peas', () => { a(); });
  });`;
  let site = 0;
  const files = new Map([['e2e/a.spec.ts', readScript('e2e/a.spec.ts', source, () => ++site)]]);
  const journeys = [
    journey({ titlePath: ['shop', 'orders', 'lists'], line: 9, tags: ['frozen'], kills: 1 }),
    journey({ titlePath: ['shop', 'cart', 'totals', 'adds'], line: 4, tags: ['slow', 'frozen'], kills: 2 }),
    journey({ titlePath: ['shop', 'cart', 'empties'], line: 6, tags: ['slow', 'frozen'] }),
    journey({ titlePath: ['shop', 'frozen peas'], line: 11 }),
  ];
  expect(frozenGroups(journeys, files)).toMatchObject([
    { titlePath: ['shop', 'cart'], journeys: ['shop-cart-empties', 'shop-cart-totals-adds'] },
    { titlePath: ['shop', 'orders', 'lists'], journeys: ['shop-orders-lists'] },
  ]);
});

test('the matrix of 500 journeys and 3,000 mutants stays small, and names every file, journey and mutant', () => {
  const picture = String(matrixView(largeAudit(500, 3000).audit));
  expect(picture.match(/>area-\d+\.spec\.ts</g)).toHaveLength(25);
  expect(picture.match(/title="journey \d+:/g)).toHaveLength(500);
  expect(picture.match(/<title>src\/part-\d+\.ts:\d+ 1 becomes 2/g)).toHaveLength(3000);
  expect(picture.length).toBeLessThan(1_500_000);
});

test('the terminal names the journey of an unnoticed suite mutant', () => {
  expect(renderAudit(shopAudit(), { colour: false })).toContain('e2e/cart.spec.ts:2  cart › shows the total');
});

test('a title stays text, in the page and in the terminal', () => {
  const title = '<img src=x onerror=alert(1)>\u001b[2J';
  const { audit, report } = largeAudit(2, 2);
  const findings = [{ kind: 'swallowed', file: title, line: 1, code: title } as const];
  const hostile = journey({ id: 'a', titlePath: [title], file: title, row: 'Kp', findings });
  const frozen = [{ file: title, titlePath: [title], journeys: ['a'] }];
  const audited = { report, audit: { ...audit, journeys: [hostile], frozen } };
  expect(renderAuditPage(audited, new Map())).not.toContain('<img');
  expect(renderAudit(audited, { colour: false })).toContain('<img');
  expect(renderAudit(audited, { colour: false })).not.toContain('\u001b');
});

test.each([
  [0, 'No journey was found that could go'],
  [1, '1 journey could go without'],
  [2, '2 journeys could each go'],
])('the page says in plain words that %i journeys add no kill', (spare, words) => {
  const { audit, report } = largeAudit(2, 2);
  const journeys = audit.journeys.map((one, index) => ({ ...one, addsNone: index < spare }));
  expect(renderAuditPage({ report, audit: { ...audit, journeys } }, new Map())).toContain(words);
});
