// `run --shard` and `merge`, against one whole run.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { merge } from '../../src/jobs/merge.js';
import type { Report } from '../../src/model/report.js';
import { readOutput, readReport, scratchFolder, waylay, writeFiles } from '../support/index.js';
import { sums, verdictsOf, verdictsOfSums } from '../support/sums.js';

const [project, artifacts] = [sums(), scratchFolder('artifacts')];
const shards: Report[] = [];

// They take turns in one folder, so the second finds the kills of the first in the ledger.
beforeAll(async () => {
  for (const index of [1, 2]) {
    const { status, output } = await waylay(project, ['run', '--shard', `${index}/2`, '--fail-on', 'not-run']);
    expect([status, output]).toEqual([0, expect.stringContaining(`2 mutants (shard ${index}/2 of 4)`)]);
    cpSync(join(project, '.waylay/out'), join(artifacts, `shard-${index}`), { recursive: true });
    shards.push(readReport(project));
  }
});

const timeless = (text: string) => JSON.parse(text, (key, value) => (/^(ms|duration|trials)$/.test(key) ? 0 : value));
const ledgerOf = (dir: string) => readdirSync(join(dir, '.waylay/ledger'), { recursive: true }).sort();

test('merged shards give the reports, the ledger and the exit status of one run', async () => {
  rmSync(join(project, '.waylay'), { recursive: true });
  await waylay(project, ['run']);
  const elsewhere = scratchFolder('no-checkout');
  const { status, output } = await waylay(elsewhere, ['merge', artifacts, '--fail-on', 'survived']);
  expect(status, output).toBe(1);
  expect(verdictsOf(readReport(elsewhere))).toEqual(verdictsOfSums);
  expect(timeless(readOutput(elsewhere, 'report.json'))).toEqual(timeless(readOutput(project, 'report.json')));
  expect(ledgerOf(elsewhere)).toEqual(ledgerOf(project));
});

/** Merges the first shard with an altered second. */
function mergeWith(alter: (report: Report) => object | string, dir = scratchFolder('merge')): Promise<Report> {
  const altered = alter(shards[1] as Report);
  writeFiles(dir, { 'two/report.json': typeof altered === 'string' ? altered : JSON.stringify(altered) });
  return merge({ dir }, [join(artifacts, 'shard-1'), 'two']);
}
const stamped = (stamp: object) => (report: Report) => ({ ...report, shard: { ...report.shard, ...stamp } });

test.each([
  [/different commits/, stamped({ commit: 'f'.repeat(40) })],
  [/different edits/, stamped({ source: 'other' })],
  [/splits into 2 and 3/, stamped({ count: 3 })],
  [/different plans/, stamped({ mutants: [] })],
  [/different settings/, stamped({ settings: 'other' })],
  [/both shard 1\/2/, stamped({ index: 1 })],
  [/whole run/, (report: Report) => ({ ...report, shard: undefined })],
  [/2 mutants went astray/, (report: Report) => ({ ...report, files: [] })],
  [/not valid JSON/, (report: Report) => JSON.stringify(report).slice(0, 99)],
  [/version 2/, (report: Report) => ({ ...report, version: 2 })],
])('merge refuses, and writes nothing: %s', async (cause, alter) => {
  const dir = scratchFolder('merge');
  await expect(mergeWith(alter, dir)).rejects.toThrow(cause);
  expect(existsSync(join(dir, '.waylay'))).toBe(false);
});

test('merge names the shard that is missing', async () => {
  const { status, stderr } = await waylay(artifacts, ['merge', 'shard-2']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('Shard 1/2 is missing')]);
});

test('one shard that cannot be trusted, or was interrupted, leaves the whole with no score', async () => {
  const untrusted = await mergeWith((report) => ({
    ...report,
    outcome: { kind: 'untrusted', cause: 'x', remedy: 'y' },
  }));
  expect(untrusted.outcome).toEqual({ kind: 'untrusted', cause: 'Shard 2/2: x', remedy: 'y' });
  expect(verdictsOf(untrusted)).toEqual(['1 not-run', '2 not-run', '3 not-run', '4 not-run', '5 suppressed']);
  const interrupted = await mergeWith((report) => ({ ...report, outcome: { kind: 'interrupted' } }));
  expect([interrupted.outcome, verdictsOf(interrupted)]).toEqual([{ kind: 'interrupted' }, verdictsOfSums]);
});

test('a journey that fails in one shard alone puts its kill, and the survivors that it never met, in doubt', async () => {
  const merged = await mergeWith((report) => ({
    ...report,
    journeys: report.journeys.map((one) =>
      one.titlePath[0] === 'checks' ? { ...one, standing: 'known-failure' } : one,
    ),
  }));
  expect(verdictsOf(merged)).toEqual(['1 inconclusive', '2 inconclusive', '3 unreached', '4 killed', '5 suppressed']);
  expect(merged.journeys.map(({ standing }) => standing)).toEqual(['flaky', 'sound', 'sound']);
});

test('a shard with no mutant starts nothing, and its stamp shows an edit', async () => {
  writeFiles(project, { 'app.test.js': `${readFileSync(join(project, 'app.test.js'))}// edited\n` });
  const { status, output } = await waylay(project, ['run', '--shard', '5/5']);
  expect([status, output]).toEqual([0, expect.stringContaining('the other shards have them all')]);
  const [before, after] = [shards[0]?.shard, readReport(project).shard];
  expect([after?.commit === before?.commit, after?.source === before?.source]).toEqual([true, false]);
});
