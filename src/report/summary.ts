// `summary.md`: a run in Markdown, small enough for a pull request comment.

import { capped, messageLines, numeral, oneLine, printable } from '../base/text.js';
import { placeOf } from '../model/mutant.js';
import type { Report } from '../model/report.js';
import { type JourneysById, journeysOf } from '../model/report.js';
import { checksMarkdown, checksTitle } from './checks.js';
import { diffOf, signs, textOf } from './diff.js';
import { describeExposure } from './exposure.js';
import { countHoles, describeHole, holesToShow, type ShownHole } from './holes.js';
import { code, fenced, prose, within } from './markdown.js';
import { journeySections, type MinorSection, planSections, verdictSection } from './minor-sections.js';
import { describeOutcome, describeSurvival } from './outcome.js';
import { mutantAnchor } from './page/address.js';
import type { ShownMutant } from './shown-mutants.js';
import { furtherSuggestions, suggestionMarkdown } from './suggestions.js';
import {
  countMutants,
  describeLines,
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

/** `pageUrl` is where the run's `report.html` can be opened, if it has been put anywhere. */
export function renderSummary(report: Report, maxBytes: number = maxSummaryBytes, pageUrl?: URL): string {
  const journeys = journeysOf(report);
  const holes = holesToShow(report);
  const intro = [describeSurvival(report), countHoles(holes)].filter(Boolean).join(' ');
  const shown = within(maxBytes * survivorsShare, renderEach(holes, journeys, pageUrl), leftOut);
  const minorSections = [
    ...verdictSection(report, 'unreached', 'Unreached'),
    ...verdictSection(report, 'inconclusive', 'Inconclusive'),
    ...verdictSection(report, 'not-run', 'Not run'),
    ...journeySections(report),
    ...planSections(report),
  ];
  const blocks = [
    '## waylay',
    ...headline(report),
    ...section('Warnings', report.warnings.length, [list(report.warnings, 10, (text) => prose(oneLine(text, 400)))]),
    ...section('Survived', holes.flat().length, [prose(intro), ...shown]),
    ...section(checksTitle, report.checks?.rows.length ?? 0, checksMarkdown(report)),
    ...minorSections.flatMap(({ title, total, groups }) => section(title, total, [groupList(groups)])),
  ];
  return `${within(maxBytes, blocks, leftOut).join('\n\n')}\n`;
}

/** One mutant: its place, its diff, why it has its verdict, how to replay it, and its address in the page. */
export function mutantMarkdown({ mutant, lines }: ShownMutant, journeys: JourneysById, pageUrl?: URL): string {
  const diff = diffOf(lines, mutant).map((line) => `${signs[line.kind]} ${textOf(line)}`);
  const passed = list(mutant.verdict.kind === 'survived' ? mutant.verdict.passed : [], 3, ({ journey, step }) => {
    return `${code(nameOf(journey, journeys))} passed over it${step ? ` at ${code(stepName(step))}` : ''}`;
  });
  return [
    `**${code(placeOf(mutant))}** ${prose(oneLine(mutant.description))}`,
    fenced('diff', diff),
    prose(explainWhole(mutant.verdict, journeys)),
    mutant.traffic && prose(describeExposure(mutant.traffic)),
    passed,
    ...suggestionMarkdown(mutant),
    `${code(replayCommand(mutant))} · ${addressOf(mutant.id, pageUrl)}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** The other survivors of a hole, if it has any. */
export function holeMarkdown(hole: ShownHole): string[] {
  const others = list(
    hole.slice(1),
    10,
    ({ mutant }) => `${code(placeOf(mutant))} ${prose(oneLine(mutant.description))}`,
  );
  return others ? [prose(describeHole(hole)), others, ...furtherSuggestions(hole.map(({ mutant }) => mutant))] : [];
}

/** A generator, so that the thousands of mutants that will not fit are never rendered. */
function* renderEach(holes: readonly ShownHole[], journeys: JourneysById, pageUrl?: URL): Iterable<string> {
  for (const hole of holes) yield [mutantMarkdown(hole[0], journeys, pageUrl), ...holeMarkdown(hole)].join('\n\n');
}

/** With no URL it stays text, since GitHub would resolve a relative link against the pull request. */
function addressOf(id: string, pageUrl: URL | undefined): string {
  const hash = `#${mutantAnchor(id)}`;
  return pageUrl ? `[In the report](<${new URL(hash, pageUrl)}>)` : code(`report.html${printable(hash)}`);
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

function groupList(groups: MinorSection['groups']): string {
  return list(groups, 8, ({ reason, items }) => `${prose(reason)}\n${list(items, 8, code, '  ')}`);
}

function list<T>(items: readonly T[], max: number, show: (item: T) => string, indent = ''): string {
  return capped(items, max, show)
    .map((item) => `${indent}- ${item}`)
    .join('\n');
}
