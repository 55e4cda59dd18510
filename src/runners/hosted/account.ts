// Reads a host's notes into runs of journeys. A failure outside any test is laid at the door of the nearest journey.
import { type JourneyRun, placeKey, type RunnerContext, type RunRequest, type SuiteJourney } from '../runner.js';
import { cleanExit, failureOf, statusOf } from './failure.js';
import { type Met, type Note, type Problem, type Source, sourceKey, wholeFile } from './protocol.cjs';
import { Roll } from './roll.js';

const playwrightSpec = /Playwright Test (?:did not expect|needs to be invoked)/;

interface OpenFile {
  readonly source: Source;
  readonly began: number;
  hasTests: boolean;
}

export class Account {
  readonly roll: Roll;
  /** When each began, by id. */
  readonly #running = new Map<string, number>();
  /** The ids of journeys that their file no longer declares. */
  readonly #gone: string[] = [];
  /** A pass, and any skips after it. The pass is not safe until the hooks that follow it have run. */
  #held: JourneyRun[] = [];
  #file: OpenFile | undefined;
  #memory = 'process';
  #hasFailure = false;
  #settingUp = true;

  constructor(
    private readonly context: RunnerContext,
    private readonly request: RunRequest,
  ) {
    this.roll = new Roll(context, request);
  }

  /** A journey that timed out before has now taken far longer than it usually does. */
  get isOverdue(): boolean {
    const { journey = '', place, ms = 0 } = this.request.patience ?? {};
    const began = this.#running.get(journey);
    return place !== undefined && began !== undefined && performance.now() - began > ms;
  }

  hear(note: Note): void {
    if (note.kind === 'open') this.#open(note.source, note.memory);
    else if (note.kind === 'close') this.close();
    else if (note.kind === 'met') this.#meet(note.test);
    else if (note.kind === 'gone') this.#gone.push(note.id);
    else if (note.kind === 'set-up') this.#turnTo('set-up');
    else if (note.kind === 'begin') this.#begin(note.id);
    else if (note.kind === 'end') this.#end(note);
    else if (note.kind === 'fault' && !(note.summary && this.#hasFailure && this.#running.size === 0)) {
      this.blame(note.problem);
    }
  }

  blame(problem: Problem): void {
    const [last, ...skips] = this.#running.size === 0 ? this.#held : [];
    if (last) this.#held = [];
    for (const journey of last ? [last.journey] : this.#suspects(problem)) {
      const began = this.#running.get(journey.id);
      if (began !== undefined) this.context.tell({ kind: 'leave', scope: journey.id });
      this.#fail(journey, problem, last?.ms ?? (began === undefined ? 0 : since(began)), 1);
    }
    for (const skip of skips) this.#report(skip);
  }

  close(): void {
    if (this.#running.size > 0) this.blame(cleanExit);
    for (const id of this.#gone.splice(0)) this.#end({ id, status: 'skipped', ms: 0, tries: 1 });
    const file = this.#file;
    const whole = file && !file.hasTests && this.#wholeFile(file.source);
    if (whole) this.#held.push({ journey: whole, status: 'passed', ms: since(file.began), tries: 1 });
    this.#turnTo('set-up');
    this.roll.send();
    if (file) this.context.tell({ kind: 'leave', scope: file.source.file });
    if (file && this.roll.pendingIn(file.source).length === 0) this.roll.past.add(wholeFile(file.source).id);
    this.#file = undefined;
    this.#hasFailure = false;
  }

  #open(source: Source, memory = this.#memory): void {
    if (this.#file && sourceKey(this.#file.source) === sourceKey(source)) return;
    this.close();
    this.#memory = memory;
    this.#file = { source, began: performance.now(), hasTests: false };
  }

  #meet(test: Met): void {
    if (this.#file) this.#file.hasTests = true;
    this.roll.enrol(test, this.#memory);
  }

  #wholeFile(source: Source): SuiteJourney | undefined {
    const whole = wholeFile(source);
    this.#meet(whole);
    return this.roll.pending.get(whole.id);
  }

  #begin(id: string): void {
    this.#turnTo('journey');
    if (this.roll.pending.has(id)) this.#running.set(id, performance.now());
  }

  #end({ id, status, ms, tries, problem }: Omit<Extract<Note, { kind: 'end' }>, 'kind'>): void {
    const journey = this.roll.pending.get(id);
    if (!journey) return;
    if (problem) this.#fail(journey, problem, ms, tries);
    else this.#hold({ journey, status, ms, tries, waits: { [placeKey(journey)]: ms } });
  }

  #hold(run: JourneyRun): void {
    this.#running.delete(run.journey.id);
    this.roll.pending.delete(run.journey.id);
    if (run.status === 'passed') this.#turnTo('journey');
    if (run.status === 'passed' || this.#held.length > 0) this.#held.push(run);
    else this.#report(run);
  }

  #suspects({ message }: Problem): SuiteJourney[] {
    const { roll } = this;
    const file = this.#file;
    if (this.#running.size > 0) return [...this.#running.keys()].flatMap((id) => roll.pending.get(id) ?? []);
    if (!file || file.hasTests) return this.#settingUp ? roll.pendingIn(file?.source).slice(0, 1) : [];
    file.hasTests = true;
    if (!playwrightSpec.test(message)) this.#wholeFile(file.source);
    return roll.pendingIn(file.source);
  }

  #turnTo(next: 'set-up' | 'journey'): void {
    this.#settingUp = next === 'set-up';
    for (const run of this.#held.splice(0)) this.#report(run);
  }

  #fail(journey: SuiteJourney, problem: Problem, ms: number, tries: number): void {
    this.#turnTo('journey');
    this.#hasFailure = true;
    const failure = failureOf(problem, journey, this.context.dir);
    this.#report({ journey, status: statusOf(problem), ms, tries, failure });
  }

  #report(run: JourneyRun): void {
    this.#running.delete(run.journey.id);
    this.roll.report(run, this.#file !== undefined);
  }
}

function since(began: number): number {
  return Math.round(performance.now() - began);
}
