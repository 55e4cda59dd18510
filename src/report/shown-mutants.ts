// Picks out of a report what its readers are shown.

import { groupBy } from '../base/collections.js';
import { lineRanges, linesOf, oneLine, printable } from '../base/text.js';
import type { JudgedMutant, Report } from '../model/report.js';
import type { Verdict } from '../model/verdict.js';

/** A mutant, with the lines of its file. */
export interface ShownMutant {
  readonly mutant: JudgedMutant;
  readonly lines: readonly string[];
}

/** In source order, but for survivors that traffic has weighed: those on the busiest screens come first. */
export function mutantsToShow(report: Pick<Report, 'files'>, kind: Verdict['kind']): ShownMutant[] {
  const found = report.files.flatMap((file) => {
    const mutants = file.mutants.filter(({ verdict }) => verdict.kind === kind);
    const lines = mutants.length > 0 ? linesOf(file.source) : [];
    return mutants.map((mutant) => ({ mutant, lines }));
  });
  return found.sort((a, b) => (b.mutant.traffic?.views ?? 0) - (a.mutant.traffic?.views ?? 0));
}

/** One entry for each file, such as `src/cart.ts:3-5, 9`. */
export function placesOf(places: readonly { readonly file: string; readonly line: number }[]): string[] {
  return [...groupBy(places, ({ file }) => file)].map(
    ([file, found]) => `${printable(file)}:${lineRanges(found.map(({ line }) => line).sort((a, b) => a - b))}`,
  );
}

/** The arid lines, by rule and reason: each comment and each mark has a reason of its own. */
export function suppressionsOf(report: Report): { rule: string; reason: string; lines: number; places: string[] }[] {
  const arid = report.files.flatMap(({ path, lines }) =>
    lines.flatMap((line) => (line.kind === 'arid' ? [{ ...line, file: path }] : [])),
  );
  return [...groupBy(arid, ({ rule, reason }) => `${rule} ${reason}`).values()].map((lines) => ({
    rule: oneLine(lines[0].rule),
    reason: oneLine(lines[0].reason),
    lines: lines.length,
    places: placesOf(lines),
  }));
}
