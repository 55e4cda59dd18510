// Lends out the slots. Every task begins by restarting its twin, so any slot will do for any task.
import type { SlotHandle } from './threads.js';

export class Pool {
  /** How many slots there are, counting those that are still being built. */
  size = 1;
  readonly #all: SlotHandle[] = [];
  readonly #idle: SlotHandle[] = [];
  readonly #waiting: ((slot: SlotHandle) => void)[] = [];
  #firstOpened: Promise<void> | undefined;
  #firstMoved: Promise<void> | undefined;
  #growing: Promise<unknown> = Promise.resolve();
  #lastAlone: Promise<unknown> = Promise.resolve();
  /** How many tasks are running alone, or waiting to. */
  #alones = 0;
  #sharedPorts: readonly number[] = [];

  /** `openFirst` is called when the first task comes, so a command that runs nothing copies nothing. */
  constructor(private readonly openFirst: () => Promise<SlotHandle>) {}

  /** No slot is being built, and none is kept idle for a task that runs alone. */
  get isSteady(): boolean {
    return this.#all.length === this.size && this.#alones === 0;
  }

  /**
   * Adds a slot as soon as it is ready. One that fails to open is done without.
   * From now on every twin keeps off `ports`, which they would otherwise all want.
   */
  grow(ports: readonly number[], open: () => Promise<SlotHandle>): void {
    this.#sharedPorts = ports;
    this.#firstMoved ??= this.use((first) => first.avoidPorts(ports));
    this.size++;
    const added = this.#firstMoved.then(open).then(
      (slot) => this.#add(slot),
      () => this.size--,
    );
    this.#growing = Promise.all([this.#growing, added]);
  }

  async use<T>(task: (slot: SlotHandle) => Promise<T>): Promise<T> {
    this.#firstOpened ??= this.openFirst().then((slot) => this.#add(slot));
    await this.#firstOpened;
    const slot = this.#idle.shift() ?? (await new Promise<SlotHandle>((resolve) => this.#waiting.push(resolve)));
    try {
      return await task(slot);
    } finally {
      this.#release(slot);
    }
  }

  /** Runs the task as it would run with no other slot: the other twins are down, and the first has its own ports. */
  useAlone<T>(task: (slot: SlotHandle) => Promise<T>): Promise<T> {
    const holdAll = (count: number): Promise<T> => (count > 0 ? this.use(() => holdAll(count - 1)) : this.#alone(task));
    this.#alones++;
    const done = Promise.all([this.#lastAlone, this.#growing]).then(() => holdAll(this.#all.length));
    this.#lastAlone = done.catch(() => {}).then(() => this.#alones--);
    return done;
  }

  async #alone<T>(task: (slot: SlotHandle) => Promise<T>): Promise<T> {
    const [first, ...others] = this.#all as [SlotHandle, ...SlotHandle[]];
    await Promise.all(others.map((slot) => slot.pause()));
    await first.avoidPorts([]);
    const result = await task(first);
    await first.avoidPorts(this.#sharedPorts);
    return result;
  }

  #add(slot: SlotHandle): void {
    this.#all.push(slot);
    this.#release(slot);
  }

  #release(slot: SlotHandle): void {
    const next = this.#waiting.shift();
    if (next) next(slot);
    else this.#idle.push(slot);
  }
}
