// Runs in the same process as the tests. It says which are wanted, marks their boundaries, and reports how they end.
import path = require('node:path');

import { openContexts } from '../../probe/playwright-library.cjs';
import { now } from '../../probe/real-clock.cjs';
import { endWithPages } from '../../probe/recording/browser.cjs';
import { beginRecording } from '../../probe/recording/journey.cjs';
import { JourneyMatcher } from './journey-matcher.cjs';
import { awaitAcknowledgement, claim, isStopped, link, send } from './mailbox.cjs';
import { problemOf } from './problem.cjs';
import { type HostRequest, type Source, sourceKey, wholeFile } from './protocol.cjs';

export interface TestFacts extends Source {
  readonly titlePath: readonly string[];
  readonly line?: number;
  readonly tags?: readonly string[];
}

interface Entry {
  readonly id?: string;
  readonly file: string;
  began?: number;
  inside?: boolean;
}

/** `Test` is the runner's own type for a test. Calls about a test that is not wanted, or has ended, do nothing. */
export class TestReporter<Test extends object = object> {
  /** No more journeys need run. */
  stopped = isStopped();
  /** A test that the suite would run was left out. It might have closed what the others opened. */
  isPartial = false;
  readonly #matcher: JourneyMatcher;
  readonly #past: ReadonlySet<string>;
  readonly #entries = new Map<Test, Entry>();
  #file: string | undefined;

  constructor(readonly request: HostRequest) {
    this.#past = new Set(request.past);
    this.#matcher = new JourneyMatcher(request);
  }

  /** The files to run, out of the suite's, in the order in which to run them. */
  choose<File extends Source>(files: readonly File[]): File[] {
    if (!this.request.wanted) return files.filter((source) => !this.#past.has(wholeFile(source).id));
    const byKey = new Map(files.map((source) => [sourceKey(source), source]));
    return [...new Set(this.request.wanted.map(sourceKey))].flatMap((key) => byKey.get(key) ?? []);
  }

  /**
   * Gives each of the chosen files as its turn comes, until no more need run. `workers` is how many the suite itself would
   * run at once. It must be 1 if they share anything of the host's, such as a global set-up.
   */
  *inTurn<File extends Source>(chosen: readonly File[], workers: number): Iterable<File> {
    const width = this.request.maySplit ? Math.min(workers, chosen.length) : 1;
    if (width > 1)
      send({ kind: 'split', files: chosen.map(({ file, project }) => ({ file, project })), workers: width });
    else for (const source of chosen) if (!this.stopped && claim(wholeFile(source).id)) yield source;
  }

  open({ file, project }: Source, processKey?: string): void {
    send({ kind: 'open', source: { file, project }, pid: process.pid, processKey });
    this.creditTo(file);
  }

  close(): void {
    this.creditTo(undefined);
    send({ kind: 'close' });
    this.stopped = isStopped();
  }

  /** Credits what runs outside any test to this file's journeys, or with no file, to the whole suite. */
  creditTo(file: string | undefined): void {
    if (file === this.#file) return;
    if (file) link.emit({ kind: 'enter', scope: file });
    if (this.#file) link.emit({ kind: 'leave', scope: this.#file });
    this.#file = file;
  }

  /** Must see every test of a file, in order. Says whether this one is to run. */
  declare(test: Test, { file, project, titlePath, line = 1, tags = [] }: TestFacts): boolean {
    const match = this.#matcher.match({ file, project, titlePath });
    if (!match) return false;
    const { id, key } = match;
    if (id) send({ kind: 'declared', test: { id, key, file, project, titlePath, line, tags } });
    if (id && this.#past.has(id)) return false;
    this.#entries.set(test, { id, file });
    return true;
  }

  /** The file has declared all its tests. Says whether they are fewer than they were. */
  endDeclarations(source: Source): boolean {
    for (const id of this.#matcher.goneFrom(source)) send({ kind: 'gone', id });
    return this.#matcher.hasShrunk(source);
  }

  awaits(test: Test): boolean {
    return this.#entries.has(test);
  }

  mayRetry(test: Test): boolean {
    return !this.request.repeated || this.#entries.get(test)?.id !== this.request.repeated;
  }

  setUp(): void {
    send({ kind: 'set-up' });
  }

  begin(test: Test): void {
    const entry = this.#entries.get(test);
    if (!entry?.id || entry.inside) return;
    entry.inside = true;
    entry.began ??= now();
    send({ kind: 'begin', id: entry.id });
    link.emit({ kind: 'enter', scope: entry.id });
    beginRecording(entry.id, path.resolve(this.request.dir, entry.file));
    // Credit this journey with earlier hits in browser contexts that are still open.
    for (const hits of openContexts.values()) for (const hit of hits.values()) link.emit(hit);
  }

  /** The test will be tried again, perhaps after others. */
  pause(test: Test): void {
    const entry = this.#entries.get(test);
    if (!entry?.id || !entry.inside) return;
    entry.inside = false;
    void endWithPages();
    link.emit({ kind: 'leave', scope: entry.id });
  }

  end(test: Test, status: 'passed' | 'failed' | 'skipped', thrown?: unknown, tries = 1): void {
    const entry = this.#entries.get(test);
    if (!entry) return;
    this.pause(test);
    this.#entries.delete(test);
    const { id, began = now() } = entry;
    const problem = status === 'failed' ? problemOf(thrown) : undefined;
    if (id) send({ kind: 'end', id, status, ms: Math.round(now() - began), tries, problem });
    else if (problem) send({ kind: 'fault', problem, summary: false });
    if (problem) this.#learnWhetherToStop();
  }

  /** A failure outside any test. */
  fault(thrown: unknown, { summary = false, crash = false } = {}): void {
    send({ kind: 'fault', problem: { ...problemOf(thrown), crash }, summary });
    this.#learnWhetherToStop();
  }

  /** A group's hook has failed. That fails the tests that it kept from running, or else the last one that ran. */
  failGroup(tests: readonly Test[], thrown: unknown): void {
    const kept = tests.filter((test) => this.awaits(test));
    if (kept.length === 0) this.fault(thrown);
    for (const test of kept) this.end(test, 'failed', thrown);
  }

  #learnWhetherToStop(): void {
    awaitAcknowledgement();
    this.stopped = isStopped();
  }
}
