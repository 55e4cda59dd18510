// The lesser parts of a report, grouped so that thousands of them take a few lines in the terminal or in Markdown.
import type { Verdict } from '../trials/verdict.js';
import { journeysOf, placesOf, suppressionsOf } from './findings.js';
import type { Report } from './report.js';
import { groupBy } from './tally.js';
import { oneLine, printable } from './text.js';
import { explainWhole, journeyName, standings } from './wording.js';

/** Things that share a reason. */
export interface Group {
  readonly reason: string;
  readonly items: readonly string[];
}

export interface Aside {
  readonly title: string;
  readonly total: number;
  readonly groups: readonly Group[];
}

/** What is true of the plan, whether or not it was run. */
export function planAsides(report: Report): Aside[] {
  const rules = suppressionsOf(report);
  // A file that could not be read may be the app's own, so it must not be the one that a cap leaves out.
  const files = report.skipped.toSorted((a, b) => Number(b.kind === 'unreadable') - Number(a.kind === 'unreadable'));
  const skipped = [...groupBy(files, ({ reason }) => oneLine(reason))];
  return [
    {
      title: 'Suppressed lines',
      total: rules.reduce((sum, { lines }) => sum + lines, 0),
      groups: rules.map(({ rule, reason, places }) => ({ reason: `${rule}: ${reason}`, items: places })),
    },
    {
      title: 'Skipped files',
      total: report.skipped.length,
      groups: skipped.map(([reason, found]) => ({ reason, items: found.map(({ path }) => printable(path)) })),
    },
  ].filter(({ total }) => total > 0);
}

/** The mutants of one verdict, by why they have it. */
export function verdictAside(report: Report, kind: Verdict['kind'], title: string): Aside[] {
  const journeys = journeysOf(report);
  const mutants = report.files.flatMap((file) => file.mutants).filter(({ verdict }) => verdict.kind === kind);
  const byReason = groupBy(mutants, ({ verdict }) => explainWhole(verdict, journeys));
  const groups = [...byReason].map(([reason, found]) => ({
    reason,
    items: placesOf(found.map(({ file, location }) => ({ file, line: location.start.line }))),
  }));
  return mutants.length > 0 ? [{ title, total: mutants.length, groups }] : [];
}

/** The journeys that are not sound. Each standing has its own lane, so that none is mistaken for another. */
export function journeyAsides(report: Report): Aside[] {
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
