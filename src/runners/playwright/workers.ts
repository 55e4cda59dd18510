// A slot's workers: one for each kind of test that has run lately. A worker outlives its twin only if the files that it
// has loaded cannot have kept what the twin answered. In place of any other, the next is started ahead of need.
import { within } from '../../twin/processes.js';
import type { RunnerContext } from '../runner.js';
import type { TestError, WorkerRecipe } from './protocol.cjs';
import type { Test } from './suite.js';
import { Worker } from './worker.js';

const maxWarm = 3;

/** The probe is one preload. Any other is code of the project's, which must not run before the mutant is on. */
function preloadsProjectCode({ NODE_OPTIONS = '' }: NodeJS.ProcessEnv): boolean {
  return NODE_OPTIONS.split(/(?:^|\s)(?:-r|--require|--import)\b/).length > 2;
}

export class Workers {
  /** From the least recently used. */
  readonly #warm = new Map<string, Worker>();
  /** With those that are being stopped. */
  readonly #live = new Set<Worker>();
  /** Processes that were started ahead, by their environment. */
  readonly #spares = new Map<string, Worker>();
  /** The kinds of worker that have been needed. One that had to be started twice will be needed again. */
  readonly #needed = new Set<string>();
  /** Those that have run a test on the present twin. */
  readonly #inUse = new Set<Worker>();
  /** Those that have loaded a file which may keep state. */
  readonly #stateful = new WeakSet<Worker>();
  readonly #isStateless = new Map<string, boolean>();

  constructor(
    private readonly context: RunnerContext,
    /** Gives Playwright's `workerIndex`. */
    private readonly nextIndex: () => number,
    /** Hears of an error that belongs to no test, and fails the run. */
    readonly onFault: (error: TestError) => void,
    /** Playwright's `parallelIndex`, by which journeys keep their data apart. */
    readonly index = 0,
  ) {}

  /** `inherited` is what the set-up projects of the test have added to the environment. */
  async for(test: Test, recipe: WorkerRecipe, inherited: NodeJS.ProcessEnv): Promise<Worker> {
    const env = { ...recipe.env, ...inherited, WAYLAY_PROCESS: '' };
    const kind = JSON.stringify([test.workerHash, env]);
    const wanted = this.#warm.get(kind);
    // Playwright ends one worker before it starts the next, so their fixtures never meet.
    await this.drop((worker) => !worker.usable || (worker.holdsState && worker !== wanted));
    const [oldest] = this.#warm.values();
    if (!wanted && this.#warm.size >= maxWarm) await this.drop((worker) => worker === oldest);
    const isWarm = wanted?.usable;
    const worker = isWarm ? wanted : this.#start(recipe.entry, env, kind);
    this.#warm.delete(kind);
    this.#warm.set(kind, worker);
    this.#live.add(worker);
    // It needs the parser, which no other runner's slot should wait for.
    const { isStateless } = await import('./stateless.js');
    this.#isStateless.set(test.file, this.#isStateless.get(test.file) ?? isStateless(test.file));
    if (!this.#isStateless.get(test.file)) this.#stateful.add(worker);
    // A worker that is kept uses up a number too, so that each new one gets the number that it would from cold.
    const workerIndex = this.#inUse.has(worker) ? 0 : this.nextIndex();
    this.#inUse.add(worker);
    if (!isWarm) await worker.initialize(recipe, test, workerIndex);
    return worker;
  }

  /** Resolves to whether there was any to drop. */
  async drop(which: (worker: Worker) => boolean): Promise<boolean> {
    const dropped = [...this.#warm].filter(([, worker]) => which(worker));
    await Promise.all(
      dropped.map(async ([kind, worker]) => {
        this.#warm.delete(kind);
        const error = await worker.stop();
        this.#live.delete(worker);
        if (error) this.onFault(error);
      }),
    );
    return dropped.length > 0;
  }

  /** The twin is about to stop. With `all`, no worker is kept. Each that is ended gets `ms` for its teardown. */
  async endWithTwin(all: boolean, ms: number): Promise<void> {
    const ends = (worker: Worker): boolean => all || !worker.usable || worker.holdsState || this.#stateful.has(worker);
    await within(ms, this.drop(ends));
    await Promise.all([...this.#live].filter(ends).map((worker) => worker.kill()));
    this.#inUse.clear();
    if (all) this.#isStateless.clear();
  }

  async checkForStrayErrors(): Promise<void> {
    const errors = await Promise.all([...this.#warm.values()].map((worker) => worker.strayError()));
    for (const error of errors) if (error) this.onFault(error);
  }

  async kill(): Promise<void> {
    await Promise.all([...this.#live].map((worker) => worker.kill()));
  }

  async dropSpares(): Promise<void> {
    await Promise.all([...this.#spares.values()].map((worker) => worker.kill()));
    this.#spares.clear();
    this.#needed.clear();
  }

  #start(entry: string, env: NodeJS.ProcessEnv, kind: string): Worker {
    const key = JSON.stringify(env);
    const start = (): Worker => new Worker(this.context, entry, env, this.index);
    const spare = this.#spares.get(key);
    const worker = spare?.usable ? spare : start();
    if (spare || (this.#needed.has(kind) && this.#spares.size < maxWarm && !preloadsProjectCode(env)))
      this.#spares.set(key, start());
    this.#needed.add(kind);
    return worker;
  }
}
