// Follows one run of Mocha's runner, with only the wanted tests left in its suites.
import path = require('node:path');

import { wrap } from '../../probe/wrap.cjs';
import type { TestReporter } from '../hosted/test-reporter.cjs';

export interface Test {
  type: 'test' | 'hook';
  title: string;
  file?: string;
  parent: Suite;
  titlePath(): string[];
  fullTitle(): string;
  isPending(): boolean;
  currentRetry(): number;
  /** On the copy that Mocha makes for a retry. */
  retriedTest(): Test | undefined;
}

interface Suite {
  root: boolean;
  file?: string;
  parent?: Suite;
  tests: Test[];
  suites: Suite[];
  bail(bail: boolean): void;
}

export interface Runner {
  suite: Suite;
  _grep: RegExp;
  _invert?: boolean;
  _abort: boolean;
  on(event: 'start' | 'end', listener: () => void): void;
  on(event: 'suite' | 'suite end', listener: (suite: Suite) => void): void;
  on(event: 'test' | 'pending' | 'retry' | 'fail', listener: (test: Test, error: unknown) => void): void;
}

interface Running {
  readonly test: Test;
  tries: number;
  status: 'passed' | 'failed' | 'skipped' | 'retrying';
  error?: unknown;
}

const testsOf = (suite: Suite): Test[] => [...suite.tests, ...suite.suites.flatMap(testsOf)];

export class Selection {
  hasBegun = false;
  /** Every test that the suite would run was wanted. */
  isWhole = true;
  /** Mocha gave up in the middle, as it does after an error that belongs to no test. */
  brokeOff = false;
  readonly #allTests = new Map<Suite, Test[]>();
  /** The errors of hooks, after which Mocha runs no more of their suite. */
  readonly #broken = new Map<Suite, unknown>();
  #running: Running | undefined;

  constructor(
    private readonly reporter: TestReporter<Test>,
    private readonly lines: WeakMap<Test, number>,
  ) {}

  follow(runner: Runner): void {
    const finish = (): void => {
      this.#finishTest();
      runner._abort ||= this.reporter.stopped;
    };
    runner.on('start', () => {
      this.#select(runner.suite, runner);
      for (const source of this.reporter.choose(this.reporter.request.wanted ?? []))
        this.reporter.endDeclarations(source);
    });
    runner.on('end', () => {
      this.#finishTest();
      this.reporter.creditTo(undefined);
      this.brokeOff = runner._abort && !this.reporter.stopped;
    });
    runner.on('suite', (suite) => this.#beginSuite(suite));
    runner.on('suite end', (suite) => {
      this.#endSuite(suite);
      finish();
    });
    runner.on('test', (test) => this.#beginTest(test));
    runner.on('retry', () => Object.assign(this.#running ?? {}, { status: 'retrying' }));
    runner.on('pending', (test) => {
      if (this.#isRunning(test)) Object.assign(this.#running ?? {}, { status: 'skipped' });
      else this.reporter.end(test, 'skipped');
    });
    runner.on('fail', (failed, error) => this.#fail(failed, error));
    // Mocha says that a test has ended before its `afterEach` hooks run.
    wrap(runner, 'hookUp', (proceed, [name, next]) =>
      proceed(name, (...outcome: unknown[]) => {
        finish();
        (next as (...outcome: unknown[]) => void)(...outcome);
      }),
    );
  }

  undo(): void {
    for (const [suite, tests] of this.#allTests) suite.tests = tests;
  }

  #select(suite: Suite, runner: Runner): void {
    this.hasBegun = true;
    this.#allTests.set(suite, suite.tests);
    suite.bail(false);
    const grepped = suite.tests.filter((test) => runner._grep.test(test.fullTitle()) !== Boolean(runner._invert));
    suite.tests = grepped.filter((test) => {
      const facts = { file: this.#fileOf(test), titlePath: test.titlePath(), line: this.lines.get(test) };
      const wanted = this.reporter.declare(test, facts);
      this.isWhole &&= wanted || test.isPending();
      return wanted;
    });
    for (const child of suite.suites) this.#select(child, runner);
  }

  #fileOf({ file = '' }: Test | Suite): string {
    return path.relative(this.reporter.request.dir, file);
  }

  #beginSuite(suite: Suite): void {
    this.#finishTest();
    if (suite.parent?.root) this.reporter.creditTo(this.#fileOf(suite));
    if (testsOf(suite).some((test) => !test.isPending())) this.reporter.setUp();
  }

  #endSuite(suite: Suite): void {
    this.#finishTest();
    for (const test of testsOf(suite)) {
      if (test.isPending()) this.reporter.end(test, 'skipped');
      else if (this.#broken.has(suite)) this.reporter.end(test, 'failed', this.#broken.get(suite));
    }
    if (suite.parent?.root) this.reporter.creditTo(undefined);
  }

  #isRunning(test: Test): boolean {
    return this.#running?.test === (test.retriedTest() ?? test);
  }

  #beginTest(given: Test): void {
    if (!this.#isRunning(given)) this.#finishTest();
    const test = given.retriedTest() ?? given;
    this.#running = { test, tries: given.currentRetry() + 1, status: 'passed' };
    this.reporter.begin(test);
  }

  #finishTest(): void {
    if (!this.#running || this.#running.status === 'retrying') return;
    const { test, status, error, tries } = this.#running;
    this.#running = undefined;
    this.reporter.end(test, status, error, tries);
  }

  #fail(failed: Test, error: unknown): void {
    if (failed.type === 'hook') this.#broken.set(failed.parent, error);
    if (this.#running) Object.assign(this.#running, { status: 'failed', error: this.#running.error ?? error });
    else if (failed.type !== 'hook' || !failed.title.startsWith('"before all"')) this.reporter.fault(error);
  }
}
