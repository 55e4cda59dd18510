import { expect, test } from 'vitest';
import { describeDifference } from '../../src/report/difference-wording.js';
import { renderPage } from '../../src/report/page/report-page.js';
import { renderSummary } from '../../src/report/summary.js';
import { explainWhole } from '../../src/report/wording.js';
import { JourneyRedactor } from '../../src/verifier/journey-redactor.js';
import { reportWith, survived } from '../report/samples.js';

const step = { title: 'Cancel', place: { file: 'e2e/a.spec.ts', line: 21 } };
const onPage = { journey: 'j-total', step, lines: [21], where: 'page', subject: '1', path: ['status', 'text'] };
const request = { where: 'response', subject: 'POST /pay', step: { title: 'POST /pay' } };
const command = { where: 'output', subject: 'till sum', step: { title: 'till sum' } };

test.each([
  [{ ...request, path: ['status'] }, '200 OK', undefined, 'POST /pay is requested; with the mutant, it is not.'],
  [
    { ...request, path: ['body', 'status'] },
    '1',
    '2',
    'The field status in the response to POST /pay is 1; with the mutant, 2.',
  ],
  [
    { path: ['element "?"', '@title'] },
    'Dark',
    'Light',
    'After "Cancel", the title of the element "?" is "Dark"; with the mutant, "Light".',
  ],
  [
    {},
    'Refunded £12.00',
    'Refunded -£12.00',
    'After "Cancel", the page says "Refunded £12.00"; with the mutant, "Refunded -£12.00".',
  ],
  [{}, undefined, 'Oops', 'After "Cancel", the page does not say "Oops"; with the mutant, it does.'],
  [
    { path: ['button'] },
    'Pay',
    undefined,
    'After "Cancel", the page has the button "Pay"; with the mutant, it does not.',
  ],
  [
    { path: ['button "Pay"', '[disabled]'] },
    'true',
    undefined,
    'After "Cancel", the button "Pay" is disabled; with the mutant, it is not.',
  ],
  [
    { where: 'address', path: [] },
    '/done',
    '/',
    'After "Cancel", the address of the page is /done; with the mutant, /.',
  ],
  [
    { ...request, path: ['status'] },
    '201 Created',
    '200 OK',
    'POST /pay answers 201 Created; with the mutant, 200 OK.',
  ],
  [
    { ...request, path: ['body', 'items', '0', 'sum'] },
    '5',
    undefined,
    'The field items[0].sum in the response to POST /pay is 5; with the mutant, it is missing.',
  ],
  [
    { ...command, path: ['stdout', 'line', '2'] },
    'Sum: 5',
    'Sum: 6',
    '"till sum" prints "Sum: 5"; with the mutant, "Sum: 6".',
  ],
  [{ ...command, path: ['exit status'] }, '2', '0', 'The exit status of "till sum" is 2; with the mutant, 0.'],
  [
    { where: 'rows', subject: 'orders', path: ['added', 'total'] },
    '9',
    '8',
    'After "Cancel", the column total of the row added in orders is 9; with the mutant, 8.',
  ],
])('%j, %s and %s are put in a sentence', (place, without, withIt, sentence) => {
  expect(describeDifference({ ...onPage, ...place, without, with: withIt }, 'the mutant')).toBe(sentence);
});

test('a long value is cut to where it differs', () => {
  const [lead, tail] = ['a'.repeat(500), 'z'.repeat(500)];
  const sentence = describeDifference(
    { ...onPage, without: `${lead}ONE${tail}`, with: `${lead}TWO${tail}` },
    'the mutant',
  );
  expect(sentence).toMatch(/"…a+ONEz+…".*"…a+TWOz+…"/);
});

test('the advice names a line only if the difference is still there after it', () => {
  const said = (more) =>
    explainWhole({ ...survived, difference: { ...onPage, without: 'a', with: 'b', ...more } }, new Map());
  expect(said({})).toMatch(/add an assertion after e2e\/a.spec.ts:21\.$/);
  expect(said({ overwritten: true, lines: [] })).toMatch(/gone by the end of e2e\/a.spec.ts:21/);
});

test.each([true, undefined])('equal recordings are not said to show that nothing visible changed', (uncompared) => {
  const said = explainWhole({ ...survived, nothingVisible: true, uncompared }, new Map());
  expect(said).toMatch(/no recorded text or data changed.*such as a style, assert on that/);
  expect(said).not.toContain('visible');
});

test('a survivor whose value never differed names the values that its line saw', () => {
  const operands = [{ code: 'total', values: ['1200', '900', '7400'], never: '5000' }];
  expect(explainWhole({ ...survived, why: 'never-differed', operands }, new Map())).toContain(
    '`total` was 900, 1200 and 7400, never 5000.',
  );
});

test("a page's text stays text in the reports, and --redact withholds it", () => {
  const difference = { ...onPage, without: '<img src=x> @octocat [SECRET](x)', with: '\u001b[2J' };
  const operands = [{ code: 'name', values: ['"SECRET"'] }];
  const report = reportWith([{ ...survived, difference, otherDifferences: [difference], operands }]);
  expect(renderPage(report)).toContain('&#60;img src=x&#62;');
  expect(renderSummary(report)).toContain('\\<img src=x\\> @\u2060octocat \\[SECRET\\](x)');
  expect(renderSummary(report)).not.toContain('\u001b');
  expect(JSON.stringify(new JourneyRedactor().report(report, []))).not.toContain('SECRET');
});
