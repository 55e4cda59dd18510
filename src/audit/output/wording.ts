// The sentences that an audit's reports share. They are printable, but not yet escaped for HTML.

import { groupBy, sumBy } from '../../base/collections.js';
import { count, duration, numeral, oneLine, percent, printable, share } from '../../base/text.js';
import { journeyName } from '../../model/journey.js';
import type { Audit, AuditedJourney, FrozenGroup, JourneyFault, Unguarded } from '../audit.js';

export const findingMeanings: Record<JourneyFault['kind'], string> = {
  swallowed: 'The assertion was made to fail, and the journey stayed green. Look for a catch or a missing await.',
  'never-ran': 'The journey passed without running the assertion. Look for an empty loop or a dead branch.',
  'no-assertion': 'The journey makes no assertion.',
  'passes-blank': 'The journey passes against a blank twin, which gives an empty 200 to every request.',
  'no-kills': 'The journey passes with every mutant that it reaches.',
};

export interface Flagged {
  readonly journey: AuditedJourney;
  readonly finding: JourneyFault;
}

export function flaggedIn({ journeys }: Audit, kind?: JourneyFault['kind']): Flagged[] {
  return journeys.flatMap((journey) =>
    journey.findings.filter((finding) => !kind || finding.kind === kind).map((finding) => ({ journey, finding })),
  );
}

export function isAudited({ standing }: AuditedJourney): boolean {
  return standing === 'sound' || standing === 'flaky';
}

/** Gives a function that looks up journeys of the audit. It leaves out the ids of those that were not audited. */
export function journeysById({ journeys }: Audit): (ids: readonly string[]) => AuditedJourney[] {
  const byId = new Map(journeys.map((journey) => [journey.id, journey]));
  return (ids) => ids.flatMap((id) => byId.get(id) ?? []);
}

/** A helper's line belongs to many journeys, so this names the first and counts the rest. */
export function nameJourneys([first, ...others]: readonly AuditedJourney[]): string {
  if (!first) return 'No journey runs it';
  return `${journeyName(first)}${others.length > 0 ? `, and ${count(others.length, 'other journey')}` : ''}`;
}

export function describeFindings(audit: Audit): string {
  const audited = audit.journeys.filter(isAudited);
  const flagged = audited.filter(({ findings }) => findings.length > 0).length;
  const kinds = [...groupBy(flaggedIn(audit), ({ finding }) => finding.kind)].map(
    ([kind, own]) => `${numeral(own.length)} ${kind}`,
  );
  const open = audited.filter(({ unchecked }) => unchecked.length > 0).length;
  const rest = open > 0 ? ` ${count(open, 'journey')} could not be checked in full.` : '';
  if (audited.length === 0) return 'No journey was audited.';
  if (flagged === 0) return `No finding on ${count(audited.length, 'journey')}.${rest}`;
  return `Findings on ${numeral(flagged)} of ${count(audited.length, 'journey')}: ${kinds.join(', ')}.${rest}`;
}

export function describeSuiteMutants({ suiteMutants }: Audit): string[] {
  const counts = ['noticed', 'unnoticed', 'inconclusive'].flatMap((wanted) => {
    const total = suiteMutants.filter(({ verdict }) => verdict === wanted).length;
    return total > 0 ? `${numeral(total)} ${wanted}` : [];
  });
  return counts.length > 0 ? [`${count(suiteMutants.length, 'suite mutant')}: ${counts.join(', ')}.`] : [];
}

export function describeSmallestSet({ smallestSet, journeys }: Audit): string {
  const audited = journeys.filter(isAudited);
  const whole = duration(sumBy(audited, ({ ms }) => ms));
  const size = `${numeral(smallestSet.journeys.length)} of ${count(audited.length, 'journey')}`;
  return `The smallest set found that keeps every kill has ${size}, and takes ${duration(smallestSet.ms)} of ${whole}.`;
}

export function describeTraffic({ traffic, journeys }: Audit): string[] {
  if (!traffic) return [];
  const { score, drift, smallestSet: set } = traffic;
  const size = `${numeral(set.journeys.length)} of ${count(journeys.filter(isAudited).length, 'journey')}`;
  return [
    `Weighted by traffic, ${score === null ? 'there is no score' : `the score is ${percent(score)}`}. ${share(drift)} of the traffic is on routes that no audited journey visits.`,
    `The smallest set found for most of the traffic has ${size}, visits ${share(set.share)} of it, and takes ${duration(set.ms)}.`,
  ];
}

export function groupName({ file, titlePath }: FrozenGroup): string {
  return `${oneLine(titlePath.join(' › '))} (${printable(file)})`;
}

export function killsPhrase({ kills, onlyKills }: AuditedJourney): string {
  if (kills === 0) return 'no kill';
  return onlyKills.length > 0 ? `${count(kills, 'kill')}, ${numeral(onlyKills.length)} its own` : count(kills, 'kill');
}

export function unguardedPlace({ file, line, function: name }: Unguarded): string {
  return name === undefined ? printable(file) : `${printable(file)}:${line}`;
}

export function describeUnguarded({ function: name, mutants, reached }: Unguarded): string {
  const what = name === undefined ? 'the whole file' : oneLine(name, 80);
  return `${what}: ${count(mutants, 'mutant')}, ${reached ? 'run and not caught' : 'never run'}`;
}
