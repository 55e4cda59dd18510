// A reporter inside `playwright test`. It reports the suite and how a worker is started, and then holds the run open,
// so that what the global set-up made stays in place while waylay drives workers of its own.
import childProcess = require('node:child_process');
import events = require('node:events');

import type { FullConfig, Suite, TestCase, TestError } from '@playwright/test/reporter';
import type { LeadMessage, ProjectFacts, TestFacts } from './protocol.cjs';

interface InnerTest extends TestCase {
  _projectId: string;
  _requireFile: string;
  _workerHash: string;
  _planAnnotations?: unknown[];
  _locks?: string[];
}

function send(message: LeadMessage): void {
  process.send?.(message);
}

/** The suites that hold a test, from the outermost. */
function around({ parent }: TestCase | Suite): Suite[] {
  return parent ? [...around(parent), parent] : [];
}

function outermost(test: TestCase, ...modes: string[]): Suite | undefined {
  return around(test).find((suite) => modes.includes(Reflect.get(suite, '_parallelMode')));
}

/** A file stays together unless it is parallel. So do tests that share a `beforeAll` or an `afterAll`. */
function strandOf(test: InnerTest): string {
  const hooks: { type: string }[] = around(test).flatMap((suite) => Reflect.get(suite, '_hooks'));
  const loose = outermost(test, 'parallel') && !hooks.some(({ type }) => type.endsWith('All'));
  const first = outermost(test, 'serial', 'default')?.allTests()[0] ?? test;
  return loose ? first.id : `${test._workerHash} ${test._requireFile}`;
}

function describeTest(test: InnerTest): TestFacts {
  return {
    id: test.id,
    projectId: test._projectId,
    location: test.location,
    file: test._requireFile,
    titlePath: test.titlePath().slice(3).filter(Boolean),
    tags: test.tags,
    workerHash: test._workerHash,
    repeatEachIndex: test.repeatEachIndex,
    retries: test.retries,
    serial: outermost(test, 'serial')?.allTests()[0]?.id,
    strand: strandOf(test),
    planAnnotations: test._planAnnotations ?? [],
  };
}

function describeProject(suite: Suite, config: FullConfig): ProjectFacts[] {
  const [project, tests] = [suite.project(), suite.allTests() as InnerTest[]];
  if (!project || !tests[0]) return [];
  const { name, dependencies, teardown, outputDir } = project;
  // One worker honours every lock.
  const limit = tests.some(({ _locks }) => _locks?.length) ? 1 : Reflect.get(project, 'workers');
  const workers = Math.min(config.workers, limit ?? config.workers);
  return [{ id: tests[0]._projectId, name, dependencies, teardown, outputDir, workers }];
}

/** Stands in for a worker. It takes note of how it was started, and never runs a test. */
function idleWorker(entry: string, { env = {} }: childProcess.ForkOptions): events.EventEmitter {
  const worker = new events.EventEmitter();
  setImmediate(() => worker.emit('message', { method: 'ready' }));
  return Object.assign(worker, {
    send({ method, params }: { method: string; params: { runnerParams: object } }) {
      if (method === '__init__') send({ kind: 'recipe', recipe: { entry, env, init: params } });
      if (method === '__stop__') setImmediate(() => worker.emit('exit', 0, null));
    },
  });
}

class LeadReporter {
  onBegin(config: FullConfig, suite: Suite): void {
    const tests = (suite.allTests() as InnerTest[]).map(describeTest);
    send({ kind: 'suite', projects: suite.suites.flatMap((one) => describeProject(one, config)), tests });
    const { fork } = childProcess;
    const forkOrIdle = (...args: [string, childProcess.ForkOptions]): unknown =>
      /playwright[\\/]lib[\\/]/.test(args[0]) ? idleWorker(...args) : fork(...args);
    Object.assign(childProcess, { fork: forkOrIdle });
    // Any message asks for the teardown, which Playwright runs when it is interrupted.
    process.once('message', () => process.emit('SIGINT'));
  }

  onError(error: TestError): void {
    send({ kind: 'error', error });
  }

  printsToStdio(): boolean {
    return true;
  }
}

export = LeadReporter;
