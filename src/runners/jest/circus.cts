// Follows jest-circus through one test file, and leaves out the tests that are not wanted.
import { watchPlaywright } from '../../probe/playwright-library.cjs';
import { readStacksWith } from '../../probe/recording/journey-line.cjs';
import { wrap } from '../../probe/wrap.cjs';
import { link } from '../hosted/mailbox.cjs';
import { placesIn, problemOf } from '../hosted/problem.cjs';
import type { Source } from '../hosted/protocol.cjs';
import type { TestReporter } from '../hosted/test-reporter.cjs';

interface Test {
  name: string;
  mode?: string;
  concurrent?: boolean;
  invocations: number;
  asyncError: Error;
  /** Each is an error, or a pair of what was thrown and where its test or hook was declared. */
  errors: unknown[];
}

interface Block {
  name: string;
  children: (Block | Test)[];
}

interface Event {
  name: string;
  test: Test;
  describeBlock: Block;
  hook: { type: string };
  error: unknown;
}

export interface Environment {
  global: { Error: ErrorConstructor };
  handleTestEvent?(event: Event, state: { rootDescribeBlock: Block }): unknown;
}

export interface Runtime {
  requireModuleOrMock(from: string, name: string): unknown;
}

const retryTimes = Symbol.for('RETRY_TIMES');
const runs = ({ mode }: Test): boolean => mode !== 'skip' && mode !== 'todo';
const testsOf = (node: Block | Test): Test[] => ('children' in node ? node.children.flatMap(testsOf) : [node]);

function errorOf(first: unknown): unknown {
  const [thrown, declared] = Array.isArray(first) ? first : [first];
  return thrown?.stack ? thrown : { ...problemOf(thrown), stack: declared?.stack };
}

/** Jest has its own module loader, which bypasses the hook by which the probe finds the Playwright library. */
function watchLibraries(runtime: Runtime): void {
  const watched = new WeakSet<object>();
  wrap(runtime, 'requireModuleOrMock', (proceed, args) => {
    const library = proceed(...args) as Parameters<typeof watchPlaywright>[0];
    const isPlaywright = /(?:^|[\\/])playwright-core(?:[\\/]index\.js)?$/.test(String(args[1]));
    if (isPlaywright && library._instrumentation && !watched.has(library)) watchPlaywright(library, link);
    if (isPlaywright) watched.add(library);
    return library;
  });
}

export function follow(environment: Environment, runtime: Runtime, reporter: TestReporter, source: Source): void {
  const { dir, wanted } = reporter.request;
  /** Tests whose `beforeAll` failed, which Jest does not try again. */
  const notRetried = new Set<Test>();
  /** Each test's first error, before Jest rewrites those of `node:assert` and drops their stack. */
  const errors = new Map<Test, unknown>();
  let tests: Test[] = [];
  readStacksWith(environment.global.Error);

  function select(node: Block | Test, titlePath: string[]): void {
    if ('children' in node) {
      for (const child of node.children) select(child, [...titlePath, child.name]);
      return;
    }
    const declared = wanted ? [] : placesIn(node.asyncError.stack ?? '', dir);
    const line = declared.find(({ file }) => file === source.file)?.line;
    if (!reporter.declare(node, { ...source, titlePath, line })) {
      reporter.isPartial ||= runs(node);
      node.mode = 'skip';
    }
    if (!reporter.mayRetry(node)) Reflect.set(environment.global, retryTimes, 0);
    // Before version 30, concurrent tests start long before Jest says that they do.
    if (!node.concurrent) return;
    wrap(node, 'fn', (proceed, args) => {
      reporter.begin(node);
      return proceed(...args);
    });
  }

  function finish(test: Test): void {
    const failed = test.errors.length > 0;
    const retries = Number(Reflect.get(environment.global, retryTimes)) || 0;
    if (failed && !notRetried.has(test) && test.invocations <= retries) reporter.pause(test);
    else
      reporter.end(test, failed ? 'failed' : 'passed', errorOf(errors.get(test) ?? test.errors[0]), test.invocations);
  }

  function handle({ name, test, describeBlock, hook, error }: Event, root: Block): void {
    if (test && name !== 'test_done') errors.set(test, test.errors[0]);
    if (name === 'run_start') {
      select(root, []);
      reporter.endDeclarations(source);
      tests = testsOf(root);
    } else if (
      name === 'run_describe_start' &&
      testsOf(describeBlock).some((one) => reporter.awaits(one) && runs(one))
    ) {
      reporter.setUp();
    } else if (name === 'test_start') {
      if (test.errors.length > 0) notRetried.add(test);
      if (runs(test)) reporter.begin(test);
    } else if (name === 'test_skip' || name === 'test_todo') reporter.end(test, 'skipped');
    else if (name === 'test_done') finish(test);
    else if (name === 'hook_failure' && hook.type === 'afterAll') reporter.fault(error);
    if (reporter.stopped) for (const one of tests.splice(0)) one.mode = 'skip';
  }

  const theirs = environment.handleTestEvent?.bind(environment);
  environment.handleTestEvent = (event, state) => {
    handle(event, state.rootDescribeBlock);
    return theirs?.(event, state);
  };
  watchLibraries(runtime);
}
