// The judge, against a model of a twin in which the right verdict is known.
import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judge } from '../../src/judge/judge.js';
import type { JudgeInput } from '../../src/judge/mutant-attempts.js';
import { explain } from '../../src/report/wording.js';
import type { JourneyRun, SuiteJourney } from '../../src/runners/runner.js';
import type { Attempter } from '../../src/slot/attempt.js';
import { noCoverage, type SiteCoverage } from '../../src/slot/coverage.js';

interface Model {
  /** It runs the line. */
  reaches: boolean;
  /** It fails if it runs the mutant. */
  catches: boolean;
  /** It fails if it runs the line on a twin on which an earlier journey ran the mutant. */
  trips: boolean;
  /** It fails unless the journey before it has run on the same twin. */
  needsPrevious?: boolean;
  /** It fills a store. */
  fills?: boolean;
  /** It empties that store. */
  empties?: boolean;
  /** It fails if it runs the mutant while the store is empty. */
  catchesIfEmpty?: boolean;
  /** It fails if it has run on the same twin before. */
  passesOnce?: boolean;
  flakeRate: number;
}

function seeded(seed: number) {
  let draws = 0;
  return () => createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt16BE() / 2 ** 16;
}

function judgeModel(
  models: Model[],
  random: () => number,
  passes = 1,
  orderDependent: readonly string[] = [],
  change = (input) => input,
) {
  const suite = models.map((_, index): SuiteJourney => {
    const id = String(index);
    return {
      id,
      key: id,
      runner: 'model',
      file: 'a',
      line: 1,
      titlePath: [id],
      tags: [],
      needs: [],
      cleanup: [],
      processKey: id,
    };
  });
  const coverageOf = (ids: string[]): SiteCoverage => ({
    ...noCoverage(),
    journeys: new Map(ids.map((id) => [id, { count: 1 }])),
    realms: new Set(ids.length > 0 ? ['server'] : []),
  });
  const modelOf = (id: string) => models[Number(id)] as Model;
  const reaching = (ids: string[]) => ids.filter((id) => modelOf(id).reaches);

  let [dirty, isEmpty] = [false, true];
  const ran = new Set<number>();
  const attempt: Attempter = async ({ journeys, start, site, goesOn }) => {
    if (start !== 'warm') {
      [dirty, isEmpty] = [false, true];
      ran.clear();
    }
    const runs: JourneyRun[] = [];
    for (const journey of journeys as SuiteJourney[]) {
      const { reaches, catches, trips, needsPrevious, fills, empties, catchesIfEmpty, flakeRate } = modelOf(journey.id);
      const index = Number(journey.id);
      const isSpent = modelOf(journey.id).passesOnce && ran.has(index);
      const unsupported = isSpent || (needsPrevious && index > 0 && !ran.has(index - 1));
      ran.add(index);
      const mutated = reaches && site !== undefined;
      const failed =
        unsupported ||
        (mutated && (catches || (catchesIfEmpty && isEmpty))) ||
        (reaches && trips && dirty) ||
        (flakeRate > 0 && random() < flakeRate);
      dirty ||= mutated;
      isEmpty = empties || (isEmpty && !fills);
      const run: JourneyRun = { journey, ms: 1000, tries: 1, status: failed ? 'failed' : 'passed' };
      runs.push(failed ? { ...run, failure: { how: 'assertion', message: 'No.' } } : run);
      if (failed && !goesOn?.(run)) break;
    }
    const sites = new Map([[0, coverageOf(reaching(runs.map(({ journey }) => journey.id)))]]);
    return { runs, sites, loaded: new Set(), environment: [] };
  };
  const input = {
    site: { id: 0, comparesValues: false },
    coverage: coverageOf(reaching(suite.map(({ id }) => id))),
    suite,
    suiteOrder: suite,
    sharedState: true,
    plainSourceJourneys: [],
    killers: [],
    usualTimes: new Map(suite.map(({ id }) => [id, { ms: 1000 }])),
    trackRecords: new Map(suite.map(({ id }) => [id, { passes, flaky: random() < modelOf(id).flakeRate }])),
    orderDependent,
    hasUnprobedCode: false,
    exact: false,
  };
  return judge(change(input) as JudgeInput, attempt);
}

const model = fc.record({
  reaches: fc.boolean(),
  catches: fc.boolean(),
  trips: fc.boolean(),
  flakeRate: fc.constant(0),
});

