// What came of a run, in the words that every report leads with. They are not yet escaped for Markdown or HTML.

import { groupBy } from '../base/collections.js';
import { count, numeral, percent } from '../base/text.js';
import type { Report, Sample } from '../model/report.js';
import { certaintyOf, countLines, countVerdicts, scoreOf } from '../model/tally.js';
import { causeOf, countMutants, sinceBase } from './wording.js';

/** The headline of every report: the score, or why there is none. */
export function describeOutcome(report: Report): string {
  const { outcome, files, sample } = report;
  if (outcome.kind === 'untrusted') return 'This run cannot be trusted, so it has no score.';
  if (outcome.kind === 'interrupted') return 'The run was interrupted, so it has no score. Its verdicts so far stand.';
  const total = countMutants(report);
  if (total === 0) return `No mutants: ${whyNoMutants(report)}.`;
  if (outcome.kind === 'planned') return `${count(total, 'mutant')} to try.`;
  const score = shownScore(report);
  if (score === null) return `No score: ${describeUnsettled(report)}`;
  const { firm, unsettled } = certaintyOf(files, sample);
  return [
    `Score ${percent(score)}: the journeys killed ${numeral(countVerdicts(files).killed)} of ${count(firm, 'mutant')}.`,
    ...(unsettled > 0 ? [`It leaves out ${count(unsettled, 'mutant')} with no firm verdict.`] : []),
    ...(sample ? [describeSample(sample)] : []),
  ].join(' ');
}

/** Worked out from the verdicts, since a stored report may hold a score from an older rule. */
export function shownScore({ outcome, files, sample }: Report): number | null {
  return outcome.kind === 'done' ? scoreOf(files, sample) : null;
}

/** Whether the run ended well, and yet left too many mutants without a firm verdict to have a score. */
export function isUnsettled({ outcome, files, sample }: Pick<Report, 'outcome' | 'files' | 'sample'>): boolean {
  return outcome.kind === 'done' && certaintyOf(files, sample).isTooLow;
}

/** Such as `7 of 9 mutants have no firm verdict. The budget ended first (7).`, with the commonest cause first. */
export function describeUnsettled({ files, sample }: Pick<Report, 'files' | 'sample'>): string {
  const { firm, unsettled } = certaintyOf(files, sample);
  const causes = files
    .flatMap(({ mutants }) => mutants)
    .flatMap(({ verdict }) =>
      verdict.kind === 'inconclusive' || (verdict.kind === 'not-run' && !sample) ? causeOf(verdict) : [],
    );
  const counted = [...groupBy(causes, String)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([cause, { length }]) => `${cause} (${numeral(length)}).`);
  const share = `${numeral(unsettled)} of ${count(firm + unsettled, 'mutant')} ${unsettled === 1 ? 'has' : 'have'}`;
  return [`${share} no firm verdict.`, ...counted].join(' ');
}

/** Exactly what "survived" means in this report. */
export function describeSurvival({ exact }: Pick<Report, 'exact'>): string {
  return exact
    ? 'A survivor passed the whole suite with its line broken.'
    : 'A survivor passed the journeys that reach its line, and those that the run has seen to depend on them. ' +
        'With --exact, it gets the whole suite.';
}

function describeSample({ size, population, seed, interval }: Sample): string {
  const [low, high] = interval.map(percent);
  const sample = `That is a sample of ${numeral(size)} of ${count(population, 'mutant')} (seed ${seed}).`;
  return `${sample} The 95% confidence interval is ${low} to ${high}.`;
}

function whyNoMutants(report: Report): string {
  if (report.shard?.mutants.length) return 'the other shards have them all';
  if (report.files.some(({ lines }) => lines.length > 0)) {
    const { arid, guarded, 'held-back': heldBack, nothing } = countLines(report.files);
    const reasons = [
      arid && 'is arid',
      guarded && 'is guarded by the compiler',
      heldBack && 'is held back for safety',
      nothing && 'has nothing to mutate',
    ];
    return `every ${report.base ? 'changed ' : ''}line ${reasons.filter(Boolean).join(' or ')}`;
  }
  if (!report.base) return 'no source file of the app was found';
  const since = sinceBase(report);
  if (report.files.length + report.skipped.length === 0) return `no source line was added or changed${since}`;
  return `the change${since} adds or changes no line of the app's source`;
}
