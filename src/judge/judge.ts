// Takes one mutant from its first trial to its verdict.
import type { Failure } from '../model/journey.js';
import type { JourneyResult } from '../model/report.js';
import type { Killed, Survived, Verdict } from '../model/verdict.js';
import { type Journeys, withSetupAndTeardown } from '../runners/dependencies.js';
import type { Attempt, Attempter } from '../slot/attempt.js';
import { type SitesHit, wasHit } from '../slot/coverage.js';
import { reaching, withEarlierInFile } from '../slot/selection.js';
import { confirm } from './confirm.js';
import { firstJourneys, neverDiffered } from './first-journeys.js';
import { InconclusiveError, type JudgeInput, MutantAttempts } from './mutant-attempts.js';
import { widen, withQuickJourneysOfRunnerProcess } from './widen.js';

export interface Judgement {
  readonly verdict: Verdict;
  /** One result for each journey of each attempt, controls included. */
  readonly trials: readonly JourneyResult[];
  /** The ids of the journeys that were taken to be flaky, whether that was known before or found here. */
  readonly flaky: readonly string[];
  /** Likewise, of those that end differently when earlier ones are left out. */
  readonly orderDependent: readonly string[];
  /** The ids of those that were found here to fail on a used twin, with no mutant on. */
  readonly needFreshTwin?: readonly string[];
  /** How far the killer had come in its own code when it failed. Only an audit has probes there. */
  readonly killerHits?: SitesHit;
}

/** Every journey has passed with the mutant on. `attempt` is the last, and its twin is still up. */
interface Passed {
  readonly kind: 'passed';
  readonly journeys: Journeys;
  readonly attempt: Attempt;
}

export const controlsFail = 'The journeys fail with no mutant on, too';
const maxRounds = 12;

export async function judge(input: JudgeInput, attempt: Attempter): Promise<Judgement> {
  const attempts = new MutantAttempts(input, attempt);
  const verdict = await reachVerdict(attempts).catch((error) => {
    if (error instanceof InconclusiveError) return error.verdict;
    throw error;
  });
  return {
    verdict,
    trials: attempts.results,
    flaky: [...attempts.flaky],
    orderDependent: [...attempts.orderDependent],
    needFreshTwin: [...attempts.needFreshTwin],
    killerHits: attempts.killerHits,
  };
}

async function reachVerdict(attempts: MutantAttempts): Promise<Verdict> {
  const { suite, coverage, plainSourceJourneys } = attempts.input;
  const isReached = wasHit(coverage) && reaching(suite, coverage).length > 0;
  const outcome = isReached ? await tryReachingJourneys(attempts) : undefined;
  if (outcome?.kind === 'killed') return outcome;
  const verdict: Verdict = outcome ? survival(attempts, outcome) : { kind: 'unreached', fileLoaded: true };
  if (plainSourceJourneys.length === 0) return verdict;

  attempts.sources = 'written';
  const onPlainSource = await runUntilKilledOrPassed(attempts, plainSourceJourneys, plainSourceJourneys);
  return onPlainSource.kind === 'killed' ? onPlainSource : verdict;
}

async function tryReachingJourneys(attempts: MutantAttempts): Promise<Killed | Passed> {
  const { suite, coverage, hasUnprobedCode } = attempts.input;
  const first = firstJourneys(attempts);
  const early =
    first && (await runUntilKilledOrPassed(attempts, withQuickJourneysOfRunnerProcess(attempts.input, first)));
  if (early?.kind === 'killed') return early;
  if (early && neverDiffered(attempts.input) && attempts.sources === 'switched' && attempts.hitsIn(early.attempt))
    return early;

  const chosen = withQuickJourneysOfRunnerProcess(
    attempts.input,
    withSetupAndTeardown(suite, reaching(suite, coverage)),
  );
  const passedEarly = new Set(early?.journeys);
  const outcome =
    early && chosen.every((one) => passedEarly.has(one)) ? early : await runUntilKilledOrPassed(attempts, chosen);
  if (outcome.kind === 'killed') return outcome;

  // The switch may not have worked: a cache can keep the line from running, and code with no probe runs the original.
  if (attempts.sources === 'switched' && (hasUnprobedCode || !attempts.hitsIn(outcome.attempt))) {
    attempts.sources = 'forced-on';
    attempts.cold = true;
    return runUntilKilledOrPassed(attempts, suite);
  }
  const wider = await widen(attempts, outcome.journeys, outcome.attempt);
  return wider.length > outcome.journeys.length ? runUntilKilledOrPassed(attempts, wider) : outcome;
}

