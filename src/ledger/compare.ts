// Warns where a run disagrees with the ledger.

import { groupBy } from '../base/collections.js';
import { capped, count } from '../base/text.js';
import { journeyName } from '../model/journey.js';
import { placeOf } from '../model/mutant.js';
import type { JudgedMutant, Report } from '../model/report.js';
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
    ...(report.outcome.kind === 'done' && !report.shard ? suspectSensor(known, before) : []),
    ...before.filter(isMiss).map((mutant) => lostKill(mutant, kills.get(mutant.id) ?? [])),
  ];
}

function isKilled({ verdict }: JudgedMutant): boolean {
  return verdict.kind === 'killed';
}

/**
 * Scores of different mutants say nothing about each other, so only the `known` ones are compared: those with an
 * earlier verdict. The ledger has kills for those of `before`.
 */
function suspectSensor(known: readonly JudgedMutant[], before: readonly JudgedMutant[]): string[] {
  const now = known.filter(isKilled).length;
  const facts = `of ${count(known.length, 'mutant')} tried before, the ledger has kills for ${before.length} and this run killed ${now}`;
  if (now === 0 && before.length >= fewestFlips) {
    const advice = 'Unless the journeys were weakened, check that they drive the twin and not another copy of the app.';
    return [`Suspect sensor: the score fell to zero: ${facts}. ${advice}`];
  }
  // A new kill by a failed assertion is just what a stronger journey makes. A struggling machine crashes and hangs.
  const killedBefore = new Set(before);
  const byAssertion = known.filter(
    (mutant) => mutant.verdict.kind === 'killed' && mutant.verdict.how === 'assertion' && !killedBefore.has(mutant),
  );
  if (now - byAssertion.length - before.length < Math.max(fewestFlips, before.length)) return [];
  const advice = 'Replay a new kill, and check that the mutant is why it fails.';
  return [`Suspect sensor: the score at least doubled through crashes and hangs: ${facts}. ${advice}`];
}

function lostKill(mutant: JudgedMutant, kills: readonly Kill[]): string {
  const killers = capped(kills, 3, ({ journey }) => `"${journeyName(journey)}"`).join(', ');
  const now = mutant.verdict.kind === 'survived' ? 'now survives' : 'is now unreached';
  return `Lost kill: ${killers} once killed ${mutant.id} at ${placeOf(mutant)}, which ${now}.`;
}
