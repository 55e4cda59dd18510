// Runs inside a Vitest worker, as a layer over its test runner: it leaves out the tests that are not wanted.
import path = require('node:path');

import { currentOrder, strayMark } from '../hosted/desk.cjs';
import { Scribe } from '../hosted/scribe.cjs';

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

export function forTrials(Base: TestRunnerClass): TestRunnerClass {
  process.env.WAYLAY_PROCESS = strayMark;
  const scribe = new Scribe<Task>(currentOrder());
  const { dir, wanted } = scribe.order;
  const begun = new Set<Task>();
  /** Tests that would have run, but for a hook that failed. */
  const due = new Set<Task>();

  function select(task: Task, titlePath: string[], source: { file: string; project?: string }, live: boolean): void {
    for (const child of task.tasks ?? []) select(child, [...titlePath, child.name], source, live && runs(task));
    const facts = { ...source, titlePath, line: task.location?.line, tags: task.tags };
    if (!task.tasks && scribe.meet(task, facts) && live && runs(task)) due.add(task);
  }

  /** Vitest fails a suite with no tests. One that has only now come to be empty is left to do so. */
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
    scribe.end(test, status, errors.at(retryCount > 0 ? -1 : 0), retryCount + 1);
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
      scribe.failGroup(
        tests.filter((test) => due.has(test)),
        error,
      );
    for (const test of tests) end(test);
  }

  return class extends Base {
    override async onBeforeCollect(paths: string[]): Promise<void> {
      this.config.includeTaskLocation ||= !wanted;
      const file = path.relative(dir, paths[0] as string);
      scribe.open({ file, project: this.config.name || undefined });
      await super.onBeforeCollect?.(paths);
    }

    override async onCollected(files: Task[]): Promise<void> {
      for (const file of files) {
        const source = { file: path.relative(dir, file.filepath as string), project: this.config.name || undefined };
        select(file, [], source, true);
        const hasShrunk = scribe.endDeclarations(source);
        if (testsOf(file).length > 0) skipRest(file, hasShrunk);
      }
      await super.onCollected?.(files);
    }

    override async onBeforeRunSuite(suite: Task): Promise<void> {
      endSelfSkipped();
      if (scribe.stopped) suite.mode = 'skip';
      await super.onBeforeRunSuite?.(suite);
      if (suite.result?.state === 'fail' || !runs(suite)) endSuite(suite);
      else scribe.setUp();
    }

    /** Ahead of Vitest's own, which may take the snapshots of tests that were left out for obsolete ones. */
    override async onAfterRunSuite(suite: Task): Promise<void> {
      endSuite(suite);
      await super.onAfterRunSuite?.(suite);
    }

    override async onBeforeRunTask(test: Task): Promise<void> {
      endSelfSkipped();
      if (scribe.stopped) test.mode = 'skip';
      if (!scribe.mayRetry(test)) test.retry = 0;
      await super.onBeforeRunTask?.(test);
      if (!runs(test) || test.result?.state === 'fail') return end(test);
      begun.add(test);
      scribe.begin(test);
    }

    override async onAfterRunTask(test: Task): Promise<void> {
      end(test);
      await super.onAfterRunTask?.(test);
    }
  };
}
