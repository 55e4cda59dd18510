// One Playwright worker, driven as Playwright's own runner drives it, but kept for as long as it is of use.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describeExit, type Started, within } from '../../twin/processes.js';
import { lastLines } from '../../twin/server.js';
import type { RunnerContext } from '../runner.js';
import { errorText, sibling } from './lead.js';
import type { Briefing, Done, TestEnd, WorkerRecipe } from './protocol.cjs';
import type { Test } from './suite.js';

export interface GroupResult {
  readonly ended: ReadonlyMap<string, TestEnd>;
  /** Why the first test that did not end never will. */
  readonly fatal?: { readonly message: string; readonly infrastructure: boolean };
  /** Tests that the worker did not find, as when a title holds a random value. */
  readonly unknown: readonly string[];
  readonly producedEnv: NodeJS.ProcessEnv;
}

interface Message {
  readonly method: string;
  readonly params?: { readonly method?: string; readonly params?: unknown };
}

const teardownMs = 10_000;
let workerCount = 0;

export class Worker {
  readonly #process: Started;
  readonly #ready: Promise<unknown>;
  /** Whether it can run another group. */
  usable = true;
  /** Whether it holds fixtures, pages or app code that belong to the present twin. */
  remembers = false;

  constructor(
    private readonly context: RunnerContext,
    recipe: WorkerRecipe,
    { projectId, repeatEachIndex }: Test,
    env: NodeJS.ProcessEnv,
    parallelIndex: number,
  ) {
    const workerIndex = workerCount++;
    const artifactsDir = join(context.scratch, `artifacts-${workerIndex}`);
    mkdirSync(artifactsDir, { recursive: true });
    this.#process = context.processes.start({
      command: [process.execPath, '--require', sibling('in-worker.cjs'), recipe.entry],
      cwd: context.dir,
      env: { ...recipe.env, ...env, WAYLAY_WORKER: '1' },
      realm: 'runner',
      ipc: true,
    });
    const own = { workerIndex, parallelIndex, projectId, repeatEachIndex, artifactsDir };
    const runnerParams = { ...recipe.init.runnerParams, ...own };
    const { child, exited } = this.#process;
    const greeted = new Promise((resolve) => child.once('message', resolve));
    this.#ready = Promise.race([greeted, exited]).then(() =>
      this.#send({ method: '__init__', params: { ...recipe.init, runnerParams } }),
    );
    exited.then(() => {
      this.usable = false;
    });
  }

  /** Runs tests of one file. After a failure, the rest end as skipped or do not end. */
  async run(
    tests: readonly Test[],
    retry: number,
    pace: Pick<Briefing, 'patience' | 'hurryExcept' | 'tag'>,
    onEnd: (end: TestEnd) => void,
  ): Promise<GroupResult> {
    await this.#ready;
    const { child, exited } = this.#process;
    const ended = new Map<string, TestEnd>();
    const done = new Promise<Done>((resolve) => {
      const listen = ({ params: { method, params } = {} }: Message): void => {
        if (method === 'testEnd') {
          ended.set((params as TestEnd).testId, params as TestEnd);
          onEnd(params as TestEnd);
        }
        if (method !== 'done') return;
        child.off('message', listen);
        resolve(params as Done);
      };
      child.on('message', listen);
    });

    const journeys = Object.fromEntries(tests.map(({ id, journey }) => [id, journey.id]));
    this.#send({ method: 'waylay', dir: this.context.dir, journeys, ...pace } satisfies Briefing);
    const entries = tests.map(({ id, planAnnotations }) => ({ testId: id, retry, planAnnotations }));
    this.#send({
      method: '__dispatch__',
      params: { id: 1, method: 'runTestGroup', params: { file: tests[0]?.file, entries } },
    });

    const result = await Promise.race([done, exited]);
    if ('code' in result) {
      const message = `Playwright's worker ${describeExit(result)}.\n${lastLines(this.#process.tail())}`.trim();
      return { ended, fatal: { message, infrastructure: result.signal === 'SIGKILL' }, unknown: [], producedEnv: {} };
    }
    this.usable &&= !result.stopped;
    this.remembers = result.remembers;
    const [error] = result.fatalErrors;
    const fatal = error && { message: errorText(error), infrastructure: false };
    return { ended, fatal, unknown: result.fatalUnknownTestIds ?? [], producedEnv: result.producedEnv };
  }

  /** Lets it tear down its fixtures and close its browser. */
  async stop(): Promise<void> {
    this.usable = false;
    await this.#ready;
    this.#send({ method: '__stop__' });
    await within(teardownMs, this.#process.exited);
    await this.kill();
  }

  kill(): Promise<void> {
    this.usable = false;
    return this.#process.stop();
  }

  #send(message: object): void {
    // A worker that has gone is noticed through its exit.
    this.#process.child.send(message, () => {});
  }
}
