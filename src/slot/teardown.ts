// Ends a suite as its runner would, with the mutant still on. A suite is red if that fails, so a journey takes the blame.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Failure } from '../model/journey.js';
import type { JourneyRun, RunnerSession } from '../runners/runner.js';
import { type Attempt, type AttemptRequest, wentWrong } from './attempt.js';
import { failedRun } from './failures.js';
import { keyOf } from './sites.js';

const teardownStep = 'the teardown';

function isSameProgram(a: AttemptRequest, b: AttemptRequest): boolean {
  return a.site === b.site && (a.sources && keyOf(a.sources)) === (b.sources && keyOf(b.sources));
}

/** An attempt whose last journey failed is red already. The map goes on all the same, to see the teardown's lines. */
export function ranToTheEnd({ journeys, goesOn }: AttemptRequest, runs: readonly JourneyRun[]): boolean {
  const last = runs.at(-1);
  if (!last) return false;
  return journeys === 'all'
    ? !wentWrong(last) || Boolean(goesOn?.(last))
    : !wentWrong(last) && runs.length >= journeys.length;
}

export class Teardown {
  /** The last attempt, if it passed and its teardown then changed the twin. */
  #tornDown: AttemptRequest | undefined;
  /** The suites whose teardown failed in the last attempt, each with its message and the run that took the blame. */
  readonly #failed = new Map<number, { readonly message: string; readonly blamed: JourneyRun }>();
  /** The twin is no longer as the last attempt's journeys left it. */
  changedTwin = false;

  constructor(
    private readonly sessions: readonly RunnerSession[],
    private readonly runDir: string,
  ) {}

  /**
   * A warm attempt with the same mutant wants to see what the last attempt left behind, such as a filled cache. If the
   * teardown has taken that away, this is the attempt to repeat first, with no teardown.
   */
  toRepeatBefore(request: AttemptRequest): AttemptRequest | undefined {
    const last = this.#tornDown;
    return last && request.start === 'warm' && request.site !== undefined && isSameProgram(last, request)
      ? last
      : undefined;
  }

  begin(): void {
    this.#tornDown = undefined;
    this.#failed.clear();
    this.changedTwin = false;
  }

  /** Turns the last pass of a suite that ends badly into a failure. */
  async run(request: AttemptRequest, runs: JourneyRun[], signal: AbortSignal): Promise<void> {
    for (const [suite, session] of this.sessions.entries()) {
      const own = runs.filter(({ journey }) => journey.suite === suite);
      const last =
        own.findLast(({ status }) => status === 'passed') ?? own.findLast(({ status }) => status === 'skipped');
      const ending = last && !signal.aborted ? await session.finish?.(signal) : undefined;
      if (!last || !ending) continue;
      this.changedTwin ||= ending.changedTwin;
      const failure: Failure | undefined = signal.aborted ? { how: 'hang', message: signal.reason } : ending.failure;
      if (!failure || existsSync(this.#alwaysFails(suite))) continue;
      this.#failed.set(suite, { message: failure.message, blamed: last });
      const step = { title: teardownStep, place: failure.step?.place };
      runs[runs.indexOf(last)] = { ...failedRun(last.journey, { ...failure, step }, last.ms), failedAfterwards: true };
    }
    if (this.changedTwin && this.#failed.size === 0) this.#tornDown = request;
  }

  /**
   * Runs the whole suite with no mutant on. A teardown that fails may only want the journeys that were left out, or
   * have flaked, so all are run again. If it still fails, it says nothing of any mutant, like a journey that is red.
   */
  async runWholeSuite(
    request: AttemptRequest,
    attempt: (request: AttemptRequest) => Promise<Attempt>,
    warnings: Set<string>,
  ): Promise<Attempt> {
    const first = await attempt(request);
    if (this.#failed.size === 0) return first;
    const whole = {
      ...request,
      parallel: false,
      skippable: request.skippable && { ...request.skippable, ids: new Set<string>() },
    };
    const second = await attempt(whole);
    if (this.#failed.size === 0) return second;
    for (const [suite, { message }] of this.#failed) {
      writeFileSync(this.#alwaysFails(suite), '');
      warnings.add(`The suite's teardown fails with no mutant on, so it judges no mutant: ${message.split('\n')[0]}`);
    }
    const cleared = new Map([...this.#failed.values()].map(({ blamed }) => [blamed.journey.id, blamed]));
    return { ...second, runs: second.runs.map((run) => cleared.get(run.journey.id) ?? run) };
  }

  /** A file that every slot of the run can see. */
  #alwaysFails(suite: number): string {
    return join(this.runDir, `teardown-${suite}-fails`);
  }
}
