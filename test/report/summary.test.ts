// summary.md, as a Markdown parser reads it.
import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { maxSummaryBytes, renderSummary } from '../../src/report/summary.js';
import { fileOf, reportOf, reportSaying, shop, survived } from './samples.js';

const toHtml = (markdown: string) => marked.parse(markdown, { async: false });
const tagsOf = (text: string) => toHtml(renderSummary(reportSaying(text))).match(/<[^>]*>/g);

test('a survivor has its diff, its journeys and its command', () => {
  const summary = renderSummary(shop);
  expect(summary).toContain("```diff\n- badge.textContent = '0';\n+ ;\n```");
  expect(summary).toContain('- `cart › shows the total` passed over it at `Navigate to "/cart" (e2e/cart.spec.ts:7)`');
  expect(summary).toContain('`npx waylay replay c83f61e0`');
});

test("a user's text never changes the shape of the page, nor mentions anybody", () => {
  const pieces = [
    '```',
    '`',
    '~~~',
    '|',
    '<img src=x>',
    '<!--',
    '[a](b)',
    '![a](b)',
    '*',
    '_',
    '# ',
    '- ',
    '---',
    '1. ',
    '> ',
  ].concat([
    '\\',
    '&lt;',
    '\n',
    ' ',
    '@octocat',
    'a@b.example',
    '#12',
    'https://a.example',
    'www.a.example',
    '+ ',
    '=',
  ]);
  const expected = tagsOf('plain');
  const property = fc.property(fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 }), (parts) => {
    const text = parts.join('');
    fc.pre(text.trim() !== '');
    expect(tagsOf(text)).toEqual(expected);
    const outsideCode = toHtml(renderSummary(reportSaying(text))).replace(/<code.*?<\/code>/gs, '');
    expect(outsideCode).not.toMatch(/@octocat|#12/);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a huge run stays under the limit, and keeps its totals and its later sections', () => {
  const source = `go('${'字'.repeat(400)}', a);\n`;
  const files = Array.from({ length: 2000 }, (_, n) =>
    fileOf(`src/${n}.ts`, source, [[`id${n}`, 'a)', '!a)', survived]]),
  );
  const summary = renderSummary(reportOf(files, { skipped: shop.skipped }));
  expect(Buffer.byteLength(summary)).toBeLessThanOrEqual(maxSummaryBytes);
  expect(toHtml(summary)).toMatch(/<h3>Survived \(2,000\).*<em>The rest is in.*<h3>Skipped files/s);
});

test('even the longest names stay under the limit', () => {
  expect(Buffer.byteLength(renderSummary(reportSaying('字'.repeat(30_000))))).toBeLessThanOrEqual(maxSummaryBytes);
});
