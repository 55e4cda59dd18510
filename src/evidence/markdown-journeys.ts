// The two sections of `evidence.md` that are about journeys.

import { capped, count, numeral, oneLine, printable } from '../base/text.js';
import { journeyName } from '../model/journey.js';
import { code, prose } from '../report/markdown.js';
import { stepName } from '../report/wording.js';
import type { ComparedJourney, Evidence, Result, TraceFiles } from './evidence.js';
import { changeToJourney, having, isContradicted } from './readiness.js';
import { describeProof, describeTotals, regressionParts } from './wording.js';

const origins = { new: 'New in this change.', edited: 'Edited in this change.', unchanged: '' };

export function journeyEvidence(evidence: Evidence): string[] {
  const { journeys, change, redacted } = evidence;
  if (!change.refactor) {
    return [describeProof(evidence), list(having(journeys, 'fail-to-pass'), 10, (one) => proof(one, redacted))];
  }
  const changed = journeys.filter(changeToJourney);
  const same = journeys.filter((journey) => journey.covers && !changeToJourney(journey));
  const stateOf = ({ finding, origin }: ComparedJourney): string => {
    if (finding !== 'passes') return finding === 'fail-to-pass' ? 'passes on the change' : finding.replace('-', ' ');
    return origin === 'new' ? 'new, and passes on both sides' : 'unchanged, and passes on both sides';
  };
  return [
    describeProof(evidence),
    list([...changed, ...same], 30, (one) => `${heading(one, redacted)}: ${changeToJourney(one) ?? stateOf(one)}.`),
  ];
}

export function regression(evidence: Evidence): string[] {
  const parts = regressionParts(evidence).map(({ title, journeys }) => {
    const items = list(journeys, 10, (one) => `${heading(one, evidence.redacted)} ${account(one)}`.trim(), '  ');
    return journeys.length > 0 ? `- **${title} (${numeral(journeys.length)})**\n${items}` : `- ${title}: none.`;
  });
  return [describeTotals(evidence), parts.join('\n')];
}

function heading(journey: ComparedJourney, redacted: boolean): string {
  return `${code(journeyName(journey))}${redacted ? '' : ` (${code(`${printable(journey.file)}:${journey.line}`)})`}`;
}

function proof(journey: ComparedJourney, redacted: boolean): string {
  const { before, pages = [], requests = [], recordings: traced } = journey;
  const paths = (title: string, found: readonly string[]): string =>
    found.length > 0 ? `${title}: ${capped(found, 10, (one) => code(oneLine(one, 100))).join(', ')}` : '';
  const files = (kept?: TraceFiles) => [...(kept?.videos ?? []), ...(kept?.traces ?? [])];
  const unloaded =
    before?.status === 'unloadable' ? ' It cannot load there, and counts because it kills a mutant.' : '';
  const facts = [
    `On the base: ${ending(before) || 'failed.'}${unloaded}`,
    paths('Pages', pages),
    paths('Requests', requests),
    redacted || pages.length + requests.length > 0 ? '' : 'No page or request was seen.',
    paths('Before', files(traced?.before)),
    paths('After', files(traced?.after)),
  ];
  const title = `${heading(journey, redacted)} ${origins[journey.origin]}`.trim();
  return `${title}\n${list(facts.filter(Boolean), 6, String, '  ')}`;
}

function account(journey: ComparedJourney): string {
  const { finding, before, after, formerlyBefore } = journey;
  if (finding === 'removed' || finding === 'newly-skipped') {
    const then = isContradicted(journey)
      ? ` As the base had it, it fails on the change. ${ending(journey.formerlyAfter)}`
      : '';
    return `${finding === 'removed' ? 'Removed.' : 'Now skipped.'}${then}`;
  }
  if (finding === 'new-failure') return `${origins[journey.origin]} ${ending(after)}`.trim();
  if (finding === 'known-failure') {
    const [then, now] = [(before ?? formerlyBefore)?.failure?.step?.place, after?.failure?.step?.place];
    const moved =
      then && now && (then.file !== now.file || then.line !== now.line) ? ' On the base it fails elsewhere.' : '';
    return `${ending(after)}${moved}`;
  }
  const isTroubled = (result?: Result) => result?.status === finding || result?.failure !== undefined;
  const [side, result] = isTroubled(after) || !isTroubled(before) ? ['change', after] : ['base', before];
  const recovered = finding !== 'flaky' && result?.status === 'passed' ? ' It passed when run again.' : '';
  return `On the ${side}, in ${count(result?.runs ?? 0, 'run')}.${recovered} ${ending(result)}`.trim();
}

function ending(result: Result | undefined): string {
  if (result?.status === 'blocked') return 'It fails only after an earlier journey has.';
  if (!result?.failure) return '';
  const { message, step } = result.failure;
  return `${code(oneLine(message, 200) || 'no message')}${step ? ` at ${prose(stepName(step))}` : ''}.`;
}

export function list<T>(items: readonly T[], max: number, show: (item: T) => string, indent = ''): string {
  return capped(items, max, show)
    .map((item) => `${indent}- ${item}`)
    .join('\n');
}
