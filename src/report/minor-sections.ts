// The lesser parts of a report, grouped so that thousands of them take a few lines in the terminal or in Markdown.

import { groupBy, sumBy } from '../base/collections.js';
import { oneLine, printable } from '../base/text.js';
import { journeyName } from '../model/journey.js';
import { heldBackWording } from '../model/mutant.js';
import type { Report } from '../model/report.js';
import { journeysOf } from '../model/report.js';
import type { Verdict } from '../model/verdict.js';
import { placesOf, suppressionsOf } from './shown-mutants.js';
import { explainWhole, standings } from './wording.js';

/** Things that share a reason. */
export interface Group {
  readonly reason: string;
  readonly items: readonly string[];
}

export interface MinorSection {
  readonly title: string;
  readonly total: number;
  /** A group has a `total` where its items are not what the section counts, as with ranges of lines. */
  readonly groups: readonly (Group & { readonly total?: number })[];
}

/** The lines and files that got no mutant. These are known from the plan, so `list` shows them too. */
export function planSections(report: Report): MinorSection[] {
  const rules = suppressionsOf(report);
  // A file that could not be read may be the app's own, so it must not be the one that a cap leaves out.
  const files = report.skipped.toSorted((a, b) => Number(b.kind === 'unreadable') - Number(a.kind === 'unreadable'));
  const skipped = [...groupBy(files, ({ reason }) => oneLine(reason))];
  return [
    heldBackSection(report),
    {
      title: 'Suppressed lines',
      total: sumBy(rules, ({ lines }) => lines),
      groups: rules.map(({ rule, reason, places, lines }) => ({
        reason: `${rule}: ${reason}`,
        items: places,
        total: lines,
      })),
    },
    {
      title: 'Skipped files',
      total: report.skipped.length,
      groups: skipped.map(([reason, found]) => ({ reason, items: found.map(({ path }) => printable(path)) })),
    },
  ].filter(({ total }) => total > 0);
}

export function heldBackSection({ files }: Report): MinorSection {
  const held = files.flatMap(({ path, lines }) =>
    lines.flatMap((line) => (line.kind === 'held-back' ? [{ ...line, file: path }] : [])),
  );
  const groups = [...groupBy(held, ({ protects }) => protects)].map(([protects, lines]) => {
    const { reason, remedy } = heldBackWording[protects];
    return { reason: `No mutant, since ${reason}. ${remedy}`, items: placesOf(lines), total: lines.length };
  });
  return { title: 'Held-back lines', total: held.length, groups };
}

/** The mutants of one verdict, by why they have it. */
export function verdictSection(report: Report, kind: Verdict['kind'], title: string): MinorSection[] {
  const journeys = journeysOf(report);
  const mutants = report.files.flatMap((file) => file.mutants).filter(({ verdict }) => verdict.kind === kind);
  const byReason = groupBy(mutants, ({ verdict }) => explainWhole(verdict, journeys));
  const groups = [...byReason].map(([reason, found]) => ({
    reason,
    items: placesOf(found.map(({ file, location }) => ({ file, line: location.start.line }))),
  }));
  return mutants.length > 0 ? [{ title, total: mutants.length, groups }] : [];
}

/** The journeys that are not sound. Each standing has its own section, so that none is mistaken for another. */
export function journeySections(report: Report): MinorSection[] {
  const unsound = report.journeys.filter(({ standing }) => standing !== 'sound');
  return [...groupBy(unsound, ({ standing }) => standing)].map(([standing, journeys]) => {
    const items = journeys.map((journey) => {
      const failure = journey.failure ? `: ${oneLine(journey.failure.message, 160)}` : '';
      return `${journeyName(journey)} (${printable(journey.file)}:${journey.line})${failure}`;
    });
    const { name, meaning } = standings[standing];
    return { title: `Journeys: ${name.toLowerCase()}`, total: items.length, groups: [{ reason: meaning, items }] };
  });
}
