// One Playwright worker, driven as Playwright's own runner drives it.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describeExit, type Started } from '../../twin/processes.js';
import { lastLines } from '../../twin/server.js';
import type { RunnerContext } from '../runner.js';
import { sibling } from './launch.js';
import { errorText } from './outcome.js';
import type { Done, TestEnd, TestError, WorkerEvent, WorkerRecipe, WorkerSettings } from './protocol.cjs';
import type { Test } from './suite.js';

export interface GroupResult {
  /** An error outside any test, or the end of the process. */
  readonly fatal?: TestError & { readonly message: string; readonly infrastructure: boolean };
  /** The ids of tests that the worker did not find, as when a title holds a random value. */
  readonly unknown: readonly string[];
  readonly producedEnv: NodeJS.ProcessEnv;
}

let workerCount = 0;

export class Worker {
  readonly #process: Started;
  readonly #greeted: Promise<unknown>;
  #initialized = false;
  #hasFailedTest = false;
  #onEvent = (_: WorkerEvent): void => {};
  /** Whether it can run another group. */
  usable = true;
  /** Whether it holds fixtures, pages, processes or app code that were made with the present mutant on. */
  holdsState = false;

  /** Starts the process. It loads only Playwright, and none of the project's code, until it is given tests. */
  constructor(
    private readonly context: RunnerContext,
    entry: string,
    env: NodeJS.ProcessEnv,
    private readonly parallelIndex: number,
  ) {
    this.#process = context.processes.start({
      command: [process.execPath, '--require', sibling('in-worker.cjs'), entry],
      cwd: context.dir,
      env: { ...env, WAYLAY_WORKER: '1' },
      realm: 'runner',
      ipc: true,
    });
    const { child, exited } = this.#process;
    this.#greeted = Promise.race([new Promise((resolve) => child.once('message', resolve)), exited]);
    child.on('message', ({ params }: { params?: WorkerEvent }) => params?.method && this.#onEvent(params));
    exited.then(() => {
      this.usable = false;
    });
  }

  async initialize({ init }: WorkerRecipe, { projectId, repeatEachIndex }: Test, workerIndex: number): Promise<void> {
    const artifactsDir = join(this.context.scratch, `artifacts-${workerCount++}`);
    mkdirSync(artifactsDir, { recursive: true });
    const own = { workerIndex, parallelIndex: this.parallelIndex, projectId, repeatEachIndex, artifactsDir };
    await this.#greeted;
    this.#send({ method: '__init__', params: { ...init, runnerParams: { ...init.runnerParams, ...own } } });
    this.#initialized = true;
  }

  /** Runs tests of one file. After a failure, the rest end as skipped or do not end. */
  async run(
    tests: readonly Test[],
    retries: ReadonlyMap<Test, number>,
    settings: Pick<WorkerSettings, 'repeatTimeout' | 'tag' | 'sendsEverything'>,
    onEnd: (end: TestEnd, events: WorkerEvent[]) => void,
  ): Promise<GroupResult> {
    const events: WorkerEvent[] = [];
    const done = new Promise<Done>((resolve) => {
      this.#onEvent = (event) => {
        events.push(event);
        if (event.method === 'done') resolve(event.params as Done);
        if (event.method !== 'testEnd') return;
        const end = event.params as TestEnd;
        this.#hasFailedTest ||= end.status !== 'skipped' && end.status !== end.expectedStatus;
        onEnd(end, events.splice(0));
      };
    });

    const journeys = Object.fromEntries(tests.map(({ id, journey }) => [id, journey.id]));
    this.#send({ method: 'waylay', dir: this.context.dir, journeys, ...settings } satisfies WorkerSettings);
    const entries = tests.map((test) => ({
      testId: test.id,
      retry: retries.get(test) ?? 0,
      planAnnotations: test.planAnnotations,
    }));
    this.#send({
      method: '__dispatch__',
      params: { id: 1, method: 'runTestGroup', params: { file: tests[0]?.file, entries } },
    });

    const result = await Promise.race([done, this.#process.exited]);
    if ('code' in result) {
      const message = `Playwright's worker ${describeExit(result)}.\n${lastLines(this.#process.tail())}`.trim();
      return { fatal: { message, infrastructure: result.signal === 'SIGKILL' }, unknown: [], producedEnv: {} };
    }
    this.usable &&= !result.stopped;
    this.holdsState = result.holdsState;
    const [error] = result.fatalErrors;
    const fatal = error && { ...error, message: errorText(error), infrastructure: false };
    return { fatal, unknown: result.fatalUnknownTestIds ?? [], producedEnv: result.producedEnv };
  }

  /** An error that was raised since its last test, such as a rejection that nothing handled. */
  async strayError(): Promise<TestError | undefined> {
    const answer = this.#errorsIn('strayErrors');
    this.#send({ method: 'waylay-check' });
    const error = await answer;
    this.usable &&= !error;
    return error;
  }

  /**
   * Lets it tear down its fixtures and close its browser. Resolves to the first error in doing so, unless a test has
   * failed: Playwright would then count the error with that test's, which a retry may excuse.
   */
  async stop(): Promise<TestError | undefined> {
    this.usable = false;
    const answer = this.#errorsIn('teardownErrors');
    this.#send({ method: '__stop__' });
    if (this.#initialized) await this.#process.exited;
    await this.kill();
    return this.#hasFailedTest ? undefined : answer;
  }

  kill(): Promise<void> {
    this.usable = false;
    return this.#process.stop();
  }

  #errorsIn(method: string): Promise<TestError | undefined> {
    return new Promise((resolve) => {
      this.#onEvent = (event) => event.method === method && resolve((event.params as Done).fatalErrors[0]);
      this.#process.exited.then(() => resolve(undefined));
    });
  }

  #send(message: object): void {
    // A worker that has gone is noticed through its exit.
    this.#process.child.send(message, () => {});
  }
}
