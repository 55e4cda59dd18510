import { expect, it } from 'vitest';
import type { Report } from '../../src/model/report.js';
import { journeysOf } from '../../src/model/report.js';
import type { Verdict } from '../../src/model/verdict.js';
import { describeOutcome } from '../../src/report/outcome.js';
import { explain } from '../../src/report/wording.js';
import { JourneyRedactor, withheld } from '../../src/verifier/journey-redactor.js';
import { journey, killedBy, reportWith } from '../report/samples.js';

const step = { title: 'SECRET', place: { file: 'SECRET.js', line: 9 } };
const passed = [{ journey: 'j-SECRET', step }] as const;
const verdicts: Verdict[] = [
  { kind: 'survived', why: 'nothing-looked', uncompared: true, passed },
  { kind: 'survived', why: 'nothing-looked', passed },
  { kind: 'survived', why: 'never-differed', passed },
  { kind: 'unreached', fileLoaded: false },
  { kind: 'not-run', cause: 'budget' },
  killedBy('j-SECRET', { how: 'hang', message: 'SECRET', step }),
  { kind: 'inconclusive', cause: 'flaky', detail: 'SECRET' },
];
const report = reportWith(verdicts, { exact: true, journeys: [journey('j-SECRET', 'SECRET')], warnings: ['SECRET'] });
const redacted = new JourneyRedactor().report(report, []);

it('hides the journeys', () => {
  expect(JSON.stringify(redacted)).not.toContain('SECRET');
});

it('says of each mutant, and of the run, what would be said without it', () => {
  const said = (one: Report) =>
    one.files.flatMap(({ mutants }) => mutants).map(({ verdict }) => explain(verdict, journeysOf(one)));
  expect(said(redacted).slice(0, 5)).toEqual(said(report).slice(0, 5));
  expect(said(redacted).slice(5)).toMatchObject([
    { why: '"journey 1" hung.' },
    { why: `A journey is flaky: ${withheld}` },
  ]);
  expect([describeOutcome(redacted), redacted.exact]).toEqual([describeOutcome(report), true]);
});
