// The copies that one slot has made, and the state that they are in.
import { ExitStatus, messageOf, WaylayError } from '../base/errors.js';
import { CannotCopy, type DataState, type StoreCopy } from './store.js';
import type { Table } from './table.js';

/** A driver may give up on a connection that takes longer than this. */
const slowMs = 1500;

interface Entry {
  readonly what: string;
  readonly copy: Promise<StoreCopy>;
  /** The state that it is known to be in. */
  state?: DataState;
}

export class Copies {
  /** How often the twin has turned to a copy. */
  uses = 0;
  readonly #entries = new Map<string, Entry>();
  #state: DataState = 'start';

  /** `onSlow` is called when a copy keeps the twin waiting while it is made. */
  constructor(private readonly onSlow: () => void) {}

  /** The copy counts as changed from now on. */
  use<Copy extends StoreCopy>(id: string, what: string, make: () => Promise<Copy>): Promise<Copy> {
    this.uses++;
    const copy = this.#entries.get(id)?.copy ?? this.#make(what, make);
    this.#entries.set(id, { what, copy });
    return copy as Promise<Copy>;
  }

  async restore(state: DataState): Promise<void> {
    this.#state = state;
    await this.#each(async (copy, entry, id) => {
      if (entry.state !== state && !(await copy.restore(state))) this.#entries.delete(id);
      entry.state = state;
    });
  }

  async keep(state: DataState): Promise<void> {
    this.#state = state;
    await this.#each(async (copy, entry) => {
      await copy.keep(state);
      entry.state = state;
    });
  }

  async tables(): Promise<Table[]> {
    const all = await Promise.all([...this.#entries.values()].map(async ({ copy }) => (await copy).tables()));
    return all.flat();
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#entries.values()].map(async ({ copy }) => (await copy).close?.()));
  }

  async #make<Copy extends StoreCopy>(what: string, make: () => Promise<Copy>): Promise<Copy> {
    const timer = setTimeout(this.onSlow, slowMs);
    try {
      const copy = await make();
      await copy.restore(this.#state);
      return copy;
    } catch (error) {
      throw error instanceof CannotCopy ? error : new CannotCopy(what, messageOf(error));
    } finally {
      clearTimeout(timer);
    }
  }

  async #each(work: (copy: StoreCopy, entry: Entry, id: string) => Promise<void>): Promise<void> {
    for (const [id, entry] of this.#entries) {
      // One that could not be made has been reported, and ends the run.
      const copy = await entry.copy.catch(() => undefined);
      if (!copy) continue;
      await work(copy, entry, id).catch((error) => {
        throw new WaylayError(
          `The twin's copy of ${entry.what} could not be put back: ${messageOf(error)}`,
          'Check that its server is up and has room, and run waylay again.',
          ExitStatus.untrusted,
        );
      });
    }
  }
}