test('with steady journeys, the verdict is that of the whole suite from cold', async () => {
  const suites = fc
    .array(model, { minLength: 1, maxLength: 6 })
    .filter((models) => models.some(({ reaches }) => reaches));
  await fc.assert(
    fc.asyncProperty(suites, fc.nat(20), async (models, passes) => {
      const fails = models
        .filter(({ reaches }) => reaches)
        .some(({ catches, trips }, index) => catches || (trips && index > 0));
      expect((await judgeModel(models, Math.random, passes)).verdict.kind).toBe(fails ? 'killed' : 'survived');
    }),
    { seed: 4, numRuns: 400 },
  );
});

test('a journey that depends on an earlier one never makes a kill of that, whatever is known of it beforehand', async () => {
  const dependent = fc.record({ reaches: fc.boolean(), catches: fc.boolean(), needsPrevious: fc.boolean() });
  const suites = fc
    .array(dependent, { minLength: 1, maxLength: 6 })
    .filter((all) => all.some(({ reaches }) => reaches));
  await fc.assert(
    fc.asyncProperty(suites, fc.subarray([...'012345']), async (all, orderDependent) => {
      const models = all.map((one) => ({ ...one, trips: false, flakeRate: 0 }));
      const { verdict } = await judgeModel(models, Math.random, 1, orderDependent);
      expect(verdict.kind).toBe(all.some(({ reaches, catches }) => reaches && catches) ? 'killed' : 'survived');
    }),
    { seed: 5, numRuns: 400 },
  );
});

test('a journey that was seen to depend on others is given the earlier ones of its file at once, and no others', async () => {
  const idle = { reaches: false, catches: false, trips: false, flakeRate: 0 };
  const models = [idle, { ...idle, reaches: true, needsPrevious: true }, idle];
  const first = await judgeModel(models, Math.random);
  expect(first).toMatchObject({ verdict: { kind: 'survived' }, orderDependent: ['1'] });
  const { trials } = await judgeModel(models, Math.random, 1, first.orderDependent);
  expect(trials.map(({ journey, status }) => `${journey} ${status}`)).toEqual(['0 passed', '1 passed']);
});

test('a kill is one that the suite makes in its own order, whatever the journeys left out do to a store', async () => {
  const [reaches, fills, empties, catchesIfEmpty] = Array.from({ length: 4 }, () => fc.boolean());
  const suites = fc
    .array(fc.record({ reaches, fills, empties, catchesIfEmpty }), { minLength: 1, maxLength: 6 })
    .filter((all) => all.some((one) => one.reaches));
  let falseKillsAvoided = 0;
  await fc.assert(
    fc.asyncProperty(suites, async (all) => {
      const models = all.map((one) => ({ ...one, catches: false, trips: false, flakeRate: 0 }));
      const isEmptyFor = (index) => all.slice(0, index).findLast((one) => one.fills || one.empties)?.empties ?? true;
      const fails = all.some((one, index) => one.reaches && one.catchesIfEmpty && isEmptyFor(index));
      const { verdict, trials } = await judgeModel(models, Math.random);
      if (verdict.kind === 'killed') expect(fails).toBe(true);
      // Once a trial has shown the dependence, the whole suite has its say.
      else if (trials.some(({ status }) => status === 'failed')) falseKillsAvoided += Number(!fails);
      if (trials.some(({ status }) => status === 'failed')) expect(verdict.kind).toBe(fails ? 'killed' : 'survived');
    }),
    { seed: 6, numRuns: 600 },
  );
  expect(falseKillsAvoided).toBeGreaterThan(20);
});

test.each([
  [10, '0 1 2'],
  [1000, '1 0 1 2'],
])('journeys of %d ms that share a process with the line run in the order %s', async (ms, order) => {
  const idle = { reaches: false, catches: false, trips: false, flakeRate: 0 };
  const { trials } = await judgeModel([idle, { ...idle, reaches: true }, idle], Math.random, 1, [], (input) => ({
    ...input,
    suite: input.suite.map((journey) => Object.assign(journey, { processKey: 'one' })),
    reloadsModules: true,
    usualTimes: new Map(input.suite.map(({ id }) => [id, { ms }])),
  }));
  expect(trials.map(({ journey }) => journey).join(' ')).toBe(order);
});

