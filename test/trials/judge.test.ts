// The judge, against a model of a twin in which the right verdict is known.
import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { explain } from '../../src/report/wording.js';
import type { JourneyRun, SuiteJourney } from '../../src/runners/runner.js';
import type { Attempter, Brief } from '../../src/trials/inquiry.js';
import { judge } from '../../src/trials/judge.js';
import { chanceOf, falseKillBound, proofFor } from '../../src/trials/policy.js';
import { noSighting, type Sighting } from '../../src/trials/sightings.js';

interface Model {
  /** It runs the line. */
  reaches: boolean;
  /** It fails if it runs the mutant. */
  catches: boolean;
  /** It fails if it runs the line on a twin on which an earlier journey ran the mutant. */
  trips: boolean;
  /** It fails unless the journey before it has run on the same twin. */
  leans?: boolean;
  flakeRate: number;
}

function seeded(seed: number) {
  let draws = 0;
  return () => createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt16BE() / 2 ** 16;
}

function judgeModel(models: Model[], random: () => number, passes = 1, leaning: readonly string[] = []) {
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
      memory: id,
    };
  });
  const sightingOf = (ids: string[]): Sighting => ({
    ...noSighting(),
    journeys: new Map(ids.map((id) => [id, { count: 1 }])),
    realms: new Set(ids.length > 0 ? ['server'] : []),
  });
  const modelOf = (id: string) => models[Number(id)] as Model;
  const reaching = (ids: string[]) => ids.filter((id) => modelOf(id).reaches);

  let dirty = false;
  const ran = new Set<number>();
  const attempt: Attempter = async ({ journeys, start, site, goesOn }) => {
    if (start !== 'warm') {
      dirty = false;
      ran.clear();
    }
    const runs: JourneyRun[] = [];
    for (const journey of journeys as SuiteJourney[]) {
      const { reaches, catches, trips, leans, flakeRate } = modelOf(journey.id);
      const index = Number(journey.id);
      const unsupported = leans && index > 0 && !ran.has(index - 1);
      ran.add(index);
      const mutated = reaches && site !== undefined;
      const failed =
        unsupported || (mutated && catches) || (reaches && trips && dirty) || (flakeRate > 0 && random() < flakeRate);
      dirty ||= mutated;
      const run: JourneyRun = { journey, ms: 1000, tries: 1, status: failed ? 'failed' : 'passed' };
      runs.push(failed ? { ...run, failure: { how: 'assertion', message: 'No.' } } : run);
      if (failed && !goesOn?.(run)) break;
    }
    const sites = new Map([[0, sightingOf(reaching(runs.map(({ journey }) => journey.id)))]]);
    return { runs, sites, loaded: new Set(), surroundings: [] };
  };
  const brief = {
    site: { site: 0, observed: false },
    sighting: sightingOf(reaching(suite.map(({ id }) => id))),
    suite,
    usual: new Map(suite.map(({ id }) => [id, { ms: 1000 }])),
    records: new Map(suite.map(({ id }) => [id, { passes, flaky: random() < modelOf(id).flakeRate }])),
    leaning,
    blind: false,
    exact: false,
  };
  return judge(brief as unknown as Brief, attempt);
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

test('a journey that leans on an earlier one never makes a kill of that, whatever is known of it beforehand', async () => {
  const leaner = fc.record({ reaches: fc.boolean(), catches: fc.boolean(), leans: fc.boolean() });
  const suites = fc.array(leaner, { minLength: 1, maxLength: 6 }).filter((all) => all.some(({ reaches }) => reaches));
  await fc.assert(
    fc.asyncProperty(suites, fc.subarray([...'012345']), async (all, leaning) => {
      const models = all.map((one) => ({ ...one, trips: false, flakeRate: 0 }));
      const { verdict } = await judgeModel(models, Math.random, 1, leaning);
      expect(verdict.kind).toBe(all.some(({ reaches, catches }) => reaches && catches) ? 'killed' : 'survived');
    }),
    { seed: 5, numRuns: 400 },
  );
});

test('a journey that was seen to lean is given the earlier ones of its file at once, and no others', async () => {
  const idle = { reaches: false, catches: false, trips: false, flakeRate: 0 };
  const models = [idle, { ...idle, reaches: true, leans: true }, idle];
  const first = await judgeModel(models, Math.random);
  expect(first).toMatchObject({ verdict: { kind: 'survived' }, leaning: ['1'] });
  const { trials } = await judgeModel(models, Math.random, 1, first.leaning);
  expect(trials.map(({ journey, status }) => `${journey} ${status}`)).toEqual(['0 passed', '1 passed']);
});

test('a survivor whose value the probes cannot compare is not said to have made a difference', async () => {
  const { verdict } = await judgeModel([{ reaches: true, catches: false, trips: false, flakeRate: 0 }], Math.random);
  expect(verdict).toMatchObject({ kind: 'survived', why: 'nothing-looked', uncompared: true });
  expect(explain(verdict, new Map()).why).toBe('It ran, and nothing noticed.');
});

test.each([1 / 5, 1 / 3])(
  'a journey that fails at random with chance %d stays under the stated bound',
  async (flakeRate) => {
    const counts = { killed: 0, survived: 0, other: 0, caught: 0 };
    const runs = 4000;
    for (let seed = 0; seed < runs; seed++) {
      const { kind } = (await judgeModel([{ reaches: true, catches: false, trips: false, flakeRate }], seeded(seed)))
        .verdict;
      counts[kind === 'killed' || kind === 'survived' ? kind : 'other']++;
      const real = await judgeModel([{ reaches: true, catches: true, trips: false, flakeRate }], seeded(seed));
      expect(real.verdict.kind).not.toBe('survived');
      if (real.verdict.kind === 'killed') counts.caught++;
    }
    expect(counts.killed / runs).toBeLessThan(1.5 * falseKillBound);
    expect(counts.survived / runs).toBeGreaterThan(0.95);
    expect(counts.caught / runs).toBeGreaterThan(0.95);
  },
);

test('every proof keeps the chance of a fluke under the bound, and a flaky journey needs more', () => {
  for (let passes = 0; passes < 50; passes++) {
    const { failures, controls } = proofFor({ passes, flaky: false });
    expect(chanceOf(failures, passes + controls)).toBeLessThanOrEqual(falseKillBound);
    expect(proofFor({ passes, flaky: true }).failures).toBeGreaterThan(failures);
  }
});
