// The workers that a session keeps warm, one for each kind of test that it has run lately.
import type { RunnerContext } from '../runner.js';
import type { WorkerRecipe } from './protocol.cjs';
import type { Test } from './suite.js';
import { Worker } from './worker.js';

const maxWarm = 3;

export class Workers {
  /** From the least recently used. */
  readonly #warm = new Map<string, Worker>();

  constructor(
    private readonly context: RunnerContext,
    /** Playwright's `parallelIndex`, by which journeys keep their data apart. */
    readonly index = 0,
  ) {}

  /** `env` is what the set-up projects of the test have added. */
  async for(test: Test, recipe: WorkerRecipe, env: NodeJS.ProcessEnv): Promise<Worker> {
    const kind = JSON.stringify([test.workerHash, { ...recipe.env, ...env, WAYLAY_PROCESS: '' }]);
    const wanted = this.#warm.get(kind);
    // Playwright ends one worker before it starts the next, so their fixtures never meet.
    await this.drop((worker) => !worker.usable || (worker.remembers && worker !== wanted));
    const [oldest] = this.#warm.values();
    if (!wanted && this.#warm.size >= maxWarm) await this.drop((worker) => worker === oldest);
    const worker = wanted?.usable ? wanted : new Worker(this.context, recipe, test, env, this.index);
    this.#warm.delete(kind);
    this.#warm.set(kind, worker);
    return worker;
  }

  async drop(which: (worker: Worker) => boolean): Promise<void> {
    const dropped = [...this.#warm].filter(([, worker]) => which(worker));
    for (const [kind] of dropped) this.#warm.delete(kind);
    await Promise.all(dropped.map(([, worker]) => worker.stop()));
  }

  async kill(): Promise<void> {
    await Promise.all([...this.#warm.values()].map((worker) => worker.kill()));
  }
}
