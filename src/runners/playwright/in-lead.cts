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
}

function send(message: LeadMessage): void {
  process.send?.(message);
}

function describeTest(test: InnerTest): TestFacts {
  let serial: Suite | undefined;
  for (let suite: Suite | undefined = test.parent; suite; suite = suite.parent) {
    if (Reflect.get(suite, '_parallelMode') === 'serial') serial = suite;
  }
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
    serial: serial?.allTests()[0]?.id,
    planAnnotations: test._planAnnotations ?? [],
  };
}

function describeProject(suite: Suite): ProjectFacts[] {
  const [project, test] = [suite.project(), suite.allTests()[0] as InnerTest | undefined];
  if (!project || !test) return [];
  const { name, dependencies, teardown, outputDir } = project;
  return [{ id: test._projectId, name, dependencies, teardown, outputDir }];
}

/** Stands in for the first worker. It takes note of how it was started, and never runs a test. */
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
  onBegin(_config: FullConfig, suite: Suite): void {
    const tests = (suite.allTests() as InnerTest[]).map(describeTest);
    send({ kind: 'suite', projects: suite.suites.flatMap(describeProject), tests });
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
