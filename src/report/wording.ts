// The sentences that every report shares. They are printable, but not yet escaped for Markdown or HTML.
import type { Failure, Journey, Step } from '../trials/journey.js';
import type { Inconclusive, NotRun, Verdict } from '../trials/verdict.js';
import type { Journeys } from './findings.js';
import type { Report, ReportedJourney } from './report.js';
import { countLines, countVerdicts } from './tally.js';
import { count, duration, numeral, oneLine, percent, printable } from './text.js';

export const verdictNames: Record<Verdict['kind'], string> = {
  killed: 'killed',
  survived: 'survived',
  unreached: 'unreached',
  inconclusive: 'inconclusive',
  'not-run': 'not run',
  suppressed: 'suppressed',
};

export const standings: Record<ReportedJourney['standing'], { readonly name: string; readonly meaning: string }> = {
  sound: { name: 'Sound', meaning: 'Passes with no mutant on.' },
  'known-failure': { name: 'Known failure', meaning: 'Fails without any mutant, so it was set aside.' },
  flaky: { name: 'Flaky', meaning: 'Both passed and failed with no mutant on, so its kills need more proof.' },
  'broken-by-waylay': {
    name: 'Broken by waylay',
    meaning: "Fails only once instrumented, so it was set aside. That is waylay's fault: please report it.",
  },
  infrastructure: { name: 'Infrastructure', meaning: 'Could not be run. That says nothing about the app.' },
  skipped: { name: 'Skipped', meaning: 'The suite itself skips it.' },
};

const failures: Record<Failure['how'], string> = { assertion: 'failed', crash: 'met a crash', hang: 'hung' };

const doubts: Record<Inconclusive['cause'], string> = {
  flaky: 'A journey is flaky',
  infrastructure: 'The infrastructure failed',
  'known-failure': 'A journey fails without any mutant',
  instrumentation: 'Instrumenting went wrong',
  unseen: 'The probes cannot see this code',
};

const stops: Record<NotRun['cause'], string> = {
  planned: 'It is only planned.',
  budget: 'The budget ended first.',
  interrupted: 'The run was interrupted first.',
  untrusted: 'The run cannot be trusted.',
};

/** Why a mutant has its verdict and, where there is something to do, what. */
export function explain(verdict: Verdict, journeys: Journeys): { readonly why: string; readonly advice?: string } {
  switch (verdict.kind) {
    case 'killed': {
      const step = verdict.step ? ` at ${stepName(verdict.step)}` : '';
      return { why: `"${nameOf(verdict.journey, journeys)}" ${failures[verdict.how]}${step}.` };
    }
    case 'survived':
      if (verdict.uncompared)
        return {
          why: 'It ran, and nothing noticed.',
          advice: 'Add an assertion after the step that runs it, or data for which it matters.',
        };
      return verdict.why === 'never-differed'
        ? {
            why: 'Its value never differed from the original.',
            advice: 'Add a journey with data that tells them apart.',
          }
        : { why: 'It made a difference, but nothing looked.', advice: 'Add an assertion after the step that runs it.' };
    case 'unreached':
      return verdict.fileLoaded
        ? { why: 'No journey runs the line.', advice: 'Add a journey that does.' }
        : { why: 'The twin never loaded the file.', advice: 'Check that the app imports it, then add a journey.' };
    case 'inconclusive':
      return { why: `${doubts[verdict.cause]}: ${oneLine(verdict.detail, 400)}` };
    case 'not-run':
      return { why: stops[verdict.cause] };
    case 'suppressed':
      return { why: `Rule ${oneLine(verdict.rule)}: ${oneLine(verdict.reason)}` };
  }
}

export function explainWhole(verdict: Verdict, journeys: Journeys): string {
  const { why, advice } = explain(verdict, journeys);
  return advice ? `${why} ${advice}` : why;
}

export function journeyName({ project, titlePath }: Pick<Journey, 'project' | 'titlePath'>): string {
  return oneLine(`${project ? `[${project}] ` : ''}${titlePath.join(' › ')}`);
}

export function nameOf(id: string, journeys: Journeys): string {
  const journey = journeys.get(id);
  return journey ? journeyName(journey) : oneLine(id);
}

