// What `run`, `list` and `show` print.
import { readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { duration, percent } from '../../src/base/text.js';
import type { Outcome, Report } from '../../src/model/report.js';
import type { Verdict } from '../../src/model/verdict.js';
import { renderPage } from '../../src/report/page/report-page.js';
import { findMutant } from '../../src/report/read.js';
import { renderSummary } from '../../src/report/summary.js';
import { renderPlan, renderReport } from '../../src/report/terminal.js';
import { renderMutant } from '../../src/report/terminal-detail.js';
import { fileOf, killedBy, reportOf, reportSaying, reportWith, shop, survived } from './samples.js';

const plain = { colour: false };
const arid: Verdict = { kind: 'suppressed', rule: 'logging', reason: 'only logs' };

describe('the end of a run', () => {
  const text = renderReport(shop, plain);

  test('is as the manual shows it', () => {
    const manual = readFileSync(new URL('../../docs/reports.md', import.meta.url), 'utf8');
    const examples = [...manual.matchAll(/```text\n(.*?)\n```/gs)].map(([, example]) => example);
    const [survivor, summary, shown] = examples;
    expect(text).toContain(survivor);
    expect(text.slice(-(summary?.length ?? 0))).toBe(summary);
    expect(renderMutant(shop, findMutant(shop, '1b7e'), plain)).toContain(shown);
  });

  test('shows kills only as a count', () => {
    expect(text).toContain('5 killed');
    expect(text).not.toMatch(/1b7e40c2|src\/cart.ts:5/);
  });

  test.each([
    /Unreached \(1\)\n.*No journey runs the line.*\n.*src\/cart.ts:11/,
    /Inconclusive \(1\)\n.*flaky: it failed 1 of 3 controls.\n.*web\/checkout.ts:5/,
    /Not run \(1\)\n.*budget/,
    /known failure \(1\)\n.*\n.*orders › refunds.*got 501/,
    /infrastructure \(1\)\n.*\n.*orders › prints/,
    /flaky \(1\)\n.*\n.*wraps a gift/,
    /Suppressed lines \(1\)\n {2}logging: .*\n.*src\/cart.ts:8/,
    /Skipped files \(1\)\n.*\n.*README.md/,
    /! Both playwright and vitest/,
  ])('shows %s', (expected) => expect(text).toMatch(expected));

  test('names an unreadable file however many others were skipped', () => {
    const others = Array.from({ length: 30 }, (_, n) => ({ path: `${n}`, kind: 'tooling', reason: `${n}` }) as const);
    const skipped = [...others, { path: 'src/new.ts', kind: 'unreadable', reason: 'it does not parse' } as const];
    expect(renderReport({ ...shop, skipped }, plain)).toContain('it does not parse\n    · src/new.ts');
  });

  test('says the same in colour', () => {
    const coloured = renderReport(shop, { colour: true });
    expect(coloured).not.toBe(text);
    expect(stripVTControlCharacters(coloured)).toBe(text);
  });

  test('stays short with thousands of everything', () => {
    const passed = Array.from({ length: 300 }, (_, n) => ({ journey: `j${n}` }));
    const verdicts = Array.from({ length: 2000 }, (_, n): Verdict[] => [
      { ...survived, passed: [{ journey: 'j-total' }, ...passed] },
      { kind: 'unreached', fileLoaded: n % 2 === 0 },
      { kind: 'inconclusive', cause: 'unseen', detail: `realm ${n}` },
      { ...arid, rule: `rule-${n}` },
    ]).flat();
    const long = renderReport(reportWith(verdicts, { warnings: verdicts.map((_, n) => `warning ${n}`) }), plain);
    expect(long.split('\n').length).toBeLessThan(700);
    expect(long).toContain('… and 1,950 more in the full report');
    expect(long).toContain('… and 298 more');
    expect(long).toContain('8,000 changed lines in 8,000 files since main (4f2a9c1): 6,000 mutated, 2,000 arid');
  });
});

test.each<[Partial<Report>, string]>([
  [{}, 'no source line was added or changed since main'],
  [{ base: undefined }, 'no source file of the app was found'],
  [{ skipped: shop.skipped }, "adds or changes no line of the app's source"],
  [{ files: [fileOf('a.ts', 'log(a);\n', [['id', 'log(a)', '', arid]])] }, 'every changed line is arid.'],
  [{ files: [fileOf('a.ts', '// a\n', [])] }, 'every changed line has nothing to mutate.'],
])('a change with no mutants says why (%#)', (more, why) => {
  const report = reportOf([], more);
  for (const text of [renderReport(report, plain), renderPlan(report, plain), renderSummary(report)]) {
    expect(text).toContain('No mutants: ');
    expect(text).toContain(why);
  }
});

test.each<[Outcome, string]>([
  [{ kind: 'interrupted' }, 'was interrupted'],
  [{ kind: 'untrusted', cause: 'No probe was hit.', remedy: 'Check the baseURL.' }, 'Check the baseURL.'],
])('a run that is $kind shows no score anywhere', (outcome, expected) => {
  for (const render of [(report: Report) => renderReport(report, plain), renderSummary, renderPage]) {
    expect(render(shop)).toContain('63%');
    expect(render({ ...shop, outcome })).not.toMatch(/63%|5 of 8/);
    expect(render({ ...shop, outcome })).toContain(expected);
  }
});

test('a plan shows every mutant, and nothing of a run', () => {
  const verdicts = Array.from({ length: 80 }, (): Verdict => ({ kind: 'not-run', cause: 'planned' }));
  const text = renderPlan(reportWith([...verdicts, arid], { outcome: { kind: 'planned' } }), plain);
  expect(text.match(/^ {2}\+ go\(!a\);$/gm)).toHaveLength(80);
  expect(text).toMatch(/80 mutated, 1 arid, 0 with nothing to mutate.\n80 mutants to try.$/);
  expect(text).not.toMatch(/not run|score|report\.html/i);
});

test("no control character of a user's reaches the terminal", () => {
  const pieces = ['\u001b[2J', '\u001b]0;title\u0007', '\u009b1m', '\u001b', '\r', '\n', '\b', '\0', '\u202e', 'a'];
  const property = fc.property(fc.array(fc.constantFrom(...pieces), { minLength: 1 }), (parts) => {
    const report = reportSaying(parts.join(''));
    const shown = report.files.flatMap((file) => file.mutants).map((mutant) => renderMutant(report, mutant, plain));
    const text = [renderReport(report, plain), renderPlan(report, plain), ...shown].join('\n');
    expect(text.replace(/\r?\n/g, '')).not.toMatch(/[\p{Cc}\u202e]/u);
  });
  fc.assert(property, { seed: 1 });
});

test("a runner's colours are dropped from its message", () => {
  const report = reportWith([killedBy('j-total', { message: 'Expected \u001b[32m9\u001b[39m' })]);
  expect(renderMutant(report, findMutant(report, 'mutant-0'), plain)).toContain('│ Expected 9\n');
});

test('numbers are not rounded into something untrue', () => {
  expect([0, 0.001, 0.999, 1].map(percent)).toEqual(['0%', '1%', '99%', '100%']);
  expect([0, 0.4, 12.4, 49, 99.6].map(duration)).toEqual(['<1ms', '<1ms', '12ms', '49ms', '0.1s']);
  expect([840, 9960, 59_600, 3_599_900].map(duration)).toEqual(['0.8s', '10s', '1m 0s', '1h 0m']);
});
