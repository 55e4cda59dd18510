// A score must not flatter, and every report says what "survived" means.
import { expect, test } from 'vitest';
import { renderAuditPage } from '../../src/audit/output/page.js';
import { renderAudit } from '../../src/audit/output/terminal.js';
import { summaryComment } from '../../src/github/comments.js';
import type { Report } from '../../src/model/report.js';
import { scoreOf } from '../../src/model/tally.js';
import type { Verdict } from '../../src/model/verdict.js';
import { renderPage } from '../../src/report/page/report-page.js';
import { renderSummary } from '../../src/report/summary.js';
import { renderReport } from '../../src/report/terminal.js';
import { largeAudit } from '../audit/samples.js';
import { killedBy, reportWith, survived } from './samples.js';

const verdicts: Record<string, Verdict> = {
  K: killedBy('j-total'),
  s: survived,
  '?': { kind: 'inconclusive', cause: 'flaky', detail: 'it failed a control.' },
  '-': { kind: 'not-run', cause: 'budget' },
  x: { kind: 'suppressed', rule: 'logging', reason: 'only logs' },
};

/** One letter for each mutant. */
const run = (letters: string, more?: Partial<Report>) =>
  reportWith(
    [...letters].flatMap((one) => verdicts[one] ?? []),
    more,
  );

const sample = { seed: 0, size: 2, population: 9, interval: [0.11, 0.89] } as const;

function everyReportOf(report: Report): string[] {
  const audited = { audit: largeAudit(1, 1).audit, report };
  return [
    renderReport(report, { colour: false }),
    renderSummary(report),
    renderPage(report),
    summaryComment('.', report, []),
    renderAudit(audited, { colour: false }),
    renderAuditPage(audited, new Map()),
  ].map((text) => text.replace(/<style>.*<\/style>/s, ''));
}

test.each([
  ['KKKs?', 0.75],
  ['KKKKKKss?-', 0.75],
  ['KKKKKss?-', null],
  ['KKs-xxxxxx', null],
  ['K?????????', null],
])('the score of %s is %s', (letters, score) => expect(scoreOf(run(letters).files)).toBe(score));

test('where over a fifth have no firm verdict, every report leads with that, even over a stored score', () => {
  for (const text of everyReportOf(run('Ks?------', { outcome: { kind: 'done', score: 0.5 } }))) {
    expect(text).toContain(
      'No score: 7 of 9 mutants have no firm verdict. The budget ended first (6). A journey is flaky (1).',
    );
    expect(text).not.toMatch(/Score|50%/);
  }
  expect(renderPage(run('Ks?------'))).toContain('<h1>No firm verdict on 7 breaks</h1>');
  expect(renderSummary(run('Ks?------'))).toMatch(/^## waylay\n\n\*\*No score/);
});

test('a sample keeps its estimate and interval, unless too much of it is inconclusive', () => {
  for (const text of everyReportOf(run('Ks-------', { sample }))) {
    expect(text).toMatch(/Score 50%: the journeys killed 1 of 2 mutants\. That is a sample of 2 of 9.*11% to 89%/);
  }
  for (const text of everyReportOf(run('Ks?-------', { sample }))) {
    expect(text).toContain('No score: 1 of 3 mutants has no firm verdict. A journey is flaky (1).');
    expect(text).not.toMatch(/Score|89%/);
  }
});

test('every report says which journeys a survivor passed', () => {
  for (const text of everyReportOf(run('Ks'))) expect(text).toContain('passed the journeys that reach its line, and');
  for (const text of everyReportOf(run('Ks', { exact: true }))) expect(text).toContain('passed the whole suite');
});