export function stepName({ title, place }: Step): string {
  // Of a long chain of locators, the last link says most.
  const short =
    title.length > 80 ? title.replace(/\b(?:getBy\w+|locator)\(.*\)\.(?=(?:getBy\w+|locator)\()/, '…') : title;
  return `${oneLine(short, 120)}${place ? ` (${printable(place.file)}:${place.line})` : ''}`;
}

export function replayCommand(mutant: { readonly id: string }): string {
  return `npx waylay replay ${printable(mutant.id)}`;
}

/** What came of the run. The only sentence with a score, and so the only one that must withhold it. */
export function describeOutcome(report: Report): string {
  const { outcome } = report;
  if (outcome.kind === 'untrusted') return 'This run cannot be trusted, so it has no score.';
  if (outcome.kind === 'interrupted') return 'The run was interrupted, so it has no score. Its verdicts so far stand.';
  const total = countMutants(report);
  if (total === 0) return `No mutants: ${whyNoMutants(report)}.`;
  if (outcome.kind === 'planned') return `${count(total, 'mutant')} to try.`;
  if (outcome.score === null) return 'No score: no mutant was killed, survived or went unreached.';
  const { killed, survived, unreached } = countVerdicts(report.files);
  const judged = killed + survived + unreached;
  const rest = judged < total ? ` It leaves out ${count(total - judged, 'mutant')} with no firm verdict.` : '';
  return `Score ${percent(outcome.score)}: the journeys killed ${numeral(killed)} of ${count(judged, 'mutant')}.${rest}`;
}

/** How many mutants were planned. Suppressed ones were not. */
export function countMutants(report: Pick<Report, 'files'>): number {
  return report.files.flatMap((file) => file.mutants).filter(({ verdict }) => verdict.kind !== 'suppressed').length;
}

/** Such as `9 killed` and `2 survived`. */
export function listVerdicts(files: Report['files']): string[] {
  const counts = countVerdicts(files);
  const kinds = ['killed', 'survived', 'unreached', 'inconclusive', 'not-run'] as const;
  return kinds.filter((kind) => counts[kind] > 0).map((kind) => `${numeral(counts[kind])} ${verdictNames[kind]}`);
}

export function describeVerdicts(report: Report): string {
  return `${count(countMutants(report), 'mutant')}${ofShard(report)} in ${duration(report.ms)}: ${listVerdicts(report.files).join(', ')}.`;
}

/** Accounts for every line in scope. */
export function describeLines(report: Report): string {
  const { mutated, arid, guarded, nothing } = countLines(report.files);
  const total = count(mutated + arid + guarded + nothing, report.base ? 'changed line' : 'line');
  const parts = [
    `${numeral(mutated)} mutated`,
    `${numeral(arid)} arid`,
    ...(guarded > 0 ? [`${numeral(guarded)} guarded by the compiler`] : []),
    `${numeral(nothing)} with nothing to mutate`,
  ];
  return `${total} in ${count(report.files.length, 'file')}${since(report)}: ${parts.join(', ')}.`;
}

function ofShard({ shard }: Report): string {
  return shard ? ` (shard ${shard.index}/${shard.count} of ${numeral(shard.mutants.length)})` : '';
}

function since({ base }: Report): string {
  return base ? ` since ${oneLine(base.ref)} (${oneLine(base.commit.slice(0, 7))})` : '';
}

function whyNoMutants(report: Report): string {
  if (report.shard?.mutants.length) return 'the other shards have them all';
  if (report.files.some(({ lines }) => lines.length > 0)) {
    const { arid, guarded, nothing } = countLines(report.files);
    const reasons = [arid && 'is arid', guarded && 'is guarded by the compiler', nothing && 'has nothing to mutate'];
    return `every ${report.base ? 'changed ' : ''}line ${reasons.filter(Boolean).join(' or ')}`;
  }
  if (!report.base) return 'no source file of the app was found';
  if (report.files.length + report.skipped.length === 0) return `no source line was added or changed${since(report)}`;
  return `the change${since(report)} adds or changes no line of the app's source`;
}