test('a journey that passes only once on a twin costs a failed control and two more failures, until that is known', async () => {
  const models = [{ reaches: true, catches: true, trips: false, passesOnce: true, flakeRate: 0 }];
  const outcomes = ({ trials }) => trials.map(({ control, status }) => `${control ? 'control' : 'trial'} ${status}`);
  const first = await judgeModel(models, Math.random, 15);
  expect(first).toMatchObject({ verdict: { kind: 'killed' }, needFreshTwin: ['0'] });
  expect(outcomes(first)).toEqual([
    'trial failed',
    'control failed',
    'control passed',
    ...Array(3).fill('trial failed'),
  ]);

  const trackRecords = new Map([['0', { passes: 15, flaky: false, needsFreshTwin: true }]]);
  const later = await judgeModel(models, Math.random, 15, [], (input) => ({ ...input, trackRecords }));
  expect(later.verdict.kind).toBe('killed');
  expect(outcomes(later)).toEqual(['trial failed', 'control passed', 'trial failed']);
});

test('a survivor whose value the probes cannot compare is not said to have made a difference', async () => {
  const { verdict } = await judgeModel([{ reaches: true, catches: false, trips: false, flakeRate: 0 }], Math.random);
  expect(verdict).toMatchObject({ kind: 'survived', why: 'nothing-looked', uncompared: true });
  expect(explain(verdict, new Map()).why).toBe('It ran, and nothing noticed.');
});

/**
 * Follows every way in which the journey's runs can pass and fail, and adds up the chances of those that end in a kill.
 * A way whose chance has fallen under 1 in 100,000 goes on by seeded draws, which keeps the number of ways small.
 */
async function chanceOfKill(flakeRate: number, passes: number, isKnownFlaky: boolean, { isFirst, passesOnce }) {
  const idle = { reaches: false, catches: false, trips: false, flakeRate: 0 };
  const harmless = [...(isFirst ? [] : [idle]), { ...idle, reaches: true, flakeRate, passesOnce }];
  const rest = seeded(passes);
  async function after(failures: boolean[], chance: number): Promise<number> {
    const draws = [...harmless.map(() => isKnownFlaky), ...failures];
    const random = () => {
      if (draws.length > 0) return draws.shift() ? 0 : 1;
      if (chance < 1e-5) return rest();
      throw draws;
    };
    try {
      return (await judgeModel(harmless, random, passes)).verdict.kind === 'killed' ? chance : 0;
    } catch (error) {
      if (error !== draws) throw error;
      const ifFails = await after([...failures, true], chance * flakeRate);
      return ifFails + (await after([...failures, false], chance * (1 - flakeRate)));
    }
  }
  return after([], 1);
}

test.each([
  [0.11, { isFirst: true }],
  [1 / 3, { isFirst: true }],
  [1 / 5, { isFirst: false }],
  [1 / 3, { isFirst: false }],
  [1 / 3, { isFirst: true, passesOnce: true }],
  [1 / 3, { isFirst: false, passesOnce: true }],
])('a journey that fails at random with chance %d makes under 1 false kill in 500: %j', async (rate, kind) => {
  const ifKnownFlaky = await chanceOfKill(rate, 0, true, kind);
  // At each of these numbers of passes, a kill needs one failure fewer than before.
  for (const passes of [1, 4, 7, 15]) {
    const looksSteady = (1 - rate) ** passes;
    const chance = looksSteady * (await chanceOfKill(rate, passes, false, kind)) + (1 - looksSteady) * ifKnownFlaky;
    expect(chance, `after ${passes} passes`).toBeLessThan(1 / 500);
  }
});

test('a flaky journey that catches the mutant only out of order does not kill it by a few failures in order', async () => {
  const idle = { reaches: false, catches: false, trips: false, flakeRate: 0 };
  const models = [
    { ...idle, fills: true },
    { ...idle, reaches: true, catchesIfEmpty: true, flakeRate: 1 / 3 },
  ];
  async function verdictAfter(failuresByChance: number) {
    // The first two draws say which journeys are known to be flaky. The next four are the controls, which pass.
    const draws = [1, 0, 1, 1, 1, 1, ...Array(failuresByChance).fill(0)];
    return (await judgeModel(models, () => draws.shift() ?? 1)).verdict.kind;
  }
  // Six in a row have a chance of 1 in 729.
  expect([await verdictAfter(5), await verdictAfter(6)]).toEqual(['survived', 'killed']);
});

test('a flaky journey still gives nearly every mutant its right verdict', async () => {
  const counts = { survived: 0, killed: 0 };
  for (let seed = 0; seed < 500; seed++) {
    for (const [catches, right] of [
      [false, 'survived'],
      [true, 'killed'],
    ] as const) {
      const { verdict } = await judgeModel([{ reaches: true, catches, trips: false, flakeRate: 1 / 3 }], seeded(seed));
      if (catches) expect(verdict.kind).not.toBe('survived');
      if (verdict.kind === right) counts[right]++;
    }
  }
  expect(Math.min(counts.survived, counts.killed)).toBeGreaterThan(475);
});