/** Runs the journeys in order on a fresh twin, until one kills or all have passed. It may add others of `suite`. */
async function runUntilKilledOrPassed(
  attempts: MutantAttempts,
  chosen: Journeys,
  suite = attempts.input.suite,
): Promise<Killed | Passed> {
  const firstResult = attempts.results.length;
  let journeys = withEarlierInFile(suite, chosen, attempts.orderDependent);
  // What passed on other sources, or beside other journeys, may well fail here.
  attempts.passedWithMutant.clear();
  for (let round = 0; round < maxRounds; round++) {
    const attempt = await attempts.trial(journeys, { start: 'fresh' });
    const failed = attempt.runs.find(
      ({ journey, status }) => status === 'failed' && !attempts.passedWithMutant.has(journey.id),
    );
    if (!failed) {
      if (!attempt.startFailure && attempts.haveAllPassed(journeys, firstResult))
        return { kind: 'passed', journeys, attempt };
      continue;
    }
    // A journey that was left out might have undone whatever the hook or teardown objects to.
    if (failed.failedAfterwards && journeys.length < suite.length) {
      journeys = suite;
      continue;
    }
    const { id } = failed.journey;
    const sequence = journeys.slice(0, journeys.findIndex((journey) => journey.id === id) + 1);
    const result = await confirm(attempts, sequence, attempt, failed);
    if (result.kind === 'confirmed') {
      const ids = result.sequence.map((journey) => journey.id) as [string, ...string[]];
      const killed: Killed = { kind: 'killed', journey: id, sequence: ids, ...(failed.failure as Failure) };
      attempts.noteKill(attempt, failed.journey);
      const crashedAtLoad =
        killed.how === 'crash' && attempts.hitsIn(attempt)?.journeys.size === 0 && sequence.length === 1;
      return attempt.startFailure || crashedAtLoad ? { ...killed, stopsStart: true } : killed;
    }

    const isPartial = journeys.length < suite.length;
    if (result.kind === 'passes-in-order' || (result.kind === 'control-failed' && isPartial))
      attempts.orderDependent.add(id);
    if (result.kind !== 'passed' && isPartial) {
      // The journey may need some that were left out: first the earlier ones of its file, and then the whole suite.
      const withEarlier = withEarlierInFile(suite, journeys, attempts.orderDependent);
      journeys = result.kind === 'control-failed' && withEarlier.length > journeys.length ? withEarlier : suite;
    } else if (result.kind !== 'control-failed') {
      // It has passed with the mutant on, so its failure is no kill. The next round goes on past it.
      attempts.passedWithMutant.add(id);
    } else if (!attempts.cold) {
      // It fails without the mutant too, even in the whole suite. Try again with a new runner process.
      attempts.cold = true;
    } else throw new InconclusiveError('flaky', `${controlsFail}: ${failed.failure?.message}`);
  }
  throw new InconclusiveError(
    'flaky',
    `The journeys did not all pass in ${maxRounds} tries, and none failed every time.`,
  );
}

function survival(attempts: MutantAttempts, { attempt }: Passed): Survived {
  const { suite, coverage: mapped, site } = attempts.input;
  const seen = attempts.hitsIn(attempt);
  if (!seen) throw new InconclusiveError('unseen', 'The line ran for the map, but not once the mutant was on.');
  // A map made with several workers may have credited the line to a journey that only ran at the same time.
  const sure = [...mapped.journeys].filter(([id, { unsure }]) => !unsure || seen.journeys.has(id));
  const reached = reaching(suite, sure.length > 0 ? { ...mapped, journeys: new Map(sure) } : mapped);
  const skipped = new Set(attempt.runs.flatMap(({ journey, status }) => (status === 'skipped' ? journey.id : [])));
  const notSkipped = reached.filter(({ id }) => !skipped.has(id));
  const passed = (notSkipped.length > 0 ? notSkipped : reached).map(({ id }) => ({
    journey: id,
    step: (seen.journeys.get(id) ?? mapped.journeys.get(id))?.step,
  }));
  const why = neverDiffered(attempts.input) ? 'never-differed' : 'nothing-looked';
  const survived: Survived = { kind: 'survived', why, passed: passed as [(typeof passed)[0]] };
  return site.comparesValues ? survived : { ...survived, uncompared: true };
}
