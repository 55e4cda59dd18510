// Repeats one journey's failure with the mutant on, and runs its controls with the mutant off.
import { isDeepStrictEqual } from 'node:util';
import type { Journeys } from '../runners/dependencies.js';
import { cutShort, type JourneyRun, placeKey } from '../runners/runner.js';
import { type Attempt, type AttemptRequest, isGreen, type Start } from '../slot/attempt.js';
import { InconclusiveError, type JudgeInput, type MutantAttempts } from './mutant-attempts.js';
import { failuresInOrder, type RequiredRuns, requiredRuns } from './policy.js';

type Outcome = 'confirmed' | 'passed' | 'control-failed' | 'unexecuted';

export class Repeats {
  readonly #id: string;
  #waysTried = 0;
  #controlWasCutShort = false;
  #timeout: AttemptRequest['repeatTimeout'];

  constructor(
    private readonly attempts: MutantAttempts,
    private readonly failed: JourneyRun,
  ) {
    this.#id = failed.journey.id;
    this.#timeout = attempts.input.exact ? undefined : repeatTimeoutFor(attempts.input, failed);
  }

  /**
   * Makes as many controls and trials as a kill needs, given that `failures` have been seen and `failuresLeftForSuiteOrder` will follow.
   * The controls come first, so that a journey which fails every second time is found out.
   */
  async repeat(journeys: Journeys, start: Start, failures: number, failuresLeftForSuiteOrder = 0): Promise<Outcome> {
    const required = requiredRuns(this.attempts.trackRecordOf(this.#id), this.#waysTried++ > 0);
    if (!(await this.#controlsPass(journeys, start, required))) return 'control-failed';
    let executed = failures > 0;
    const wanted = required.failures - failuresLeftForSuiteOrder;
    let spareTrials = wanted + 3;
    // However many retries the first failure had, one more must come after the controls.
    for (let count = Math.min(failures, required.failures - 1); count < wanted; ) {
      const attempt = await this.#trial(journeys, start);
      const run = this.#runIn(attempt);
      const wasExecuted = this.attempts.wasExecuted(attempt);
      if (run && isGreen(run)) return 'passed';
      if (start === 'warm' && (run?.status !== 'failed' || !wasExecuted)) return 'passed';
      executed ||= wasExecuted;
      // Where an earlier journey now brings the twin down, this one cannot pass either.
      if (run?.status === 'failed' || attempt.crash || attempt.startFailure) count++;
      else if (spareTrials-- === 0)
        throw new InconclusiveError('flaky', 'The journeys fail in another place each time.');
    }
    return executed ? 'confirmed' : 'unexecuted';
  }

  /** The last trials, each on a fresh twin and behind the journeys that the suite runs first. */
  async inOrder(journeys: Journeys): Promise<'failed-at-same-step' | 'passed' | 'unclear'> {
    for (let left = failuresInOrder(this.attempts.trackRecordOf(this.#id)); left > 0; left--) {
      const attempt = await this.#trial(journeys, 'fresh');
      const run = this.#runIn(attempt);
      if (run && isGreen(run)) return 'passed';
      const isSameStep = isDeepStrictEqual(run?.failure?.step?.place, this.failed.failure?.step?.place);
      if (run?.status !== 'failed' || !isSameStep || !this.attempts.wasExecuted(attempt)) return 'unclear';
    }
    return 'failed-at-same-step';
  }

  /** Makes up to `controls`, with the suite's own timeouts, and says whether one ended as `ending`. */
  async controlEnds(journeys: Journeys, controls: number, ending: 'passed' | 'failed'): Promise<boolean> {
    const hadShortTimeout = this.#timeout !== undefined;
    this.#timeout = undefined;
    for (let count = 0; count < controls; count++) {
      const attempt = await this.attempts.control(journeys, { start: 'fresh' });
      const run = this.#runIn(attempt);
      if (!run || attempt.crash || !(ending === 'passed' ? isGreen(run) : run.status === 'failed')) continue;
      // A control that only ran out of the shortened time, and passes at once with the full time, has not flaked.
      const wasOnlySlow = ending === 'passed' && hadShortTimeout && count === 0 && this.#controlWasCutShort;
      if (!wasOnlySlow) this.attempts.flaky.add(this.#id);
      return true;
    }
    return false;
  }

  async #controlsPass(journeys: Journeys, start: Start, required: RequiredRuns): Promise<boolean> {
    for (let passes = 0, failures = 0; passes < required.controls; ) {
      const attempt = await this.attempts.control(journeys, { start, repeatTimeout: this.#timeout });
      const run = this.#runIn(attempt);
      this.#controlWasCutShort =
        run?.failure?.how === 'hang' || run?.failure?.message === cutShort || Boolean(attempt.crash);
      if (run && isGreen(run)) passes++;
      else if (failures++ === required.allowedControlFailures) return false;
    }
    return true;
  }

  #trial(journeys: Journeys, start: Start): Promise<Attempt> {
    return this.attempts.trial(journeys, { start, repeatTimeout: this.#timeout, goesOn: () => true });
  }

  #runIn({ runs }: Attempt): JourneyRun | undefined {
    return runs.find(({ journey }) => journey.id === this.#id);
  }
}

/**
 * The first failure had the suite's own timeouts. The repeats only rule out chance, so they wait a few times as long
 * as the step usually takes, and the controls get the same limit.
 */
function repeatTimeoutFor(
  input: JudgeInput,
  { journey, failure, ms, waits }: JourneyRun,
): AttemptRequest['repeatTimeout'] {
  const usual = input.usualTimes.get(journey.id);
  const place = failure?.step?.place;
  const stepMs = place && usual?.waits?.[placeKey(place)];
  const journeyMs = 3 * (usual?.ms ?? ms) + 3000;
  const enoughMs = 2 * (stepMs ?? 0) + 400;
  // A failure that did not come of waiting must be repeated as it was: a mutant may be slow, and yet right.
  const waited = place && stepMs !== undefined && (waits?.[placeKey(place)] ?? ms) > 2 * enoughMs;
  if (!waited && failure?.how !== 'hang') return undefined;
  return {
    journey: journey.id,
    place: waited ? place : undefined,
    ms: enoughMs,
    journeyMs: failure?.how === 'hang' ? journeyMs : journeyMs + ms,
  };
}
