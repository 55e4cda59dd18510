// Gives each slot a thread of its own, and lets the main thread call the slot's tasks as if they were local.
import type { Logger } from 'pino';
import { Piscina } from 'piscina';
import { orAbort } from '../base/abort.js';
import { WaylayError } from '../base/errors.js';
import type { Progress } from '../model/progress.js';
import { within } from '../twin/processes.js';
import { type Message, relay } from './log.js';
import type { Reply, Tasks } from './slot-thread.js';

/** The tasks of one slot. Each but `close` rejects as soon as the command's signal fires. */
export type SlotHandle = Readonly<Tasks>;

export class SlotThreads {
  readonly #threads: Piscina[] = [];
  readonly #slots: SlotHandle[] = [];
  #closed = false;

  constructor(
    private readonly log: Logger,
    private readonly onProgress: (progress: Progress) => void,
    private readonly signal: AbortSignal,
  ) {}

  /** A slot's twin lives in its thread's memory, so the thread is never retired. */
  add(): SlotHandle {
    const thread = new Piscina({
      filename: new URL('./slot-thread.js', import.meta.url).href,
      minThreads: 1,
      maxThreads: 1,
      // Closing must be possible in the middle of a trial.
      concurrentTasksPerWorker: 2,
      // The thread reads its twin's output between tasks too, so it must not block while it waits for one.
      atomics: 'disabled',
      execArgv: [],
      // By default each thread may take 48 MB for new objects, which adds up over the slots.
      resourceLimits: { maxYoungGenerationSizeMb: 6 },
    });
    thread.on('message', (message: Message) =>
      'progress' in message ? this.onProgress(message.progress) : relay(this.log, message.log),
    );
    thread.on('error', (error) => this.#closed || this.log.error({ err: error }, 'a slot failed'));
    const task =
      (name: string | symbol) =>
      async (...args: unknown[]) => {
        const running: Promise<Reply> = thread.run({ name, args });
        const reply = await (name === 'close' ? running : orAbort(running, this.signal));
        if ('refusal' in reply) throw new WaylayError(...reply.refusal);
        return reply.value;
      };
    const slot = new Proxy({} as SlotHandle, { get: (_, name) => (name === 'then' ? undefined : task(name)) });
    this.#threads.push(thread);
    this.#slots.push(slot);
    return slot;
  }

  /** Gives each suite's teardown up to `graceMs`. */
  async close(graceMs: number): Promise<void> {
    await within(graceMs, Promise.allSettled(this.#slots.map((slot) => slot.close())));
    this.#closed = true;
    await Promise.allSettled(this.#threads.map((thread) => thread.destroy()));
  }
}
