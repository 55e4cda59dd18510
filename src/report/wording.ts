// The sentences that every report shares. They are printable, but not yet escaped for Markdown or HTML.

import { count, duration, numeral, oneLine, printable } from '../base/text.js';
import type { Failure, Step } from '../model/journey.js';
import { journeyName } from '../model/journey.js';
import type { JourneysById, Report, ReportedJourney } from '../model/report.js';
import { countLines, countVerdicts } from '../model/tally.js';
import type { Inconclusive, NotRun, Survived, Verdict } from '../model/verdict.js';
import { adviceOn, describeDifference, describeOperands } from './difference-wording.js';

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
    name: 'Fails only once instrumented',
    meaning:
      "Passes on the plain source, but not with the code that waylay adds to switch mutants on. That is expected of a check on the code's size, text or speed. " +
      'A run tries it on the plain source before it lets a mutant survive; to save that time, leave it out with "args" in waylay.config. ' +
      'If it is no such check, please report it.',
  },
  infrastructure: { name: 'Infrastructure', meaning: 'Could not be run. That says nothing about the app.' },
  skipped: { name: 'Skipped', meaning: 'The suite itself skips it.' },
};

const failures: Record<Failure['how'], string> = { assertion: 'failed', crash: 'met a crash', hang: 'hung' };

const inconclusiveCauses: Record<Inconclusive['cause'], string> = {
  flaky: 'A journey is flaky',
  infrastructure: 'The infrastructure failed',
  'known-failure': 'A journey fails without any mutant',
  instrumentation: 'Instrumenting went wrong',
  unseen: 'The probes cannot see this code',
  'blocked-host': 'The mutant tried to reach a new host',
};

const notRunCauses: Record<NotRun['cause'], string> = {
  planned: 'It is only planned',
  budget: 'The budget ended first',
  interrupted: 'The run was interrupted first',
  untrusted: 'The run cannot be trusted',
};

export function causeOf(verdict: Inconclusive | NotRun): string {
  return verdict.kind === 'inconclusive' ? inconclusiveCauses[verdict.cause] : notRunCauses[verdict.cause];
}

/** Why a mutant has its verdict and, where there is something to do, what. */
interface Explanation {
  readonly why: string;
  readonly advice?: string;
}

export function explain(verdict: Verdict, journeys: JourneysById): Explanation {
  switch (verdict.kind) {
    case 'killed': {
      const step = verdict.step ? ` at ${stepName(verdict.step)}` : '';
      return { why: `"${nameOf(verdict.journey, journeys)}" ${failures[verdict.how]}${step}.` };
    }
    case 'survived':
      return explainSurvivor(verdict);
    case 'unreached':
      return verdict.fileLoaded
        ? { why: 'No journey runs the line.', advice: 'Add a journey that does.' }
        : { why: 'The twin never loaded the file.', advice: 'Check that the app imports it, then add a journey.' };
    case 'inconclusive':
      return { why: `${causeOf(verdict)}: ${oneLine(verdict.detail, 400)}` };
    case 'not-run':
      return { why: `${causeOf(verdict)}.` };
    case 'suppressed':
      return { why: `Rule ${oneLine(verdict.rule)}: ${oneLine(verdict.reason)}` };
  }
}

function explainSurvivor({ why, difference, operands, nothingVisible, uncompared }: Survived): Explanation {
  if (difference) return { why: describeDifference(difference, 'the mutant'), advice: adviceOn(difference) };
  if (why === 'never-differed') {
    return {
      why: `Its value never differed from the original${operands ? `: ${describeOperands(operands)}` : ''}.`,
      advice: 'Add a journey with data that tells them apart.',
    };
  }
  if (nothingVisible) {
    // A recording is not all that a user sees, so this claims no more than was compared.
    return {
      why: `${uncompared ? 'It ran' : 'Its value differed'}, but no recorded text or data changed.`,
      advice:
        'If it changes what is not recorded, such as a style, assert on that. If not, add a journey in which it shows.',
    };
  }
  return uncompared
    ? { why: 'It ran, and nothing noticed.', advice: 'Add an assertion on what it does, or data for which it matters.' }
    : { why: 'It made a difference, but nothing looked.', advice: 'Add an assertion on what it does.' };
}

export function explainWhole(verdict: Verdict, journeys: JourneysById): string {
  const { why, advice } = explain(verdict, journeys);
  return advice ? `${why} ${advice}` : why;
}

export function nameOf(id: string, journeys: JourneysById): string {
  const journey = journeys.get(id);
  return journey ? journeyName(journey) : oneLine(id);
}

export function stepName({ title, place }: Step): string {
  // In a long chain of locators, keep the last one: it names the element.
  const short =
    title.length > 80 ? title.replace(/\b(?:getBy\w+|locator)\(.*\)\.(?=(?:getBy\w+|locator)\()/, '…') : title;
  return `${oneLine(short, 120)}${place ? ` (${printable(place.file)}:${place.line})` : ''}`;
}

export function replayCommand(mutant: { readonly id: string }): string {
  return `npx waylay replay ${printable(mutant.id)}`;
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

/** Says what became of every line in scope. */
export function describeLines(report: Report): string {
  const { mutated, arid, guarded, 'held-back': heldBack, nothing } = countLines(report.files);
  const total = count(mutated + arid + guarded + heldBack + nothing, report.base ? 'changed line' : 'line');
  const parts = [
    `${numeral(mutated)} mutated`,
    `${numeral(arid)} arid`,
    ...(guarded > 0 ? [`${numeral(guarded)} guarded by the compiler`] : []),
    ...(heldBack > 0 ? [`${numeral(heldBack)} held back for safety`] : []),
    `${numeral(nothing)} with nothing to mutate`,
  ];
  return `${total} in ${count(report.files.length, 'file')}${sinceBase(report)}: ${parts.join(', ')}.`;
}

function ofShard({ shard }: Report): string {
  return shard ? ` (shard ${shard.index}/${shard.count} of ${numeral(shard.mutants.length)})` : '';
}

export function sinceBase({ base }: Report): string {
  return base ? ` since ${oneLine(base.ref)} (${oneLine(base.commit.slice(0, 7))})` : '';
}
