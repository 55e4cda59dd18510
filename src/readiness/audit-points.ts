// The points that the last audit and the ledger settle.
import type { Audit, AuditedJourney, JourneyFault } from '../audit/audit.js';
import { describeSuiteMutants, flaggedIn, isAudited } from '../audit/output/wording.js';
import { count, numeral, percent, printable } from '../base/text.js';
import type { Kill } from '../ledger/kill.js';
import { type Journey, journeyName, type Place } from '../model/journey.js';
import { type Finding, failed, notMeasured, passed, some } from './point.js';

export const runAudit = 'Run `npx waylay audit`, with no paths, tags, base or budget.';

/** A sampled score whose interval is wider than this says too little. */
const widestInterval = 0.2;

const placeOf = ({ file, line }: Place): string => `${printable(file)}:${line}`;
const quoted = (journey: Journey): string => `"${journeyName(journey)}"`;

function lacks(
  audit: Audit,
  kinds: readonly JourneyFault['kind'][],
  words: Record<'fault' | 'none' | 'next', string>,
): Finding {
  const audited = audit.journeys.filter(isAudited);
  const flagged = kinds.flatMap((kind) => flaggedIn(audit, kind));
  const ofAll = (journeys: readonly AuditedJourney[]) =>
    `${numeral(new Set(journeys).size)} of ${count(audited.length, 'journey')}`;
  if (flagged.length > 0) {
    const places = some(flagged, ({ finding }) => `${placeOf(finding)} (${finding.kind})`);
    return failed(`${words.fault}: ${ofAll(flagged.map(({ journey }) => journey))}, at ${places}.`, words.next);
  }
  const open = audited.filter(({ unchecked }) => unchecked.some((kind) => kinds.includes(kind)));
  if (open.length > 0 || audited.length === 0)
    return notMeasured(
      `The audit could not check ${ofAll(open)} for this.`,
      'See "Not checked in full" in what `npx waylay audit` prints.',
    );
  return passed(`Of ${count(audited.length, 'journey')}, ${words.none}.`);
}

export function asserts(audit: Audit): Finding {
  return lacks(audit, ['no-assertion', 'swallowed', 'never-ran'], {
    fault: 'With no assertion, or one that cannot fail',
    none: 'each makes an assertion, and none swallows or skips one',
    next: 'Give each an awaited assertion that always runs.',
  });
}

export function failsOnBlank(audit: Audit): Finding {
  return lacks(audit, ['passes-blank'], {
    fault: 'Green against an app that answers with empty pages',
    none: 'none is green against an app that answers with empty pages',
    next: 'Assert something that only the working app shows.',
  });
}

export function noticesSuiteMutants(audit: Audit): Finding {
  const having = (wanted: string) => audit.suiteMutants.filter(({ verdict }) => verdict === wanted);
  const [fact = 'The audit made no suite mutant.'] = describeSuiteMutants(audit);
  if (having('unnoticed').length > 0)
    return failed(
      fact,
      `A change could weaken ${some(having('unnoticed'), placeOf)} unseen. .waylay/out/report.html says why.`,
    );
  const isSettled = having('noticed').length > 0 && having('inconclusive').length === 0 && !audit.sample;
  return isSettled ? passed(fact) : notMeasured(audit.sample ? `${fact} That is only a sample.` : fact, runAudit);
}

/** `warnings` are those of the comparison with the ledger. */
export function hasSoundScore({ outcome, sample, journeys }: Audit, warnings: readonly string[]): Finding {
  if (outcome.kind !== 'done' || outcome.score === null)
    return failed(
      'The audit has no score, since too few mutants have a firm verdict.',
      'Mend the cause that `npx waylay audit` leads with.',
    );
  const score = `The audit's score is ${percent(outcome.score)}`;
  const doubt = warnings.find((warning) => /^(?:Suspect sensor|Lost kill)/.test(warning));
  const unsound = journeys.filter(({ standing }) => standing !== 'sound' && standing !== 'skipped');
  const [low, high] = sample?.interval ?? [0, 0];
  if (doubt) return failed(`${score}. ${doubt}`, 'Run `npx waylay verify`.');
  if (outcome.score === 0)
    return failed(
      `${score}: no journey killed anything.`,
      'Check that the journeys drive the twin, and not another copy of the app.',
    );
  if (unsound.length > 0)
    return failed(`${score}, but not every journey passes reliably.`, `Mend ${some(unsound, quoted)}.`);
  if (high - low > widestInterval)
    return failed(
      `${score}, but its sample allows ${percent(low)} to ${percent(high)}.`,
      'Raise --sample or --budget.',
    );
  return passed(`${score}. It rests on journeys that pass reliably, and agrees with the ledger.`);
}

/** `journeys` are those that pass, without the ones that only set up or tear down. */
export function killInLedger(journeys: readonly Journey[], kills: readonly Kill[]): Finding {
  const killers = new Set(kills.flatMap(({ journey, lossAccepted }) => (lossAccepted ? [] : journey.id)));
  const without = journeys.filter(({ id }) => !killers.has(id));
  const fact = `The ledger has a kill for ${numeral(journeys.length - without.length)} of ${count(journeys.length, 'journey')}.`;
  if (journeys.length === 0) return notMeasured('No journey passes.', 'See the first point.');
  if (without.length === 0) return passed(fact);
  return failed(
    fact,
    `Run \`npx waylay audit\` and commit .waylay/ledger. If that finds none, strengthen ${some(without, quoted)}.`,
  );
}
