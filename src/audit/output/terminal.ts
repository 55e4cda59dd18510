// What `audit` prints. The summary comes last, so that it is on screen when the output stops.

import { groupBy } from '../../base/collections.js';
import { capped, clip, oneLine, printable } from '../../base/text.js';
import { journeyName } from '../../model/journey.js';
import type { Report } from '../../model/report.js';
import { countVerdicts } from '../../model/tally.js';
import { describeExposure } from '../../report/exposure.js';
import { describeOutcome, describeSurvival } from '../../report/outcome.js';
import { mutantsToShow } from '../../report/shown-mutants.js';
import { renderReport, warnings } from '../../report/terminal.js';
import {
  headingOf,
  indent,
  type Paint,
  paintFor,
  paragraphs,
  type TerminalStyle,
  title,
} from '../../report/terminal-mutant.js';
import { countMutants, describeVerdicts, standings } from '../../report/wording.js';
import type { Audited } from '../audit.js';
import { type Audit, type AuditedJourney, findingKinds, signs } from '../audit.js';
import * as words from './wording.js';

const most = { findings: 30, items: 10, frozen: 50, rows: 40, columns: 60, name: 36 };

/** The text has no final line break. */
export function renderAudit({ audit, report }: Audited, style: TerminalStyle): string {
  if (audit.outcome.kind === 'untrusted') return renderReport(report, style);
  const paint = paintFor(style);
  const list = <Item>(name: string, items: readonly Item[], show: (item: Item) => string): string[] =>
    items.length === 0
      ? []
      : [title(name, items.length, paint), ...indent(capped(items, most.items, (item) => `· ${show(item)}`))];
  const named = (journey: AuditedJourney): string => `${journeyName(journey)}  ${paint.dim(placeOf(journey))}`;
  const unsure = audit.journeys.filter((journey) => words.isAudited(journey) && journey.unchecked.length > 0);

  return paragraphs([
    matrix(audit, paint),
    list(
      'Journeys with kills that no other makes',
      audit.journeys.filter(({ onlyKills }) => onlyKills.length > 0),
      (one) => `${journeyName(one)}: ${words.killsPhrase(one)}`,
    ),
    list(
      'Journeys that add no kill of their own',
      audit.journeys.filter(({ addsNone }) => addsNone),
      named,
    ),
    list(
      'Guarded by no journey',
      audit.unguarded,
      (one) => `${words.unguardedPlace(one)}  ${words.describeUnguarded(one)}`,
    ),
    list(
      'Survivors on the busiest screens',
      mutantsToShow(report, 'survived').flatMap(({ mutant }) =>
        mutant.traffic ? { mutant, traffic: mutant.traffic } : [],
      ),
      ({ mutant, traffic }) => `${headingOf(mutant, paint)}  ${describeExposure(traffic)}`,
    ),
    list(
      'Journeys that visit most of the traffic',
      words.journeysById(audit)(audit.traffic?.smallestSet.journeys ?? []),
      named,
    ),
    ...unnoticed(audit, paint),
    ...findingKinds.map((kind) => findings(audit, kind, paint)),
    frozen(audit, paint),
    list(
      'Set aside',
      audit.journeys.filter((one) => !words.isAudited(one)),
      (one) => `${named(one)}  ${standings[one.standing].name.toLowerCase()}`,
    ),
    list('Not checked in full', unsure, (one) => `${named(one)}  ${one.unchecked.join(', ')}`),
    warnings(report, paint),
    summary(audit, report, paint),
  ]);
}

function placeOf({ file, line }: { file: string; line: number }): string {
  return `${printable(file)}:${line}`;
}

