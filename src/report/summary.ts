// `summary.md`: a run in Markdown, small enough for a pull request comment.
import { type Aside, journeyAsides, planAsides, verdictAside } from './asides.js';
import { checksMarkdown, checksTitle } from './checks.js';
import { diffOf, signs, textOf } from './diff.js';
import { type Finding, findingsOf, type Journeys, journeysOf, placeOf } from './findings.js';
import { code, fenced, prose, within } from './markdown.js';
import type { Report } from './report.js';
import { capped, messageLines, numeral, oneLine } from './text.js';
import {
  countMutants,
  describeLines,
  describeOutcome,
  describeVerdicts,
  explainWhole,
  nameOf,
  replayCommand,
  stepName,
} from './wording.js';

/** GitHub takes 65,536 characters in a comment. The rest is left for whoever posts this. */
export const maxSummaryBytes = 60_000;
const survivorsShare = 2 / 3;
const leftOut = '_The rest is in `.waylay/out/report.html`._';

export function renderSummary(report: Report, maxBytes: number = maxSummaryBytes): string {
  const journeys = journeysOf(report);
  const survivors = findingsOf(report, 'survived');
  const shown = within(maxBytes * survivorsShare, renderEach(survivors, journeys), leftOut);
  const asides = [
    ...verdictAside(report, 'unreached', 'Unreached'),
    ...verdictAside(report, 'inconclusive', 'Inconclusive'),
    ...verdictAside(report, 'not-run', 'Not run'),
    ...journeyAsides(report),
    ...planAsides(report),
  ];
  const blocks = [
    '## waylay',
    ...headline(report),
    ...section('Warnings', report.warnings.length, [list(report.warnings, 10, (text) => prose(oneLine(text, 400)))]),
    ...section('Survived', survivors.length, shown),
    ...section(checksTitle, report.checks?.rows.length ?? 0, checksMarkdown(report)),
    ...asides.flatMap(({ title, total, groups }) => section(title, total, [groupList(groups)])),
  ];
  return `${within(maxBytes, blocks, leftOut).join('\n\n')}\n`;
}

/** One mutant: its place, its diff, why it has its verdict, and how to replay it. */
export function renderFinding({ mutant, lines }: Finding, journeys: Journeys): string {
  const diff = diffOf(lines, mutant).map((line) => `${signs[line.kind]} ${textOf(line)}`);
  const passed = list(mutant.verdict.kind === 'survived' ? mutant.verdict.passed : [], 3, ({ journey, step }) => {
    return `${code(nameOf(journey, journeys))} passed over it${step ? ` at ${code(stepName(step))}` : ''}`;
  });
  return [
    `**${code(placeOf(mutant))}** ${prose(oneLine(mutant.description))}`,
    fenced('diff', diff),
    prose(explainWhole(mutant.verdict, journeys)),
    passed,
    code(replayCommand(mutant)),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Lazily, since few of many thousands will fit. */
function* renderEach(findings: readonly Finding[], journeys: Journeys): Iterable<string> {
  for (const finding of findings) yield renderFinding(finding, journeys);
}

function headline(report: Report): string[] {
  const { outcome } = report;
  const cause = outcome.kind === 'untrusted' && [
    fenced('text', messageLines(outcome.cause, 10)),
    prose(oneLine(outcome.remedy, 1000)),
  ];
  return [
    `**${prose(describeOutcome(report))}**`,
    ...(cause || []),
    ...(countMutants(report) > 0 ? [prose(describeVerdicts(report))] : []),
    ...(report.files.length > 0 ? [prose(describeLines(report))] : []),
  ];
}

function section(title: string, total: number, blocks: string[]): string[] {
  return total > 0 ? [`### ${title} (${numeral(total)})`, ...blocks] : [];
}

function groupList(groups: Aside['groups']): string {
  return list(groups, 8, ({ reason, items }) => `${prose(reason)}\n${list(items, 8, code, '  ')}`);
}

function list<T>(items: readonly T[], max: number, show: (item: T) => string, indent = ''): string {
  return capped(items, max, show)
    .map((item) => `${indent}- ${item}`)
    .join('\n');
}
