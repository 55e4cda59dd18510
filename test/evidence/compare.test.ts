import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compare, findingOf } from '../../src/evidence/compare.js';
import type { ComparedJourney, Status } from '../../src/evidence/evidence.js';
import { Histories, type JourneyResult } from '../../src/evidence/histories.js';
import { type Facts, readinessOf } from '../../src/evidence/readiness.js';
import type { JourneyRun } from '../../src/runners/runner.js';
import { reportWith, survived } from '../report/samples.js';

const journeyOf = (title: string, file = 'a.test.js') => ({
  ...{ id: `${file} ${title}`, runner: 'node', file, line: 1, titlePath: [title], tags: [] },
  ...{ key: title, needs: [], cleanup: [], processKey: '' },
});
const result = (status: string) => (status === '-' ? undefined : { status: status as Status, runs: 1 });

describe('what the runs of a journey come to', () => {
  const statuses = { p: 'passed', f: 'failed', i: 'infrastructure', b: 'blocked', m: 'failed', r: 'passed' } as const;
  const runsOf = (letters: string, title = 'j') =>
    [...letters].map((letter): JourneyRun => {
      const status = statuses[letter as keyof typeof statuses];
      const message = letter === 'm' ? "Cannot find module './new.js'" : 'no';
      const failure = status === 'failed' ? ({ how: 'assertion', message } as const) : undefined;
      return { journey: journeyOf(title), status, ms: 1, tries: letter === 'r' ? 2 : 1, failure };
    });

  function historyOf(inOrder: string, apart: string, earlier = 'p') {
    const histories = new Histories();
    histories.meet([...runsOf(earlier, 'earlier'), ...runsOf(inOrder.slice(0, 1))]);
    histories.add('apart', [...(earlier === 'f' ? runsOf('ff', 'earlier') : []), ...runsOf(apart)]);
    histories.add('inOrder', runsOf(inOrder.slice(1)));
    return histories;
  }

  it.each([
    ['p', '', 'passed'],
    ['r', '', 'flaky'],
    ['ff', 'ff', 'failed'],
    ['f', 'pf', 'flaky'],
    ['fp', 'ff', 'flaky'],
    ['ffp', 'pp', 'flaky'],
    ['fff', 'pp', 'failed'],
    ['i', 'pp', 'passed'],
    ['iii', 'ii', 'infrastructure'],
    ['fii', 'ii', 'infrastructure'],
    ['b', 'bb', 'blocked'],
    ['m', 'mm', 'unloadable'],
  ])('%s in order and %s apart is %s', (inOrder, apart, status) => {
    expect(historyOf(inOrder, apart).results[1]?.status).toBe(status);
  });

  it('does not blame a journey that fails only after another has', () => {
    expect(historyOf('fff', 'pp', 'f').results.map(({ status }) => status)).toEqual(['failed', 'blocked']);
  });

  it('sees a failure again in suite order only if it matters, or passes apart', () => {
    const open = (inOrder: string, apart: string, matters: boolean) =>
      historyOf(inOrder, apart).unsettled(() => matters).length;
    expect([open('f', 'ff', true), open('ff', 'ff', true), open('f', 'ff', false), open('ff', 'pp', false)]).toEqual([
      1, 0, 0, 1,
    ]);
  });
});

describe('the finding', () => {
  // The base's journey on the base, the change's on the base, and the change's on the change.
  it.each([
    ['- failed passed', 'fail-to-pass'],
    ['skipped failed passed', 'fail-to-pass'],
    ['passed failed passed', 'fail-to-pass'],
    ['- passed passed', 'passes'],
    ['failed passed passed', 'passes'],
    ['passed unloadable passed', 'passes'],
    ['- unloadable passed', 'unproven'],
    ['- blocked passed', 'unproven'],
    ['- skipped passed', 'unproven'],
    ['- flaky passed', 'flaky'],
    ['- failed flaky', 'flaky'],
    ['- infrastructure passed', 'infrastructure'],
    ['passed passed infrastructure', 'infrastructure'],
    ['passed passed failed', 'new-failure'],
    ['passed passed blocked', 'new-failure'],
    ['passed failed failed', 'new-failure'],
    ['flaky flaky failed', 'new-failure'],
    ['- failed failed', 'new-failure'],
    ['failed failed failed', 'known-failure'],
    ['passed skipped skipped', 'newly-skipped'],
    ['skipped skipped skipped', 'skipped'],
    ['passed - -', 'removed'],
  ])('of %s is %s', (statuses, finding) => {
    const [formerlyBefore, before, after] = statuses.split(' ').map(result);
    expect(findingOf({ formerlyBefore, before, after })).toBe(finding);
  });

  it('is never proof where the base lacks a package', () => {
    const failure = { how: 'crash', message: "Cannot find package 'left-pad' imported from app.js" } as const;
    expect(findingOf({ before: { status: 'failed', runs: 3, failure }, after: result('passed') })).toBe(
      'infrastructure',
    );
  });

  const side = (...results: [string, Status, string?][]) => ({
    results: results.map(
      ([title, status, file]): JourneyResult => ({ journey: journeyOf(title, file), status, runs: 1, ms: 1 }),
    ),
  });

  it('follows a known failure to another file', () => {
    const moved = side(['j', 'failed', 'b.test.js']);
    const compared = compare({ own: side(['j', 'failed']), overlaid: moved, change: moved }, () => false);
    expect(compared).toMatchObject([{ finding: 'known-failure', origin: 'unchanged' }]);
  });

  it('is a new failure for each journey that passed, where the twin no longer starts', () => {
    const own = side(['a', 'passed'], ['b', 'failed']);
    const compared = compare({ own, overlaid: own, change: { results: [], startFailure: 'boom' } }, () => false);
    expect(compared.map(({ finding }) => finding)).toEqual(['new-failure', 'known-failure']);
  });
});

