// What `run` and `list` print. The summary comes last, so that it is on screen when the output stops.

import { capped, messageLines, numeral, oneLine } from '../base/text.js';
import type { Report } from '../model/report.js';
import { journeysOf } from '../model/report.js';
import { checksText, checksTitle } from './checks.js';
import { countHoles, describeHole, holesToShow, type ShownHole } from './holes.js';
import { journeySections, type MinorSection, planSections, verdictSection } from './minor-sections.js';
import { describeOutcome, describeSurvival, isUnsettled } from './outcome.js';
import { mutantsToShow, type ShownMutant } from './shown-mutants.js';
import {
  diffLines,
  headingOf,
  indent,
  type Paint,
  paintFor,
  paragraphs,
  survivorLines,
  type TerminalStyle,
  title,
} from './terminal-mutant.js';
import { countMutants, describeLines, describeVerdicts } from './wording.js';

const most = { holes: 50, unreached: 10, groups: 10, items: 20, planItems: 5, warnings: 20 };

/** The text has no final line break. */
export function renderReport(report: Report, style: TerminalStyle): string {
  const paint = paintFor(style);
  return paragraphs([
    ...survivors(report, paint),
    ...unreached(report, paint),
    ...[
      ...verdictSection(report, 'inconclusive', 'Inconclusive'),
      ...verdictSection(report, 'not-run', 'Not run'),
      ...journeySections(report),
    ].map((section) => sectionLines(section, most.items, paint)),
    ...planSections(report).map((section) => sectionLines(section, most.planItems, paint)),
    report.checks ? [paint.bold(checksTitle), ...indent(checksText(report))] : [],
    warnings(report, paint),
    [...summary(report, paint), paint.dim('Full report: .waylay/out/report.html')],
  ]);
}

/** Every mutant is shown, since that is what was asked for. The text has no final line break. */
export function renderPlan(report: Report, style: TerminalStyle): string {
  const paint = paintFor(style);
  return paragraphs([
    ...mutantsToShow(report, 'not-run').map((one) => [headingOf(one.mutant, paint), ...indent(diffLines(one, paint))]),
    ...planSections(report).map((section) => sectionLines(section, most.planItems, paint)),
    warnings(report, paint),
    summary(report, paint),
  ]);
}

function survivors(report: Report, paint: Paint): string[][] {
  const holes = holesToShow(report);
  if (holes.length === 0) return [];
  const journeys = journeysOf(report);
  const rest = holes.slice(most.holes).flat().length;
  const intro = [describeSurvival(report), countHoles(holes)].filter(Boolean).join(' ');
  return [
    [paint.red(title('Survived', holes.flat().length, paint)), paint.dim(intro)],
    ...holes
      .slice(0, most.holes)
      .map((hole) => [...survivorLines(hole[0], journeys, paint), ...indent(holeLines(hole, paint))]),
    rest > 0 ? [`… and ${numeral(rest)} more in the full report`] : [],
    holes.flat().some(canBeAsserted) ? [`To write the missing assertions: ${paint.cyan('npx waylay suggest')}`] : [],
  ];
}

function canBeAsserted({ mutant: { verdict } }: ShownMutant): boolean {
  return verdict.kind === 'survived' && Boolean(verdict.difference?.lines.length);
}

function holeLines(hole: ShownHole, paint: Paint): string[] {
  const others = capped(hole.slice(1), most.items, ({ mutant }) => `· ${headingOf(mutant, paint)}`);
  return others.length > 0 ? [describeHole(hole), ...indent(others)] : [];
}

/** A few get their diffs. Many come from whole blocks that no journey enters, and line ranges show those better. */
function unreached(report: Report, paint: Paint): string[][] {
  const found = mutantsToShow(report, 'unreached');
  const diffs = found.length > most.unreached ? [] : found;
  return [
    ...verdictSection(report, 'unreached', 'Unreached').map((section) => sectionLines(section, most.items, paint)),
    ...diffs.map((shown) => [headingOf(shown.mutant, paint), ...indent(diffLines(shown, paint))]),
  ];
}

function sectionLines({ title: name, total, groups }: MinorSection, maxItems: number, paint: Paint): string[] {
  const body = capped(groups, most.groups, ({ reason, items }) =>
    [reason, ...indent(capped(items, maxItems, (item) => paint.dim(`· ${item}`)))].join('\n'),
  );
  return [title(name, total, paint), ...indent(body.flatMap((group) => group.split('\n')))];
}

export function warnings(report: Pick<Report, 'warnings'>, paint: Paint): string[] {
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
  if (isUnsettled(report)) return [paint.yellow(headline), ...lines];
  if (outcome.kind !== 'untrusted') return [...lines, headline];
  const cause = messageLines(outcome.cause, 40).map((line) => `│ ${line}`);
  return [...lines, paint.red(headline), ...indent(cause), oneLine(outcome.remedy, 1000)];
}
