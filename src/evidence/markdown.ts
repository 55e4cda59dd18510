// `evidence.md`: the evidence section of a pull request. Its sections are capped, so that they fit in a comment.

import { groupBy } from '../base/collections.js';
import { capped, count, numeral, oneLine, printable } from '../base/text.js';
import type { Report } from '../model/report.js';
import { journeysOf } from '../model/report.js';
import { checksMarkdown, checksTitle } from '../report/checks.js';
import { describeExposure } from '../report/exposure.js';
import { code, prose } from '../report/markdown.js';
import { describeOutcome, describeSurvival, isUnsettled } from '../report/outcome.js';
import { countMutants, describeLines, explainWhole, listVerdicts, nameOf } from '../report/wording.js';
import { describeChangesSeen, listChangesSeen } from './changes-wording.js';
import type { Evidence, EvidenceMutant } from './evidence.js';
import { journeyEvidence, list, regression } from './markdown-journeys.js';
import { headlines } from './wording.js';

const mostChangesFirst = 20;

export function renderEvidence(evidence: Evidence, report: Report): string {
  const changes = listChangesSeen(evidence).map(({ sentence, seenBy }) => `${prose(sentence)} In ${code(seenBy)}.`);
  const sections = {
    Change: change(evidence),
    'Journey evidence': journeyEvidence(evidence),
    Regression: [
      ...regression(evidence),
      prose(describeChangesSeen(evidence)),
      list(changes, mostChangesFirst, String),
    ],
    'Verifier check': verifierCheck(evidence, report),
    Impact: impact(evidence),
    'Not verified': notVerified(evidence),
  };
  const blocks = [
    '## Evidence',
    `**${headlines[evidence.outcome]}**`,
    list(evidence.reasons, 10, (reason) => prose(oneLine(reason, 2000))),
    ...Object.entries(sections).flatMap(([title, body]) => [`### ${title}`, ...body]),
    // These come last, since a comment that is too long loses its end.
    ...(changes.length > mostChangesFirst
      ? ['**The other differences**', list(changes.slice(mostChangesFirst), changes.length, String)]
      : []),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function change({ change: { sentence, refactor }, commit, uncommitted, base, trusted, redacted }: Evidence): string[] {
  const facts = [
    `Commit ${code(commit.slice(0, 7))}${uncommitted ? ', with edits that are not committed,' : ''} against`,
    `${code(oneLine(base.ref))} (${code(base.commit.slice(0, 7))}).`,
    trusted && `The verifier is that of ${code(oneLine(trusted))}.`,
    redacted && 'The journeys are numbered, and what they say is withheld.',
  ];
  return [
    sentence === null ? 'Not given.' : prose(oneLine(sentence, 1000)),
    refactor ? 'Declared a refactor: no behaviour changes.' : '',
    facts.filter(Boolean).join(' '),
  ];
}

function verifierCheck({ mutants }: Evidence, report: Report): string[] {
  const journeys = journeysOf(report);
  const placeOf = ({ file, line }: EvidenceMutant): string => code(`${printable(file)}:${line}`);
  const killers = groupBy(mutants, ({ verdict }) => (verdict.kind === 'killed' ? verdict.journey : ''));
  killers.delete('');
  const reviewOf = ({ review }: EvidenceMutant): string => {
    if (!review) return '';
    const reason = review.reason ? `: ${prose(oneLine(review.reason, 400))}` : '.';
    return ` Marked ${review.word} by ${review.by ? prose(oneLine(review.by)) : 'a reviewer'}${reason}`;
  };
  const described = (mutant: EvidenceMutant): string =>
    `${placeOf(mutant)} ${prose(oneLine(mutant.description, 120))}.`;
  const survivors = mutants.filter(({ verdict }) => verdict.kind === 'survived');
  const dismissed = mutants.filter(({ verdict, review }) => verdict.kind === 'suppressed' && review);
  const part = (title: string, total: number, ...body: string[]) =>
    total > 0 ? [`**${title} (${numeral(total)})**`, ...body] : [];

  const total = countMutants(report);
  const untried = mutants.filter(({ verdict }) => verdict.kind === 'not-run').length;
  const applied = `${untried > 0 ? `${numeral(total - untried)} of ` : ''}${count(total, 'mutant')} applied`;
  const isJudged = total > 0 && report.outcome.kind === 'done';
  return [
    isUnsettled(report) ? `**${prose(describeOutcome(report))}**` : '',
    prose(isJudged ? `${applied}: ${listVerdicts(report.files).join(', ')}.` : describeOutcome(report)),
    report.files.length > 0 ? prose(describeLines(report)) : '',
    ...part(
      'Killed',
      [...killers.values()].flat().length,
      list(
        [...killers],
        15,
        ([id, kills]) => `By ${code(nameOf(id, journeys))}: ${capped(kills, 8, placeOf).join(', ')}`,
      ),
    ),
    ...part(
      'Survived',
      survivors.length,
      prose(describeSurvival(report)),
      list(survivors, 20, (one) => `${described(one)} ${prose(explainWhole(one.verdict, journeys))}${reviewOf(one)}`),
    ),
    ...part(
      'Set aside by a reviewer',
      dismissed.length,
      list(dismissed, 10, (one) => described(one) + reviewOf(one)),
    ),
    ...(report.checks ? [`**${checksTitle}**`, ...checksMarkdown(report, 20)] : []),
  ];
}

function impact({ impact: { users, cost, method, touched } }: Evidence): string[] {
  const counted = touched && `${touched.method} The screens are those on which journeys ran a mutated line.`;
  const rows = Object.entries({
    ...(touched ? { 'Touched screens': describeExposure(touched) } : { 'Users a day': users }),
    Cost: cost,
    Method: [counted, method].filter(Boolean).join(' ') || null,
  });
  return [list(rows, 3, ([name, text]) => `${name}: ${text === null ? 'not given' : prose(oneLine(text, 1000))}`)];
}

function notVerified({ notVerified: gaps }: Evidence): string[] {
  if (gaps.length === 0) return ['The run found nothing that it could not verify.'];
  return [
    list(gaps, 25, ({ reason, items }) => [prose(reason), list(items, 8, code, '  ')].filter(Boolean).join('\n')),
  ];
}
