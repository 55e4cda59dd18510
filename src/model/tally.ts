// Counts the verdicts and the lines of a report, and decides whether it has a score.
import type { LineAccount } from './mutant.js';
import type { ReportedFile, Sample } from './report.js';
import type { Verdict } from './verdict.js';

export type VerdictCounts = Record<Verdict['kind'], number>;
export type LineCounts = Record<LineAccount['kind'], number>;

type Files = readonly Pick<ReportedFile, 'mutants'>[];

export function countVerdicts(files: Files): VerdictCounts {
  const counts = { killed: 0, survived: 0, unreached: 0, inconclusive: 0, 'not-run': 0, suppressed: 0 };
  for (const file of files) for (const { verdict } of file.mutants) counts[verdict.kind] += 1;
  return counts;
}

export function countLines(files: readonly Pick<ReportedFile, 'lines'>[]): LineCounts {
  const counts = { mutated: 0, arid: 0, guarded: 0, 'held-back': 0, nothing: 0 };
  for (const file of files) for (const { kind } of file.lines) counts[kind] += 1;
  return counts;
}

export interface Certainty {
  /** Killed, survived or unreached. */
  readonly firm: number;
  /** Inconclusive or not run. */
  readonly unsettled: number;
  /** Over a fifth are unsettled. The firm verdicts then say too little of the whole to give it a score. */
  readonly isTooLow: boolean;
}

/** A `sample` stands for the mutants that were not run, so they leave no doubt beyond its interval. */
export function certaintyOf(files: Files, sample?: Sample): Certainty {
  const { killed, survived, unreached, inconclusive, 'not-run': notRun } = countVerdicts(files);
  const firm = killed + survived + unreached;
  const unsettled = inconclusive + (sample ? 0 : notRun);
  return { firm, unsettled, isTooLow: 5 * unsettled > firm + unsettled };
}

/** killed ÷ (killed + survived + unreached), from 0 to 1. Null if there is no firm verdict, or certainty is too low. */
export function scoreOf(files: Files, sample?: Sample): number | null {
  const { firm, isTooLow } = certaintyOf(files, sample);
  return firm === 0 || isTooLow ? null : countVerdicts(files).killed / firm;
}
