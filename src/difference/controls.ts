// Recordings with no mutant on. A trial is compared only with those that had the same journeys before it, in the same order.
import type { Recordings, RecordMode } from '../recording/recording.js';
import type { Journeys } from '../runners/dependencies.js';
import { type Attempter, passedRecordings } from '../slot/attempt.js';

interface Control {
  readonly ids: readonly string[];
  readonly mode: RecordMode;
  readonly recordings: Recordings;
}

const mostKept = 24;

export class Controls {
  /** The latest first. */
  #kept: Control[] = [];

  constructor(private readonly attempt: Attempter) {}

  /** Gives `count` of them, and makes only those that no earlier survivor has needed. */
  async atLeast(count: number, journeys: Journeys, mode: RecordMode, limitMs?: number): Promise<Recordings[]> {
    const fits = (one: Control): boolean => one.mode === mode && journeys.every(({ id }, at) => one.ids[at] === id);
    const found = this.#kept.filter(fits).map(({ recordings }) => recordings);
    while (found.length < count) found.unshift(await this.make(journeys, mode, limitMs));
    return found;
  }

  async make(journeys: Journeys, mode: RecordMode, limitMs?: number): Promise<Recordings> {
    const made = await this.attempt({ journeys, start: 'fresh', record: mode, limitMs, goesOn: () => true });
    const recordings = passedRecordings(made);
    this.#kept = [{ ids: journeys.map(({ id }) => id), mode, recordings }, ...this.#kept].slice(0, mostKept);
    return recordings;
  }
}
