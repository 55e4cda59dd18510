// What `run` and `list` print. The summary comes last, where the eye is when the output stops.
import { type Aside, journeyAsides, planAsides, verdictAside } from './asides.js';
import { checksText, checksTitle } from './checks.js';
import { findingsOf, journeysOf } from './findings.js';
import type { Report } from './report.js';
import {
  diffLines,
  headingOf,
  indent,
  type Look,
  type Paint,
  paintFor,
  paragraphs,
  survivorLines,
  title,
} from './terminal-mutant.js';
import { capped, messageLines, numeral, oneLine } from './text.js';
import { countMutants, describeLines, describeOutcome, describeVerdicts } from './wording.js';

const most = { survivors: 50, unreached: 10, groups: 10, findings: 20, planItems: 5, warnings: 20 };

/** The text has no final line break. */
export function renderReport(report: Report, look: Look): string {
  const paint = paintFor(look);
  return paragraphs([
    ...survivors(report, paint),
    ...unreached(report, paint),
    ...[
      ...verdictAside(report, 'inconclusive', 'Inconclusive'),
      ...verdictAside(report, 'not-run', 'Not run'),
      ...journeyAsides(report),
    ].map((aside) => asideLines(aside, most.findings, paint)),
    ...planAsides(report).map((aside) => asideLines(aside, most.planItems, paint)),
    report.checks ? [paint.bold(checksTitle), ...indent(checksText(report))] : [],
    warnings(report, paint),
    [...summary(report, paint), paint.dim('Full report: .waylay/out/report.html')],
  ]);
}

/** Every mutant is shown, since that is what was asked for. The text has no final line break. */
export function renderPlan(report: Report, look: Look): string {
  const paint = paintFor(look);
  return paragraphs([
    ...findingsOf(report, 'not-run').map((one) => [headingOf(one.mutant, paint), ...indent(diffLines(one, paint))]),
    ...planAsides(report).map((aside) => asideLines(aside, most.planItems, paint)),
    warnings(report, paint),
    summary(report, paint),
  ]);
}

function survivors(report: Report, paint: Paint): string[][] {
  const found = findingsOf(report, 'survived');
  if (found.length === 0) return [];
  const journeys = journeysOf(report);
  const rest = found.length - most.survivors;
  return [
    [paint.red(title('Survived', found.length, paint))],
    ...found.slice(0, most.survivors).map((finding) => survivorLines(finding, journeys, paint)),
    rest > 0 ? [`… and ${numeral(rest)} more in the full report`] : [],
  ];
}

/** A few get their diffs. Many come from whole blocks that no journey enters, and line ranges show those better. */
function unreached(report: Report, paint: Paint): string[][] {
  const found = findingsOf(report, 'unreached');
  const diffs = found.length > most.unreached ? [] : found;
  return [
    ...verdictAside(report, 'unreached', 'Unreached').map((aside) => asideLines(aside, most.findings, paint)),
    ...diffs.map((finding) => [headingOf(finding.mutant, paint), ...indent(diffLines(finding, paint))]),
  ];
}

function asideLines({ title: name, total, groups }: Aside, maxItems: number, paint: Paint): string[] {
  const body = capped(groups, most.groups, ({ reason, items }) =>
    [reason, ...indent(capped(items, maxItems, (item) => paint.dim(`· ${item}`)))].join('\n'),
  );
  return [title(name, total, paint), ...indent(body.flatMap((group) => group.split('\n')))];
}

export function warnings(report: Report, paint: Paint): string[] {
  if (report.warnings.length === 0) return [];
  const lines = capped(report.warnings, most.warnings, (warning) => `! ${oneLine(warning, 1000)}`);
  return [paint.yellow(title('Warnings', report.warnings.length, paint)), ...indent(lines)];
}

function summary(report: Report, paint: Paint): string[] {
  const { outcome } = report;
  const lines = [
    ...(report.files.length > 0 ? [describeLines(report)] : []),
    ...(outcome.kind !== 'planned' && countMutants(report) > 0 ? [describeVerdicts(report)] : []),
  ];
  const headline = paint.bold(describeOutcome(report));
  if (outcome.kind !== 'untrusted') return [...lines, headline];
  const cause = messageLines(outcome.cause, 40).map((line) => `│ ${line}`);
  return [...lines, paint.red(headline), ...indent(cause), oneLine(outcome.remedy, 1000)];
}