describe('readiness', () => {
  const one = (finding: ComparedJourney['finding'], more: Partial<ComparedJourney> = {}): ComparedJourney => ({
    ...journeyOf(finding),
    ...{
      finding,
      origin: 'unchanged',
      covers: false,
      before: result(finding === 'fail-to-pass' ? 'failed' : 'passed'),
    },
    ...more,
  });
  const outcomeOf = (journeys: ComparedJourney[], more: Partial<Facts> = {}) =>
    readinessOf({
      journeys,
      report: { files: [], outcome: { kind: 'done', score: null } },
      refactor: false,
      failOn: [],
      ...more,
    }).outcome;

  it('takes a proof and no new failure, whatever else there is', () => {
    const findings = [
      'fail-to-pass',
      'new-failure',
      'passes',
      'unproven',
      'known-failure',
      'removed',
      'newly-skipped',
      'flaky',
      'infrastructure',
    ] as const;
    const property = fc.property(fc.array(fc.constantFrom(...findings), { minLength: 1 }), (found) => {
      const isReady = found.includes('fail-to-pass') && !found.includes('new-failure');
      expect(outcomeOf(found.map((finding) => one(finding))) === 'ready').toBe(isReady);
    });
    fc.assert(property, { seed: 8 });
  });

  it.each([
    [one('passes', { covers: true }), 'ready'],
    [one('passes', { covers: true, origin: 'new' }), 'ready'],
    [one('passes', { origin: 'edited' }), 'ready'],
    [one('removed'), 'ready'],
    [one('passes', { covers: true, origin: 'edited' }), 'not-ready'],
    [one('removed', { covers: true }), 'not-ready'],
    [one('newly-skipped', { covers: true }), 'not-ready'],
    [one('passes', { formerlyAfter: result('failed') }), 'not-ready'],
    [one('fail-to-pass'), 'not-ready'],
  ])('of a refactor, case %#', (journey, outcome) => {
    expect(outcomeOf([journey], { refactor: true })).toBe(outcome);
  });

  it('minds a survivor only if asked to', () => {
    const files = [{ mutants: [{ verdict: survived }] }] as unknown as Facts['report']['files'];
    const report = { files, outcome: { kind: 'done', score: 0 } } as const;
    const outcomes = [[], ['unreached'], ['survived']] as const;
    expect(outcomes.map((failOn) => outcomeOf([one('fail-to-pass')], { report, failOn }))).toEqual([
      'ready',
      'ready',
      'not-ready',
    ]);
  });

  it('is not established where over a fifth of the mutants have no firm verdict, and says why', () => {
    const readiness = (notRun: number, journey = one('fail-to-pass')) =>
      readinessOf({
        journeys: [journey],
        report: reportWith([survived, survived, ...Array(notRun).fill({ kind: 'not-run', cause: 'budget' })]),
        refactor: false,
        failOn: [],
      });
    expect(readiness(7, one('unproven'))).toMatchObject({
      outcome: 'not-ready',
      reasons: [expect.stringMatching(/^7 of 9/), expect.stringMatching(/^No journey/)],
    });
    expect(readiness(0).outcome).toBe('ready');
    expect(readiness(7)).toEqual({
      outcome: 'untrusted',
      reasons: ['7 of 9 mutants have no firm verdict. The budget ended first (7).'],
    });
  });

  it('is not established where the base or the machine is in doubt', () => {
    expect([
      outcomeOf([one('unproven')], { baseFailure: 'boom' }),
      outcomeOf([one('fail-to-pass')], { installFailure: 'offline' }),
      outcomeOf([one('known-failure')], { installFailure: 'offline', refactor: true }),
      outcomeOf([one('passes'), one('infrastructure', { after: result('passed') })]),
      outcomeOf([one('infrastructure', { after: result('infrastructure') })], { refactor: true }),
      outcomeOf([one('fail-to-pass'), one('infrastructure', { after: result('failed') })]),
    ]).toEqual(Array(6).fill('untrusted'));
  });
});
