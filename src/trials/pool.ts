// The pool of slots: a thread for each, and a way to give a task to one in particular.
import type { Logger } from 'pino';
import { Piscina } from 'piscina';
import { WaylayError } from '../errors.js';
import { type Message, relay } from '../log.js';
import { within } from '../twin/processes.js';
import type { Progress } from './progress.js';
import type { Reply, Tasks } from './slot-thread.js';

/** The tasks of one slot. */
export type Lane = { readonly [Name in keyof Tasks]: Tasks[Name] };

export class Pool {
  readonly #threads: Piscina[] = [];
  readonly #lanes: Lane[] = [];
  #closed = false;

  constructor(
    private readonly log: Logger,
    private readonly onProgress: (progress: Progress) => void,
  ) {}

  get size(): number {
    return this.#lanes.length;
  }

  /** A slot's twin lives in its thread, so each lane has a thread of its own that is never retired. */
  addLane(): Lane {
    const thread = new Piscina({
      filename: new URL('./slot-thread.js', import.meta.url).href,
      minThreads: 1,
      maxThreads: 1,
      // Closing must be possible in the middle of a trial.
      concurrentTasksPerWorker: 2,
      // The thread drains its twin's output between tasks too, so it must not block while it waits for one.
      atomics: 'disabled',
      execArgv: [],
    });
    thread.on('message', (message: Message) =>
      'progress' in message ? this.onProgress(message.progress) : relay(this.log, message.log),
    );
    thread.on('error', (error) => this.#closed || this.log.error({ err: error }, 'a slot failed'));
    const task =
      (name: string | symbol) =>
      async (...args: unknown[]) => {
        const reply: Reply = await thread.run({ name, args });
        if ('refusal' in reply) throw new WaylayError(...reply.refusal);
        return reply.value;
      };
    const lane = new Proxy({} as Lane, { get: (_, name) => (name === 'then' ? undefined : task(name)) });
    this.#threads.push(thread);
    this.#lanes.push(lane);
    return lane;
  }

  /** Gives each suite's teardown up to `graceMs`. */
  async close(graceMs: number): Promise<void> {
    await within(graceMs, Promise.allSettled(this.#lanes.map((lane) => lane.close())));
    this.#closed = true;
    await Promise.allSettled(this.#threads.map((thread) => thread.destroy()));
  }
}
