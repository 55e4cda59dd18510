// Counts the verdicts and the lines of a report.
import type { LineAccount } from '../plan/mutant.js';
import type { Verdict } from '../trials/verdict.js';
import type { ReportedFile } from './report.js';

export type VerdictCounts = Record<Verdict['kind'], number>;
export type LineCounts = Record<LineAccount['kind'], number>;

export function countVerdicts(files: readonly Pick<ReportedFile, 'mutants'>[]): VerdictCounts {
  const counts = { killed: 0, survived: 0, unreached: 0, inconclusive: 0, 'not-run': 0, suppressed: 0 };
  for (const file of files) for (const { verdict } of file.mutants) counts[verdict.kind] += 1;
  return counts;
}

export function countLines(files: readonly Pick<ReportedFile, 'lines'>[]): LineCounts {
  const counts = { mutated: 0, arid: 0, guarded: 0, nothing: 0 };
  for (const file of files) for (const { kind } of file.lines) counts[kind] += 1;
  return counts;
}

/** killed ÷ (killed + survived + unreached), from 0 to 1, or null if no mutant has one of those verdicts. */
export function scoreOf(files: readonly Pick<ReportedFile, 'mutants'>[]): number | null {
  const { killed, survived, unreached } = countVerdicts(files);
  const judged = killed + survived + unreached;
  return judged === 0 ? null : killed / judged;
}

/** The groups come in the order of their first members. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, [T, ...T[]]> {
  const groups = new Map<Key, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
