// Decides whether a change is ready for a person, and says why not.

import { capped, count, numeral, oneLine } from '../base/text.js';
import { journeyName } from '../model/journey.js';
import type { Report } from '../model/report.js';
import { countVerdicts } from '../model/tally.js';
import { gates } from '../project/config-schema.js';
import { describeUnsettled, isUnsettled } from '../report/outcome.js';
import { verdictNames } from '../report/wording.js';
import type { ChangesSeen, ComparedJourney, Evidence, JourneyChange } from './evidence.js';

/** `changed` fails on any difference between the recordings of the base and the change. */
export const evidenceGates = [...gates, 'changed'] as const;
export type EvidenceGate = (typeof evidenceGates)[number];

export interface Facts {
  readonly journeys: readonly ComparedJourney[];
  readonly report: Pick<Report, 'files' | 'outcome'>;
  readonly refactor: boolean;
  readonly failOn: readonly EvidenceGate[];
  readonly changesSeen?: Pick<ChangesSeen, 'compared' | 'total'>;
  /** Why the change's twin did not start, why the base's did not, and why the base's packages are not its own. */
  readonly changeFailure?: string;
  readonly baseFailure?: string;
  readonly installFailure?: string;
}

export function having(journeys: readonly ComparedJourney[], ...findings: JourneyChange[]): ComparedJourney[] {
  return journeys.filter(({ finding }) => findings.includes(finding));
}

/** The base's version of the journey fails on the change. One that merely cannot load there does not count. */
export function isContradicted({ formerlyAfter }: ComparedJourney): boolean {
  return formerlyAfter?.status === 'failed';
}

/** How the change alters this journey in a way that a refactor must not, if it does. */
export function changeToJourney(journey: ComparedJourney): string | undefined {
  const { finding, covers, origin } = journey;
  if (finding === 'fail-to-pass') return journey.before?.status === 'failed' ? 'fails on the base' : undefined;
  if (isContradicted(journey)) return 'fails on the change as the base had it';
  if (!covers) return undefined;
  if (finding === 'removed') return 'is removed';
  if (finding === 'newly-skipped') return 'is now skipped';
  return origin === 'edited' ? 'is edited' : undefined;
}

export function readinessOf(facts: Facts): Pick<Evidence, 'outcome' | 'reasons'> {
  const { baseFailure } = facts;
  if (baseFailure) {
    return {
      outcome: 'untrusted',
      reasons: [`The base could not be run, so nothing was compared. ${oneLine(baseFailure, 600)}`],
    };
  }
  const [faults, doubts] = [faultsOf(facts), doubtsOf(facts)];
  const wantsProof = !facts.refactor && having(facts.journeys, 'fail-to-pass').length === 0;
  const unrun = having(facts.journeys, 'infrastructure');
  const nothingRan =
    unrun.length > 0 &&
    unrun.length === facts.journeys.filter(({ after }) => after && after.status !== 'skipped').length;
  const mayHideProof = wantsProof && unrun.some(({ after }) => after?.status === 'passed');
  if (nothingRan || mayHideProof) doubts.push(`The infrastructure failed for ${names(unrun)}.`);
  else if (wantsProof && !facts.installFailure) faults.push(noProof(facts.journeys));

  // This leads whatever else is found, since a missing proof can itself be due to mutants that were not run.
  const unsettled = isUnsettled(facts.report) ? [describeUnsettled(facts.report)] : [];
  const reasons = [...unsettled, ...(faults.length > 0 ? faults : doubts)];
  return { outcome: faults.length > 0 ? 'not-ready' : reasons.length > 0 ? 'untrusted' : 'ready', reasons };
}

function faultsOf({ journeys, report, refactor, failOn, changeFailure, changesSeen }: Facts): string[] {
  const failures = having(journeys, 'new-failure');
  const changed = refactor ? journeys.filter(changeToJourney) : [];
  const how = capped(changed, 5, (journey) => `"${journeyName(journey)}" ${changeToJourney(journey)}`).join('; ');
  const counts = countVerdicts(report.files);
  const failed =
    report.outcome.kind === 'done' ? gates.filter((gate) => failOn.includes(gate) && counts[gate] > 0) : [];
  const differences = failOn.includes('changed') ? (changesSeen?.total ?? 0) : 0;
  return [
    ...(changeFailure ? [`The twin starts on the base, and not on the change. ${oneLine(changeFailure, 600)}`] : []),
    ...(failures.length > 0 ? [`${count(failures.length, 'new failure')}: ${names(failures)}.`] : []),
    ...(changed.length > 0 ? [`A refactor may change no journey, but ${how}.`] : []),
    ...(differences > 0 ? [`Failing, as asked, on ${count(differences, 'difference')} from the base.`] : []),
    ...failed.map((gate) => `Failing, as asked, on ${numeral(counts[gate])} ${verdictNames[gate]}.`),
  ];
}

function doubtsOf({ journeys, report: { outcome }, installFailure, refactor, failOn, changesSeen }: Facts): string[] {
  const uncompared = having(journeys, 'infrastructure').filter(({ after }) => after?.status === 'failed');
  // With the wrong packages, the base may fail or pass for a reason that is not its own.
  const restsOnBase = having(journeys, 'known-failure').length > 0 || !refactor;
  return [
    ...(outcome.kind === 'untrusted' ? [`The mutants could not be judged. ${oneLine(outcome.cause, 600)}`] : []),
    ...(uncompared.length > 0 ? [`The base could not run what fails on the change: ${names(uncompared)}.`] : []),
    ...(failOn.includes('changed') && !changesSeen?.compared
      ? ['No recordings could be compared, so nothing is known to be unchanged.']
      : []),
    ...(installFailure && restsOnBase ? [`The base's own packages could not be installed. ${installFailure}`] : []),
  ];
}

function noProof(journeys: readonly ComparedJourney[]): string {
  const passingOnBoth = having(journeys, 'passes').filter(
    ({ origin, before }) => origin !== 'unchanged' && before?.status === 'passed',
  );
  const both =
    passingOnBoth.length > 0
      ? ` ${names(passingOnBoth)} ${passingOnBoth.length === 1 ? 'passes' : 'pass'} on the base too.`
      : '';
  return `No journey fails on the base and passes on the change.${both} Add one that does, or declare --refactor.`;
}

function names(journeys: readonly ComparedJourney[]): string {
  return capped(journeys, 5, (journey) => `"${journeyName(journey)}"`).join(', ');
}
