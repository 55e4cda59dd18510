// Runs inside a Vitest worker, as a layer over its test runner: it leaves out the tests that are not wanted.
import path = require('node:path');

import { currentRequest, strayMark, workerNumber } from '../hosted/mailbox.cjs';
import { TestReporter } from '../hosted/test-reporter.cjs';

interface Task {
  name: string;
  mode: string;
  retry?: unknown;
  tags?: string[];
  location?: { line: number };
  /** Present on a file or a suite. */
  tasks?: Task[];
  filepath?: string;
  result?: { state: string; errors?: unknown[]; retryCount?: number };
}

interface TestRunner {
  config: { name?: string; includeTaskLocation?: boolean };
  onBeforeCollect?(paths: string[]): unknown;
  onCollected?(files: Task[]): unknown;
  onBeforeRunSuite?(suite: Task): unknown;
  onAfterRunSuite?(suite: Task): unknown;
  onBeforeRunTask?(test: Task): unknown;
  onAfterRunTask?(test: Task): unknown;
}
type TestRunnerClass = new (config: TestRunner['config']) => TestRunner;

const runs = ({ mode }: Task): boolean => mode === 'run' || mode === 'queued';
const testsOf = (task: Task): Task[] => task.tasks?.flatMap(testsOf) ?? [task];

/** `failsOnObsolete` says that the project's own run would fail a file for a snapshot that no test checked. */
export function forTrials(Base: TestRunnerClass, failsOnObsolete: boolean): TestRunnerClass {
  process.env.WAYLAY_PROCESS = strayMark;
  // Journeys keep their data apart by these numbers.
  if (workerNumber !== undefined)
    for (const name of ['VITEST_POOL_ID', 'VITEST_WORKER_ID']) process.env[name] = String(workerNumber + 1);
  const reporter = new TestReporter<Task>(currentRequest());
  const { dir, wanted } = reporter.request;
  const begun = new Set<Task>();
  /** The tests that are to run. A hook that fails may keep some from it. */
  const due = new Set<Task>();

  function select(task: Task, titlePath: string[], source: { file: string; project?: string }, live: boolean): void {
    for (const child of task.tasks ?? []) select(child, [...titlePath, child.name], source, live && runs(task));
    const facts = { ...source, titlePath, line: task.location?.line, tags: task.tags };
    if (task.tasks) return;
    const isWanted = reporter.declare(task, facts);
    if (!live || !runs(task)) return;
    if (isWanted) due.add(task);
    else reporter.isPartial = true;
  }

  /** Vitest fails a suite with no tests. One that a mutant has emptied is not skipped, so that it fails. */
  function skipRest(task: Task, hasShrunk: boolean): boolean {
    const kept = task.tasks?.filter((child) => skipRest(child, hasShrunk));
    const isKept = kept ? kept.length > 0 || (hasShrunk && testsOf(task).length === 0) : due.has(task);
    if (runs(task) && !task.result && !isKept) task.mode = 'skip';
    return isKept;
  }

  function end(test: Task): void {
    const { state, errors = [], retryCount = 0 } = test.result ?? {};
    const status = state === 'pass' ? 'passed' : state === 'fail' ? 'failed' : 'skipped';
    begun.delete(test);
    reporter.end(test, status, errors.at(retryCount > 0 ? -1 : 0), retryCount + 1);
  }

  /** Vitest tells its runner nothing when a test skips itself. */
  function endSelfSkipped(): void {
    for (const test of begun) if (test.result?.state === 'skip') end(test);
  }

  function endSuite(suite: Task): void {
    endSelfSkipped();
    const tests = testsOf(suite);
    const [error] = suite.result?.errors ?? [];
    if (error)
      reporter.failGroup(
        tests.filter((test) => due.has(test)),
        error,
      );
    for (const test of tests) end(test);
  }

  return class extends Base {
    override async onBeforeCollect(paths: string[]): Promise<void> {
      this.config.includeTaskLocation ||= !wanted;
      const file = path.relative(dir, paths[0] as string);
      reporter.open({ file, project: this.config.name || undefined });
      await super.onBeforeCollect?.(paths);
    }

    override async onCollected(files: Task[]): Promise<void> {
      for (const file of files) {
        const source = { file: path.relative(dir, file.filepath as string), project: this.config.name || undefined };
        select(file, [], source, true);
        const hasShrunk = reporter.endDeclarations(source);
        if (testsOf(file).length > 0) skipRest(file, hasShrunk);
      }
      await super.onCollected?.(files);
    }

    override async onBeforeRunSuite(suite: Task): Promise<void> {
      endSelfSkipped();
      if (reporter.stopped) suite.mode = 'skip';
      await super.onBeforeRunSuite?.(suite);
      if (suite.result?.state === 'fail' || !runs(suite)) endSuite(suite);
      else reporter.setUp();
    }

    override async onAfterRunSuite(suite: Task): Promise<void> {
      endSuite(suite);
      const known = suite.result?.errors?.length ?? 0;
      await super.onAfterRunSuite?.(suite);
      // Vitest has now looked for obsolete snapshots. Those of tests that were left out may wrongly be among them.
      const obsolete = suite.result?.errors?.[known];
      if (obsolete && failsOnObsolete && !reporter.isPartial && !reporter.stopped)
        reporter.fault(obsolete, { summary: true });
    }

    override async onBeforeRunTask(test: Task): Promise<void> {
      endSelfSkipped();
      if (reporter.stopped) test.mode = 'skip';
      if (!reporter.mayRetry(test)) test.retry = 0;
      await super.onBeforeRunTask?.(test);
      if (!runs(test) || test.result?.state === 'fail') return end(test);
      begun.add(test);
      reporter.begin(test);
    }

    override async onAfterRunTask(test: Task): Promise<void> {
      end(test);
      await super.onAfterRunTask?.(test);
    }
  };
}
