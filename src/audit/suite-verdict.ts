// The verdict on a suite mutant. It is unnoticed only once the search for anything that would notice it has ended.
import type { SuiteJourney } from '../runners/runner.js';
import type { Site } from '../slot/sites.js';
import type { AuditedSuiteMutant } from './audit.js';
import type { Conclusions } from './conclusions.js';
import { isSkip, type SuiteMutant } from './reading/suite-code.js';

const meanings: Readonly<Record<string, string>> = {
  'delete-assertion': 'Nothing depends on this check: without it, its journey still kills every mutant that it did.',
  'weaken-matcher': 'Nothing depends on the value that this check expects: a weaker one kills as much.',
  'early-wait': 'Nothing depends on this wait: without it, its journey passes and kills as much.',
  'drop-step': 'Nothing depends on this step: without it, its journey passes and kills as much.',
  'skip-journey': 'Nothing depends on this journey: it has no kill to lose.',
};

export function suiteVerdictOf(suiteMutant: SuiteMutant, conclusions: Conclusions): AuditedSuiteMutant {
  const { audited, matrix, weakenings } = conclusions.state;
  const journeys = audited.running(suiteMutant.site);
  const mutant = {
    ...suiteMutant.mutant,
    line: suiteMutant.mutant.location.start.line,
    journeys: journeys.map(({ id }) => id),
  };
  // A journey that is skipped loses every kill that it has.
  const killer = isSkip(suiteMutant) ? journeys.find((journey) => matrix.killsOf(journey).length > 0) : undefined;
  const lost = killer && (matrix.killsOf(killer)[0] as Site).mutant.id;
  const noticed =
    killer && lost
      ? ({ how: 'lost-kill', journey: killer.id, mutant: lost } as const)
      : weakenings.noticed.get(suiteMutant);
  if (noticed) return { ...mutant, verdict: 'noticed', noticed };
  const doubt = doubtAbout(suiteMutant, journeys, conclusions);
  if (doubt) return { ...mutant, verdict: 'inconclusive', meaning: doubt };
  const meaning =
    journeys.length === 0 ? 'Nothing depends on this check: no journey runs it.' : meanings[mutant.operator];
  return { ...mutant, verdict: 'unnoticed', meaning: meaning as string };
}

function doubtAbout(
  mutant: SuiteMutant,
  journeys: readonly SuiteJourney[],
  conclusions: Conclusions,
): string | undefined {
  const { observer, audited, weakenings, assertions } = conclusions.state;
  if (mutant.assertion && assertions.isDead(mutant.assertion) && weakenings.staysGreen(mutant)) return undefined;
  if (!conclusions.state.finished) return 'The audit ended first.';
  if (isSkip(mutant)) {
    const isNeeded = (journey: SuiteJourney): boolean =>
      audited.journeys.some((other) => other !== journey && observer.withNeeds([other]).includes(journey));
    if (journeys.some((journey) => audited.isSetupJourney(journey) || isNeeded(journey)))
      return 'It kills nothing itself, but other journeys may need it.';
    return journeys.every((journey) => conclusions.killsNothing(journey))
      ? undefined
      : 'Some of its trials could not be judged.';
  }
  if (!weakenings.staysGreen(mutant)) return 'Its journey is flaky, or could not be run.';
  if (journeys.some((journey) => conclusions.statesOf(journey).has(undefined)))
    return 'Only a sample of the mutants that its journey reaches was tried.';
  return journeys.some((journey) => conclusions.statesOf(journey).has('unsure'))
    ? 'Some trials of its journey could not be judged.'
    : undefined;
}
