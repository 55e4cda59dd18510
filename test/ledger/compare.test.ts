// What a run is warned of, given the runs before it.
import { rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compareWithLedger } from '../../src/ledger/compare.js';
import { readLedger, recordKills } from '../../src/ledger/ledger.js';
import type { Report } from '../../src/model/report.js';
import type { Verdict } from '../../src/model/verdict.js';
import { waylayPath } from '../../src/project/project.js';
import { emptyProject, killedBy, reportWith, survived } from '../report/samples.js';

const verdicts: Record<string, Verdict> = {
  K: killedBy('j-total'),
  C: killedBy('j-total', { how: 'crash' }),
  H: killedBy('j-total', { how: 'hang' }),
  s: survived,
  u: { kind: 'unreached', fileLoaded: true },
  '?': { kind: 'inconclusive', cause: 'flaky', detail: '' },
  '-': { kind: 'not-run', cause: 'budget' },
};

/** One letter for each mutant. */
const run = (letters: string, more?: Partial<Report>) =>
  reportWith(
    [...letters].flatMap((one) => verdicts[one] ?? []),
    more,
  );

async function projectAfter(letters: string) {
  const project = emptyProject();
  await recordKills(project, run(letters));
  return project;
}

const kindsOf = (warnings: string[]) => warnings.map((warning) => warning.match(/Lost|zero|doubled/)?.[0]).join(' ');

test.each([
  ['a first run', '', 'KKKKss', ''],
  ['the same again', 'KKss', 'KKss', ''],
  ['a new change that nothing guards', 'KKK', '---sss', ''],
  ['a new change that is well guarded', 'Kss', 'KssKKKKKK', ''],
  ['one more assertion', 'Ks', 'KK', ''],
  ['a modest rise', 'KKKss', 'KKKKK', ''],
  ['no firm verdicts', 'KKK', '??-', ''],
  ['one lost kill', 'Ks', 'ss', 'Lost'],
  ['some lost kills', 'KKK', 'Ksu', 'Lost Lost'],
  ['a fall to zero', 'KKs', 'sus', 'zero Lost Lost'],
  ['an assertion that doubles the kills', 'KKsu', 'KKKK', ''],
  ['a first assertion', 'sss', 'KKC', ''],
  ['a doubling by a crash and a hang', 'KKsu', 'KKCH', 'doubled'],
  ['a rise from nothing by hangs', 'sss', 'HHs', 'doubled'],
])('%s: %j and then %j', async (_, before, now, expected) => {
  expect(kindsOf(compareWithLedger(readLedger(await projectAfter(before)), run(now)))).toBe(expected);
});

test('a lost kill names the journey and the break', async () => {
  expect(compareWithLedger(readLedger(await projectAfter('K')), run('u'))).toEqual([
    'Lost kill: "cart › shows the total" once killed mutant-0 at src/f0.ts:1, which is now unreached.',
  ]);
});

test.each<[Partial<Report>, string]>([
  [{ runners: ['vitest'] }, ''],
  [{ outcome: { kind: 'untrusted', cause: '', remedy: '' } }, ''],
  [{ outcome: { kind: 'interrupted' } }, 'Lost Lost'],
])('a run with %j is compared only as far as is sound', async (more, expected) => {
  expect(kindsOf(compareWithLedger(readLedger(await projectAfter('KK')), run('ss', more)))).toBe(expected);
});

test('an accepted loss is not warned of', async () => {
  const ledger = readLedger(await projectAfter('KK'));
  const kills = ledger.kills.map((kill) => ({ ...kill, lossAccepted: {} }));
  expect(compareWithLedger({ ...ledger, kills }, run('ss'))).toEqual([]);
});

test('a cache that is gone or damaged costs only the check for doubling', async () => {
  const project = await projectAfter('KKss');
  writeFileSync(waylayPath(project, 'cache/misses.json'), '{');
  expect(compareWithLedger(readLedger(project), run('KKCC'))).toEqual([]);
  rmSync(waylayPath(project, 'cache'), { recursive: true });
  expect(kindsOf(compareWithLedger(readLedger(project), run('ssss')))).toBe('zero Lost Lost');
});