/** A matrix too large for a terminal is left to the page. */
function matrix({ journeys, matrix: columns }: Audit, paint: Paint): string[] {
  const rows = journeys.filter(words.isAudited);
  if (columns.length === 0 || columns.length > most.columns || rows.length > most.rows) return [];
  const symbols: Record<string, string> = {
    [signs.killed]: paint.green('■'),
    [signs.failed]: paint.green('□'),
    [signs.passed]: paint.red('·'),
    [signs.untried]: paint.dim('?'),
    [signs.unreached]: ' ',
  };
  const key = `${symbols[signs.killed]} killed  ${symbols[signs.failed]} failed once  ${symbols[signs.passed]} passed  ${symbols[signs.untried]} not tried`;
  const lines = rows.map((journey) => {
    const cells = [...journey.row].map((sign) => symbols[sign]).join('');
    return `${clip(oneLine(journey.titlePath.at(-1) ?? ''), most.name).padEnd(most.name)} │${cells}│ ${journey.kills}`;
  });
  return [`${paint.bold('Kill matrix')}  ${key}`, ...indent(lines)];
}

function findings(audit: Audit, kind: (typeof findingKinds)[number], paint: Paint): string[] {
  const flagged = words.flaggedIn(audit, kind);
  if (flagged.length === 0) return [];
  const items = capped(flagged, most.findings, ({ journey, finding }) => {
    const head = `${paint.bold(placeOf(finding))}  ${journeyName(journey)}`;
    return finding.code ? `${head}\n  ${paint.dim(oneLine(finding.code, 110))}` : head;
  });
  return [
    `${paint.red(title(kind, flagged.length, paint))}  ${words.findingMeanings[kind]}`,
    ...indent(items.flatMap((item) => item.split('\n'))),
  ];
}

function unnoticed(audit: Audit, paint: Paint): string[][] {
  const journeysOf = words.journeysById(audit);
  const found = audit.suiteMutants.flatMap((one) => (one.verdict === 'unnoticed' ? one : []));
  const groups = [...groupBy(found, ({ meaning }) => meaning)].map(([meaning, own]) => [
    meaning,
    ...indent(
      capped(own, most.items, (one) =>
        `· ${placeOf(one)}  ${words.nameJourneys(journeysOf(one.journeys))}  ${paint.dim(one.operator === 'skip-journey' ? '' : oneLine(one.original, 90))}`.trimEnd(),
      ),
    ),
  ]);
  return found.length === 0 ? [] : [[title('Unnoticed suite mutants', found.length, paint), ...indent(groups.flat())]];
}

function frozen({ frozen: groups, journeys }: Audit, paint: Paint): string[] {
  if (groups.length === 0) return [];
  const byId = new Map(journeys.map((journey) => [journey.id, journey]));
  const lines = groups.flatMap((group) => [
    words.groupName(group),
    ...group.journeys.map((id) => {
      const journey = byId.get(id) as AuditedJourney;
      const notes = words.isAudited(journey)
        ? journey.findings.flatMap(({ kind }) => (kind === 'no-kills' ? [] : kind))
        : [standings[journey.standing].name.toLowerCase()];
      const name = journeyName({
        ...journey,
        titlePath: journey.titlePath.slice(Math.min(group.titlePath.length, journey.titlePath.length - 1)),
      });
      return `  ${journey.kills === 0 ? '✗' : '✓'} ${name}: ${[words.killsPhrase(journey), ...new Set(notes)].join(', ')}`;
    }),
  ]);
  const shown = capped(lines, most.frozen, (line) => clip(line, 110));
  const heading = `─ Frozen (${groups.flatMap((group) => group.journeys).length}) `;
  const width = Math.max(heading.length, ...shown.map(({ length }) => length));
  const coloured = (line: string): string => (line.startsWith('  ✗') ? paint.red(line) : line);
  return [
    `┌${heading.padEnd(width + 2, '─')}┐`,
    ...shown.map((line) => `│ ${coloured(line.padEnd(width))} │`),
    `└${'─'.repeat(width + 2)}┘`,
  ];
}

function summary(audit: Audit, report: Report, paint: Paint): string[] {
  return [
    ...(countMutants(report) > 0 ? [describeVerdicts(report)] : []),
    ...(countVerdicts(report.files).survived > 0 ? [paint.dim(describeSurvival(report))] : []),
    describeOutcome(report),
    ...words.describeTraffic(audit),
    ...words.describeSuiteMutants(audit),
    ...(audit.smallestSet.journeys.length > 0 ? [words.describeSmallestSet(audit)] : []),
    paint.bold(words.describeFindings(audit)),
    paint.dim('Full report: .waylay/out/report.html'),
  ];
}
