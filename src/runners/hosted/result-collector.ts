// Turns a host's events into runs of journeys. A failure outside any test is blamed on the nearest journey.
import { type JourneyRun, placeKey, type RunnerContext, type RunRequest, type SuiteJourney } from '../runner.js';
import { cleanExit, failureOf, statusOf } from './failure.js';
import { PendingJourneys } from './pending-journeys.js';
import {
  type DeclaredTest,
  type HostEvent,
  type Problem,
  type Source,
  type Split,
  sourceKey,
  wholeFile,
} from './protocol.cjs';

const playwrightSpec = /Playwright Test (?:did not expect|needs to be invoked)/;

interface OpenFile {
  readonly source: Source;
  readonly began: number;
  hasTests: boolean;
}

export class ResultCollector {
  readonly journeys: PendingJourneys;
  split: Split | undefined;
  /** When each running journey began, by its id. */
  readonly #running = new Map<string, number>();
  /** The ids of journeys that their file no longer declares. */
  readonly #gone: string[] = [];
  /**
   * The last journey that ran, even if only to skip itself, and any skips after it.
   * They are not reported yet, since a hook that follows may still fail that journey.
   */
  #unconfirmed: JourneyRun[] = [];
  #file: OpenFile | undefined;
  #processKey = 'process';
  #hasFailure = false;
  #settingUp = true;

  constructor(
    private readonly context: RunnerContext,
    private readonly request: RunRequest,
  ) {
    this.journeys = new PendingJourneys(context, request);
  }

  /** A journey that timed out before has now taken far longer than it usually does. */
  get isOverdue(): boolean {
    const { journey = '', place, ms = 0 } = this.request.repeatTimeout ?? {};
    const began = this.#running.get(journey);
    return place !== undefined && began !== undefined && performance.now() - began > ms;
  }

  handle(event: HostEvent): void {
    if (event.kind === 'open') this.#open(event.source, event.processKey);
    else if (event.kind === 'close') this.close();
    else if (event.kind === 'split') this.split = event;
    else if (event.kind === 'declared') this.#declare(event.test);
    else if (event.kind === 'gone') this.#gone.push(event.id);
    else if (event.kind === 'set-up') this.#enterPhase('set-up');
    else if (event.kind === 'begin') this.#begin(event.id);
    else if (event.kind === 'end') this.#end(event);
    else if (event.kind === 'fault' && !(event.summary && this.#hasFailure && this.#running.size === 0)) {
      this.blame(event.problem);
    }
  }

  blame(problem: Problem): void {
    const [last, ...skips] = this.#running.size === 0 ? this.#unconfirmed : [];
    if (last) this.#unconfirmed = [];
    for (const journey of last ? [last.journey] : this.#suspects(problem)) {
      const began = this.#running.get(journey.id);
      if (began !== undefined) this.context.emit({ kind: 'leave', scope: journey.id });
      const ms = last?.ms ?? (began === undefined ? 0 : since(began));
      this.#fail(journey, problem, { ms, tries: 1, failedAfterwards: last !== undefined });
    }
    for (const skip of skips) this.#report(skip);
  }

  close(): void {
    if (this.#running.size > 0) this.blame(cleanExit);
    for (const id of this.#gone.splice(0)) this.#end({ id, status: 'skipped', ms: 0, tries: 1 });
    const file = this.#file;
    const whole = file && !file.hasTests && this.#wholeFile(file.source);
    if (whole) this.#unconfirmed.push({ journey: whole, status: 'passed', ms: since(file.began), tries: 1 });
    this.#enterPhase('set-up');
    this.journeys.send();
    if (file) this.context.emit({ kind: 'leave', scope: file.source.file });
    if (file && this.journeys.pendingIn(file.source).length === 0) this.journeys.past.add(wholeFile(file.source).id);
    this.#file = undefined;
    this.#hasFailure = false;
  }

  #open(source: Source, processKey = this.#processKey): void {
    if (this.#file && sourceKey(this.#file.source) === sourceKey(source)) return;
    this.close();
    this.#processKey = processKey;
    this.#file = { source, began: performance.now(), hasTests: false };
  }

  #declare(test: DeclaredTest): void {
    if (this.#file) this.#file.hasTests = true;
    this.journeys.add(test, this.#processKey);
  }

  #wholeFile(source: Source): SuiteJourney | undefined {
    const whole = wholeFile(source);
    this.#declare(whole);
    return this.journeys.pending.get(whole.id);
  }

  #begin(id: string): void {
    this.#enterPhase('journey');
    if (this.journeys.pending.has(id)) this.#running.set(id, performance.now());
  }

  #end({ id, status, ms, tries, problem }: Omit<Extract<HostEvent, { kind: 'end' }>, 'kind'>): void {
    const journey = this.journeys.pending.get(id);
    if (!journey) return;
    if (problem) this.#fail(journey, problem, { ms, tries });
    else this.#record({ journey, status, ms, tries, waits: { [placeKey(journey)]: ms } });
  }

  #record(run: JourneyRun): void {
    const hadBegun = this.#running.delete(run.journey.id);
    this.journeys.pending.delete(run.journey.id);
    if (run.status === 'passed') this.#enterPhase('journey');
    if (run.status === 'passed' || hadBegun || this.#unconfirmed.length > 0) this.#unconfirmed.push(run);
    else this.#report(run);
  }

  #suspects({ message }: Problem): SuiteJourney[] {
    const { journeys } = this;
    const file = this.#file;
    if (this.#running.size > 0) return [...this.#running.keys()].flatMap((id) => journeys.pending.get(id) ?? []);
    if (!file || file.hasTests) return this.#settingUp ? journeys.pendingIn(file?.source).slice(0, 1) : [];
    file.hasTests = true;
    if (!playwrightSpec.test(message)) this.#wholeFile(file.source);
    return journeys.pendingIn(file.source);
  }

  #enterPhase(next: 'set-up' | 'journey'): void {
    this.#settingUp = next === 'set-up';
    for (const run of this.#unconfirmed.splice(0)) this.#report(run);
  }

  #fail(journey: SuiteJourney, problem: Problem, run: Pick<JourneyRun, 'ms' | 'tries' | 'failedAfterwards'>): void {
    this.#enterPhase('journey');
    this.#hasFailure = true;
    const failure = failureOf(problem, journey, this.context.dir);
    this.#report({ journey, status: statusOf(problem), failure, ...run });
  }

  #report(run: JourneyRun): void {
    this.#running.delete(run.journey.id);
    this.journeys.report(run, this.#file !== undefined);
  }
}

function since(began: number): number {
  return Math.round(performance.now() - began);
}
