// Runs first in the process of a `node:test` file. It follows the tests, and leaves out those that are not wanted.
import asyncHooks = require('node:async_hooks');
import path = require('node:path');
import timers = require('node:timers');
import threads = require('node:worker_threads');

import { type Method, wrap } from '../../probe/wrap.cjs';
import { currentRequest, forgetPreload, link } from '../hosted/mailbox.cjs';
import { repeatExitMs, stayedOpen } from '../hosted/protocol.cjs';
import { TestReporter } from '../hosted/test-reporter.cjs';

/** The root, a suite, a test or a hook. */
interface Test {
  name: string;
  parent: Test | null;
  subtests: Test[];
  /** On a suite: settles once its body has declared its tests. */
  buildSuite?: Promise<unknown>;
  hooks: { before: unknown[]; after: unknown[] };
  /** On a hook. */
  hookType?: string;
  loc?: { file: string; line: number };
  fn: unknown;
  skipped: boolean;
  isTodo: boolean;
  passed: boolean;
  error: (Error & { failureType?: string }) | null;
}

const { setTimeout, clearTimeout } = timers;
const exit = process.exit.bind(process);
/** How long a file may stay open after its last test, when others were left out that may have closed it. */
const lingerMs = 1000;

const isSuite = (test: Test): boolean => test.constructor.name === 'Suite';
const testsOf = (test: Test): Test[] => (isSuite(test) ? test.subtests.flatMap(testsOf) : [test]);

/** Node wraps what was thrown, and gives a test that was failed by its parent or child no error of its own. */
function errorOf(test: Test): unknown {
  const { failureType, cause } = test.error ?? {};
  const failedChild = test.subtests.find(({ passed, isTodo }) => !passed && !isTodo);
  if (failureType === 'subtestsFailed' && failedChild?.error?.failureType !== 'cancelledByParent' && failedChild) {
    return errorOf(failedChild);
  }
  if (failureType === 'cancelledByParent' && test.parent?.error?.failureType === 'hookFailed')
    return errorOf(test.parent);
  return cause ?? test.error;
}

function followTests(): void {
  const reporter = new TestReporter<Test>(currentRequest());
  const { dir, wanted, repeated } = reporter.request;
  const file = path.relative(dir, process.argv[1] as string);
  const selected = new WeakSet<Test>();
  let selecting: Promise<void> = Promise.resolve();
  let toCome = wanted?.filter((one) => one.file === file).length ?? 0;
  let concluding: Test | undefined;
  let partial = false;
  let busy = 0;
  let lingering: NodeJS.Timeout | undefined;

  async function select(test: Test, titlePath: string[]): Promise<void> {
    selected.add(test);
    if (isSuite(test)) {
      await test.buildSuite;
      for (const child of test.subtests) await select(child, [...titlePath, child.name]);
    } else if (reporter.declare(test, { file, titlePath, line: test.loc?.file.endsWith(file) ? test.loc.line : 1 }))
      toCome--;
  }

  function leaveOut(test: Test): void {
    partial ||= !test.skipped;
    if (isSuite(test)) Object.assign(test.hooks, { before: [], after: [] });
    else Object.assign(test, { skipped: true, fn: () => {} });
  }

  /** Holds back a top-level test or suite until all the tests inside it are declared, so that they can be selected. */
  function start(proceed: Method, args: unknown[], test: Test): unknown {
    if (test.parent?.parent !== null) return proceed(...args);
    selecting = selecting.then(() => select(test, [test.name]));
    return selecting.then(() => proceed(...args));
  }

  function prepare(test: Test): void {
    const tests = testsOf(test);
    if (tests.length > 0 && (reporter.stopped || !tests.some((one) => reporter.awaits(one)))) leaveOut(test);
    else if (isSuite(test)) reporter.setUp();
    else if (!test.skipped) reporter.begin(test);
  }

  async function run(proceed: Method, args: unknown[], test: Test): Promise<unknown> {
    busy++;
    clearTimeout(lingering);
    conclude();
    if (selected.has(test)) prepare(test);
    try {
      return await proceed(...args);
    } finally {
      // The file's own `before` may still be running when its first test has begun.
      if (test.hookType === 'before') link.emit({ kind: 'share', with: 'file' });
      if (--busy === 0 && (toCome <= 0 || reporter.stopped)) lingering = limitLingering()?.unref();
    }
  }

  function limitLingering(): NodeJS.Timeout | undefined {
    if (partial) return setTimeout(exit, lingerMs);
    if (!repeated) return undefined;
    return setTimeout(() => {
      reporter.fault(stayedOpen);
      exit(1);
    }, repeatExitMs);
  }

  /** Node settles a test's outcome and starts the next test in one call, so `run` may have to report this one first. */
  function postRun(proceed: Method, args: unknown[], test: Test): unknown {
    const outer = concluding;
    concluding = selected.has(test) ? test : undefined;
    const result = proceed(...args);
    conclude();
    concluding = outer;
    return result;
  }

  function conclude(): void {
    const test = concluding;
    concluding = undefined;
    if (!test) return;
    const failed = !test.passed && !test.isTodo;
    const status = failed ? 'failed' : test.skipped || test.isTodo ? 'skipped' : 'passed';
    if (!isSuite(test)) reporter.end(test, status, errorOf(test));
    else if (failed && test.error?.failureType !== 'subtestsFailed') reporter.fault(errorOf(test), { summary: true });
  }

  // `node:test` does not export its classes, but each test is an async resource.
  const patched = new Set<object>();
  asyncHooks
    .createHook({
      init(_id, type, _trigger, resource) {
        const prototype = type === 'Test' && Object.getPrototypeOf(resource);
        if (!prototype || patched.has(prototype) || !/^(?:Test|Suite)$/.test(prototype.constructor.name)) return;
        patched.add(prototype);
        wrap(prototype, 'run', run);
        if (prototype.constructor.name === 'Suite') return;
        wrap(prototype, 'start', start);
        wrap(prototype, 'postRun', postRun);
      },
    })
    .enable();
  reporter.open({ file });
  process.on('exit', () => reporter.endDeclarations({ file }));
}

forgetPreload(__filename);
if (threads.isMainThread) followTests();
