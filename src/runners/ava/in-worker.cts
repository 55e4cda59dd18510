// Runs first in the worker of an AVA test file. It follows the tests, and leaves out those that are not wanted.
import path = require('node:path');
import url = require('node:url');

import { wrap } from '../../probe/wrap.cjs';
import { currentRequest } from '../hosted/mailbox.cjs';
import { placesIn } from '../hosted/problem.cjs';
import { packageVariable } from '../hosted/protocol.cjs';
import { TestReporter } from '../hosted/test-reporter.cjs';
import { problemIn, type StateChange } from './state-change.cjs';

interface Task {
  readonly title: string;
  readonly metadata: { taskIndex: number; selected: boolean; exclusive: boolean; skipped: boolean; todo: boolean };
}

interface Runner {
  readonly file: string;
  readonly runOnlyExclusive: boolean;
  readonly tasks: Record<'serial' | 'concurrent' | 'todo' | 'before' | 'after' | 'afterAlways', Task[]>;
  interrupt(): void;
}

function followTests(prototype: object): void {
  const reporter = new TestReporter<Task>(currentRequest());
  const { dir, wanted } = reporter.request;
  const stacks = new Map<string | undefined, string>();
  const failures: StateChange[] = [];
  let tests: Task[] = [];

  function select(runner: Runner): void {
    const file = path.relative(dir, runner.file);
    const { serial, concurrent, todo } = runner.tasks;
    tests = [...serial, ...concurrent, ...todo]
      .filter(({ metadata }) => metadata.selected && (metadata.exclusive || !runner.runOnlyExclusive))
      .sort((a, b) => a.metadata.taskIndex - b.metadata.taskIndex);
    for (const test of tests) {
      const line = placesIn(stacks.get(test.title) ?? '', dir).find((place) => place.file === file)?.line;
      test.metadata.selected = reporter.declare(test, { file, titlePath: [test.title], line });
    }
    reporter.endDeclarations({ file });
  }

  /** AVA never starts a skipped test, so each is reported ahead of the next test that does start. */
  function endSkipped(before = Number.POSITIVE_INFINITY): void {
    for (const test of tests) {
      const { skipped, todo, taskIndex } = test.metadata;
      if ((skipped || todo) && taskIndex < before) reporter.end(test, 'skipped');
    }
  }

  wrap<Runner>(prototype, 'start', async (proceed, args, runner) => {
    select(runner);
    await proceed(...args);
    endSkipped();
  });

  wrap(prototype, 'emit', (proceed, args) => {
    const change = args[1] as StateChange | undefined;
    if (change?.type === 'declared-test' && !wanted) stacks.set(change.title, new Error().stack ?? '');
    if (change?.type === 'test-failed' || change?.type === 'hook-failed') failures.push(change);
    return proceed(...args);
  });

  wrap<Runner>(prototype, 'runTest', async (proceed, args, runner) => {
    const test = args[0] as Task;
    endSkipped(test.metadata.taskIndex);
    reporter.begin(test);
    const passed = await proceed(...args);
    const own = failures.filter(({ title }) => title === test.title || title?.endsWith(` for ${test.title}`));
    reporter.end(test, passed ? 'passed' : 'failed', problemIn(own));
    if (reporter.stopped) runner.interrupt();
    return passed;
  });

  wrap<Runner>(prototype, 'runHooks', async (proceed, args, { tasks }) => {
    const known = failures.length;
    const passed = await proceed(...args);
    const isOfFile = [tasks.before, tasks.after, tasks.afterAlways].includes(args[0] as Task[]);
    const runnable = tests.filter(({ metadata }) => !metadata.skipped && !metadata.todo);
    if (!passed && isOfFile) reporter.failGroup(runnable, problemIn(failures.slice(known)));
    return passed;
  });
}

// AVA awaits the function that a required module exports.
export = async (): Promise<void> => {
  const runner = path.join(process.env[packageVariable] as string, 'lib/runner.js');
  followTests((await import(url.pathToFileURL(runner).href)).default.prototype);
};
