// What every runner owes a slot.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Start } from '../../src/slot/attempt.js';
import { reaching } from '../../src/slot/selection.js';
import { type Bench, openBench, outcomes, titleOf } from '../runners/bench.js';
import { type Edition, editions, projectFor } from '../runners/editions.js';
import { app, siteOf, snapshotFile, suiteFor } from '../runners/shop.js';
import { allTests } from '../support/index.js';

function contract(edition: Edition): void {
  const { runner } = edition;
  const suite = suiteFor(edition);
  const seesTests = !['command', 'maestro', 'cucumber'].includes(runner);
  const hasHabits = 'test/habits.test.js' in suite;
  const isMocha = runner === 'mocha' || runner === 'webdriverio';
  let bench: Bench;
  beforeAll(async () => {
    bench = await openBench(projectFor(edition, suite), [{ path: 'app.js', code: app }]);
  });
  afterAll(() => bench?.close());

  const trial = (site: string | undefined, start: Start, ...titles: string[]) =>
    bench.attempt({ journeys: bench.titled(...titles), start, site: site === undefined ? site : siteOf(site) });
  const reach = (site: string) => {
    const coverage = bench.map.sites.get(siteOf(site));
    const all = bench.map.runs.map(({ journey }) => journey);
    return coverage ? reaching(all, coverage).map(titleOf) : [];
  };

  test('reports every journey once, in order, with its place', () => {
    expect(bench.map.startFailure).toBeUndefined();
    const runs = bench.map.runs.filter(({ journey }) => !journey.file.includes('habits'));
    expect(outcomes({ runs })).toEqual([
      'prices passed',
      'names the currency passed',
      ...(seesTests ? ['is skipped skipped'] : []),
      'is red failed',
      'taxes passed',
      'taxes passed',
      'rings passed',
      'prints passed',
    ]);
    expect(new Set(runs.map(({ journey }) => journey.id)).size).toBe(runs.length);
    // AVA's tests are declared through the preamble, and in no group.
    const [line, titlePath] = runner === 'ava' ? [1, ['prices']] : [3, ['shop', 'prices']];
    const place = { file: 'test/shop.test.js', line, titlePath };
    expect(runs[0]?.journey).toMatchObject({
      runner,
      ...(seesTests ? place : { file: expect.stringMatching(/1-prices/) }),
    });
  });

  test('credits a hit to its journey, and one in a hook or at load to those that depend on it', () => {
    expect(reach('price')).toEqual(['prices']);
    expect(reach('tax')).toEqual(['taxes', 'taxes']);
    expect(reach('open')).toEqual(expect.arrayContaining(['rings', 'prints']));
    expect(reach('load')).toContain('names the currency');
    expect([...(bench.map.sites.get(siteOf('price'))?.realms ?? [])]).toEqual(['runner']);
  });

  // Each of its attempts starts a browser.
  if (runner === 'webdriverio' && !process.env.WHOLE_CONTRACT) return;

  test('stops at the first failure, points at its line, and passes again with the mutant off', async () => {
    const failed = await trial('price', 'fresh', 'prices', 'taxes');
    expect(outcomes(failed)).toEqual(['prices failed']);
    const step = { place: { file: 'test/shop.test.js', line: 4 } };
    expect(failed.runs[0]?.failure).toMatchObject({ how: 'assertion', step });
    expect(failed.sites.has(siteOf('tax'))).toBe(false);
    expect(outcomes(await trial(undefined, 'warm', 'prices'))).toEqual(['prices passed']);
  });

  test('tells equal titles apart, and says nothing of a journey that it cannot find', async () => {
    const second = bench.titled('taxes').slice(1);
    const lost = bench.titled('prices').map((one) => ({ ...one, id: '0123456789ab', key: '99' }));
    const { runs } = await bench.attempt({ journeys: [...lost, ...second], site: siteOf('tax'), start: 'warm' });
    expect(runs.map(({ journey, status }) => [journey.id, status])).toEqual([[second[0]?.id, 'failed']]);
  });

  test.runIf(hasHabits)('follows a child process, and finds a journey whose title is random', async () => {
    const journeys = bench.map.runs.map(({ journey }) => journey).filter((one) => titleOf(one).startsWith('spawns'));
    expect(reach('cli')).toContainEqual(expect.stringMatching(/^spawns/));
    expect(reach('cli')).not.toContain('takes 1');
    const { runs } = await bench.attempt({ journeys, site: siteOf('cli'), start: 'warm' });
    expect(runs.map(({ journey, status }) => [journey.id, status])).toEqual([[journeys[0]?.id, 'failed']]);
  });

  test.runIf(hasHabits && !isMocha)('follows concurrent tests and fake timers', async () => {
    expect(reach('rate')).toContain('rates');
    expect(reach('clock')).toEqual(['winds the clock']);
    const journeys = bench.titled('waits', 'rates', 'winds the clock');
    const attempt = await bench.attempt({ journeys, site: siteOf('rate'), start: 'warm', goesOn: () => true });
    expect(outcomes(attempt).sort()).toEqual(['rates failed', 'waits passed', 'winds the clock passed']);
  });

  test.runIf(hasHabits && runner !== 'node')('keeps the retries of the project', () => {
    expect(bench.map.runs.filter(({ journey }) => titleOf(journey) === 'retries')).toMatchObject([
      { status: 'passed', tries: 2 },
    ]);
  });

  test.runIf(snapshotFile in suite)('checks snapshots, and never writes one', async () => {
    expect(outcomes(bench.map)).toEqual(expect.arrayContaining(['labels passed', 'counts its assertions failed']));
    const journeys = bench.titled('labels', 'has no snapshot yet');
    const attempt = await bench.attempt({ journeys, site: siteOf('label'), start: 'warm', goesOn: () => true });
    expect(outcomes(attempt)).toEqual(['labels failed', 'has no snapshot yet failed']);
    expect(readFileSync(join(bench.dir, snapshotFile), 'utf8')).toBe(suite[snapshotFile]);
  });

  test.each([
    ['open', 'warm', 'rings', /cannot open/],
    ['shut', 'warm', 'prints', /cannot shut/],
    // Mocha itself lets an unhandled rejection pass.
    ...(isMocha ? [] : ([['reject', 'warm', 'prices', /nobody listens/]] as const)),
    ['exit', 'warm', 'prices', /3/],
    ['import', 'fresh', 'prices', /cannot load/],
  ] as const)(
    'lays a failure outside any assertion (%s) at the door of a journey',
    async (site, start, title, message) => {
      const attempt = await trial(site, start, title);
      expect(outcomes(attempt)).toEqual([`${title} failed`]);
      expect(attempt.runs[0]?.failure?.message).toMatch(message);
      // The others have no hooks of their own here, and run the shop's inside the journey.
      if (site === 'shut' && seesTests && runner !== 'ava') expect(attempt.runs[0]?.failedAfterwards).toBe(true);
      if (site === 'open') expect(attempt.runs[0]?.failedAfterwards).toBeFalsy();
    },
  );

  test('loads the app anew for a fresh twin', async () => {
    expect(outcomes(await trial('load', 'fresh', 'names the currency'))).toEqual(['names the currency failed']);
  });

  test.runIf(hasHabits)('runs the rows that a mutant adds to a table, and skips those that it takes out', async () => {
    const journeys = bench.map.runs
      .filter(({ journey, status, tries }) => journey.file.includes('habits') && status === 'passed' && tries === 1)
      .map(({ journey }) => journey);
    const grown = await bench.attempt({ journeys, site: siteOf('grow') });
    expect(grown.runs.at(-1)?.status).toBe('failed');
    const shrunk = await bench.attempt({ journeys: bench.titled('takes 2'), site: siteOf('shrink') });
    expect(shrunk.runs.map(({ status }) => status)).toEqual(['passed']);
  });

  test.runIf(isMocha || runner === 'node')('takes an early exit with status 0 for no proof', async () => {
    expect(outcomes(await trial('quit', 'warm', 'prices'))).toEqual(['prices infrastructure']);
  });

  test('ends an endless loop, and then runs a file as it has come to be', async () => {
    const journeys = bench.titled('prices');
    const repeatTimeout = { journey: journeys[0]?.id ?? '', ms: 300, journeyMs: 300 };
    const hung = await bench.attempt({ journeys, site: siteOf('loop'), start: 'warm', repeatTimeout });
    expect(hung.runs.map(({ failure }) => failure?.how)).toEqual(['hang']);

    const mended = `${edition.preamble}${suite['test/shop.test.js']}`.replace("assert.fail('as ever')", '{}');
    const texts = new Map([
      ['test/shop.test.js', mended],
      ['app.js', app.replace('__waylayHeader();', '')],
    ]);
    const { runs } = await bench.attempt({
      journeys: bench.titled('is red'),
      sources: { kind: 'plain', key: 'mended', texts },
    });
    expect(runs.map(({ status, failure }) => failure?.message ?? status)).toEqual(['passed']);
  });
}

const tried = Object.values<Edition>(editions).filter(
  ({ packages }) => allTests || !/^(?:oldest|webdriverio)/.test(packages ?? ''),
);

describe.concurrent.each(tried)('$title', (edition) => {
  describe('keeps the contract', { concurrent: false }, () => contract(edition));
});
