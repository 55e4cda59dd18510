// Warns where a run disagrees with the ledger.
import { placeOf } from '../report/findings.js';
import type { JudgedMutant, Report } from '../report/report.js';
import { groupBy } from '../report/tally.js';
import { capped, count } from '../report/text.js';
import { journeyName } from '../report/wording.js';
import type { Kill } from './kill.js';
import type { Ledger } from './ledger.js';
import { isMiss } from './misses.js';

/** One verdict that flips is an ordinary edit to a journey, whatever it does to a small score. */
const fewestFlips = 2;

/** `ledger` must have been read before the run's kills were recorded. */
export function compareWithLedger(ledger: Ledger, report: Report): string[] {
  if (report.outcome.kind !== 'done' && report.outcome.kind !== 'interrupted') return [];
  // A kill by a runner that took no part was not put to the test.
  const standing = ledger.kills.filter((kill) => !kill.lossAccepted && report.runners.includes(kill.journey.runner));
  const kills = groupBy(standing, ({ mutant }) => mutant.id);
  const judged = report.files.flatMap((file) => file.mutants).filter((one) => isKilled(one) || isMiss(one));
  const known = judged.filter(({ id }) => kills.has(id) || ledger.misses.has(id));
  const before = known.filter(({ id }) => kills.has(id));
  return [
    ...(report.outcome.kind === 'done' && !report.shard
      ? suspicion(known.length, before.length, known.filter(isKilled).length)
      : []),
    ...before.filter(isMiss).map((mutant) => loss(mutant, kills.get(mutant.id) ?? [])),
  ];
}

function isKilled({ verdict }: JudgedMutant): boolean {
  return verdict.kind === 'killed';
}

/** Scores of different mutants say nothing about each other, so only those with an earlier verdict are compared. */
function suspicion(known: number, before: number, now: number): string[] {
  if (Math.abs(now - before) < fewestFlips) return [];
  const facts = `of ${count(known, 'mutant')} tried before, the ledger has kills for ${before} and this run killed ${now}`;
  if (now === 0) {
    const advice = 'Unless the journeys were weakened, check that they drive the twin and not another copy of the app.';
    return [`Suspect sensor: the score fell to zero: ${facts}. ${advice}`];
  }
  if (now < 2 * before) return [];
  const advice = 'Unless the journeys were strengthened, replay a new kill and check that the mutant is why it fails.';
  return [`Suspect sensor: the score at least doubled: ${facts}. ${advice}`];
}

function loss(mutant: JudgedMutant, kills: readonly Kill[]): string {
  const killers = capped(kills, 3, ({ journey }) => `"${journeyName(journey)}"`).join(', ');
  const now = mutant.verdict.kind === 'survived' ? 'now survives' : 'is now unreached';
  return `Lost kill: ${killers} once killed ${mutant.id} at ${placeOf(mutant)}, which ${now}.`;
}
