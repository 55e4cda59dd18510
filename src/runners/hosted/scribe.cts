// Sits where tests run. It says which of them are wanted, marks their boundaries, and notes how they end.
import hooks = require('node:perf_hooks');

import { openContexts } from '../../probe/playwright-library.cjs';
import { Casting } from './casting.cjs';
import { awaitHearing, isStopped, link, note } from './desk.cjs';
import { problemOf } from './problem.cjs';
import { type Order, type Source, sourceKey, wholeFile } from './protocol.cjs';

const now = hooks.performance.now.bind(hooks.performance);

export interface TestFacts extends Source {
  readonly titlePath: readonly string[];
  readonly line?: number;
  readonly tags?: readonly string[];
}

interface Entry {
  readonly id?: string;
  began?: number;
  inside?: boolean;
}

/** `Test` is the runner's own object for one. Calls about a test that is not wanted, or has ended, do nothing. */
export class Scribe<Test extends object = object> {
  /** No more journeys need run. */
  stopped = isStopped();
  readonly #casting: Casting;
  readonly #past: ReadonlySet<string>;
  readonly #entries = new Map<Test, Entry>();
  #file: string | undefined;

  constructor(readonly order: Order) {
    this.#past = new Set(order.past);
    this.#casting = new Casting(order);
  }

  /** The files to run, out of the suite's, in the order in which to run them. */
  choose<File extends Source>(files: readonly File[]): File[] {
    if (!this.order.wanted) return files.filter((source) => !this.#past.has(wholeFile(source).id));
    const byKey = new Map(files.map((source) => [sourceKey(source), source]));
    return [...new Set(this.order.wanted.map(sourceKey))].flatMap((key) => byKey.get(key) ?? []);
  }

  open({ file, project }: Source, memory?: string): void {
    note({ kind: 'open', source: { file, project }, pid: process.pid, memory });
    this.creditTo(file);
  }

  close(): void {
    this.creditTo(undefined);
    note({ kind: 'close' });
    this.stopped = isStopped();
  }

  /** What runs outside any test is now on behalf of this file, or of the whole suite. */
  creditTo(file: string | undefined): void {
    if (file === this.#file) return;
    if (file) link.tell({ kind: 'enter', scope: file });
    if (this.#file) link.tell({ kind: 'leave', scope: this.#file });
    this.#file = file;
  }

  /** Must see every test of a file, in order. Says whether this one is to run. */
  meet(test: Test, { file, project, titlePath, line = 1, tags = [] }: TestFacts): boolean {
    const role = this.#casting.roleOf({ file, project, titlePath });
    if (!role) return false;
    const { id, key } = role;
    if (id) note({ kind: 'met', test: { id, key, file, project, titlePath, line, tags } });
    if (id && this.#past.has(id)) return false;
    this.#entries.set(test, { id });
    return true;
  }

  /** The file has declared all its tests. Says whether they are fewer than they were. */
  endDeclarations(source: Source): boolean {
    for (const id of this.#casting.goneFrom(source)) note({ kind: 'gone', id });
    return this.#casting.hasShrunk(source);
  }

  awaits(test: Test): boolean {
    return this.#entries.has(test);
  }

  mayRetry(test: Test): boolean {
    return !this.order.hurried || this.#entries.get(test)?.id !== this.order.hurried;
  }

  setUp(): void {
    note({ kind: 'set-up' });
  }

  begin(test: Test): void {
    const entry = this.#entries.get(test);
    if (!entry?.id || entry.inside) return;
    entry.inside = true;
    entry.began ??= now();
    note({ kind: 'begin', id: entry.id });
    link.tell({ kind: 'enter', scope: entry.id });
    // What ran in a page that is still open has made that page what it is.
    for (const hits of openContexts.values()) for (const hit of hits.values()) link.tell(hit);
  }

  /** The test will be tried again, perhaps after others. */
  pause(test: Test): void {
    const entry = this.#entries.get(test);
    if (!entry?.id || !entry.inside) return;
    entry.inside = false;
    link.tell({ kind: 'leave', scope: entry.id });
  }

  end(test: Test, status: 'passed' | 'failed' | 'skipped', thrown?: unknown, tries = 1): void {
    const entry = this.#entries.get(test);
    if (!entry) return;
    this.pause(test);
    this.#entries.delete(test);
    const { id, began = now() } = entry;
    const problem = status === 'failed' ? problemOf(thrown) : undefined;
    if (id) note({ kind: 'end', id, status, ms: Math.round(now() - began), tries, problem });
    else if (problem) note({ kind: 'fault', problem, summary: false });
    if (problem) this.#learnWhetherToStop();
  }

  /** A failure outside any test. */
  fault(thrown: unknown, { summary = false, crash = false } = {}): void {
    note({ kind: 'fault', problem: { ...problemOf(thrown), crash }, summary });
    this.#learnWhetherToStop();
  }

  /** A group's hook has failed. So do the tests that it kept from running, or else the last one that ran. */
  failGroup(tests: readonly Test[], thrown: unknown): void {
    const kept = tests.filter((test) => this.awaits(test));
    if (kept.length === 0) this.fault(thrown);
    for (const test of kept) this.end(test, 'failed', thrown);
  }

  #learnWhetherToStop(): void {
    awaitHearing();
    this.stopped = isStopped();
  }
}
