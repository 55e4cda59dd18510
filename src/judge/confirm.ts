// Decides whether a journey's failure is the mutant's doing, and whether the suite in its own order would fail too.
import { journeyName } from '../model/journey.js';
import { type Journeys, withPrerequisites } from '../runners/dependencies.js';
import type { JourneyRun } from '../runners/runner.js';
import type { Attempt, Start } from '../slot/attempt.js';
import { costOf, predecessors, repeatable, restartMs } from '../slot/selection.js';
import { InconclusiveError, type MutantAttempts } from './mutant-attempts.js';
import { Repeats } from './repeats.js';

export type ConfirmResult =
  /** Running `sequence` on a fresh twin shows the failure. */
  | { readonly kind: 'confirmed'; readonly sequence: Journeys }
  /** It has now passed with the mutant on. */
  | { readonly kind: 'passed' }
  /** It fails with the mutant on only when earlier journeys are left out. */
  | { readonly kind: 'passes-in-order' }
  /** It fails with the mutant off too, so these journeys are not enough to judge by. */
  | { readonly kind: 'control-failed' };

/** `sequence` ends with the journey that failed in `first`, an attempt on a fresh twin. */
export async function confirm(
  attempts: MutantAttempts,
  sequence: Journeys,
  first: Attempt,
  failed: JourneyRun,
): Promise<ConfirmResult> {
  // A journey that was left out may have filled a store, so that the suite never meets the case which failed here.
  const { suiteOrder, sharedState } = attempts.input;
  const earlier = predecessors(suiteOrder, failed.journey, sharedState);
  const ran = new Set(sequence.map(({ id }) => id));
  const wasInOrder = attempts.sources === 'written' || earlier.every(({ id }) => ran.has(id));

  const repeats = new Repeats(attempts, failed);
  // The trial in order is a repeat too, so one fewer is needed before it.
  const result = await ruleOutChance(attempts, repeats, {
    sequence,
    first,
    failed,
    failuresLeftForSuiteOrder: wasInOrder ? 0 : 1,
  });
  if (result.kind !== 'confirmed' || wasInOrder) return result;
  const inOrder = withPrerequisites(suiteOrder, [...earlier, failed.journey]);
  const ending = await repeats.inOrder(inOrder);
  if (ending === 'failed-at-same-step') return result;
  const failsInOrder = ending === 'unclear' && (await repeats.repeat(inOrder, 'fresh', 0)) === 'confirmed';
  return failsInOrder ? { kind: 'confirmed', sequence: inOrder } : { kind: 'passes-in-order' };
}

interface FirstFailure {
  readonly sequence: Journeys;
  readonly first: Attempt;
  readonly failed: JourneyRun;
  /** How many of the failures that a kill needs will come from the trial in the suite's own order. */
  readonly failuresLeftForSuiteOrder: number;
}

async function ruleOutChance(
  attempts: MutantAttempts,
  repeats: Repeats,
  { sequence, first, failed, failuresLeftForSuiteOrder }: FirstFailure,
): Promise<ConfirmResult> {
  const executed = attempts.wasExecuted(first);
  let failures = executed ? failed.tries : 0;
  for (const [journeys, start] of cheapWays(attempts, sequence, first, failed)) {
    const outcome = await repeats.repeat(journeys, start, failures, failuresLeftForSuiteOrder);
    if (outcome === 'confirmed') return { kind: 'confirmed', sequence: start === 'warm' ? sequence : journeys };
    // The original failure counts only towards the first way that gets as far as repeating it.
    if (outcome === 'control-failed' && start === 'warm') attempts.needFreshTwin.add(failed.journey.id);
    else failures = 0;
  }

  let outcome = await repeats.repeat(sequence, 'fresh', failures, failuresLeftForSuiteOrder);
  if (outcome === 'control-failed' && (await repeats.controlEnds(sequence, 2, 'passed')))
    outcome = await repeats.repeat(sequence, 'fresh', 0);
  if (outcome === 'unexecuted')
    throw new InconclusiveError('unseen', 'A journey fails with the mutant on, but no probe saw its line run.');
  if (outcome === 'confirmed') return { kind: 'confirmed', sequence };
  if (outcome === 'control-failed') return { kind: outcome };

  // It failed once and then passed. A crashed server or a flaky journey explains that; otherwise the mutant is erratic.
  const isExplained = first.crash || first.startFailure || attempts.flaky.has(failed.journey.id) || !executed;
  if (isExplained || (await repeats.controlEnds(sequence, 20, 'failed'))) return { kind: 'passed' };
  const name = journeyName(failed.journey);
  throw new InconclusiveError('flaky', `"${name}" sometimes fails and sometimes passes with the mutant on.`);
}

/** Ways to repeat the failure that cost less than the whole sequence on a fresh twin. A pass there proves nothing. */
function cheapWays(
  attempts: MutantAttempts,
  sequence: Journeys,
  first: Attempt,
  failed: JourneyRun,
): [Journeys, Start][] {
  const { suite, coverage, usualTimes, exact } = attempts.input;
  const { journey } = failed;
  const seen = attempts.hitsIn(first);
  const { flaky, needsFreshTwin } = attempts.trackRecordOf(journey.id);
  if (exact || !seen || flaky) return [];
  const ways: [Journeys, Start][] = [];
  const twinIsWell = !first.crash && !first.startFailure && failed.failure?.how !== 'hang';
  const isSwitchable = attempts.sources === 'switched' && !coverage.hitOutsideJourneys && seen.journeys.has(journey.id);
  if (twinIsWell && isSwitchable && !needsFreshTwin) ways.push([repeatable(suite, journey), 'warm']);
  const alone = withPrerequisites(suite, [journey]);
  if (costOf(usualTimes, sequence) > 1.5 * costOf(usualTimes, alone) + restartMs) ways.push([alone, 'fresh']);
  return ways;
}
