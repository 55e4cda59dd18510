// Tells how long the rest of the trials should take.
import { sum } from '../base/collections.js';
import type { Site } from '../slot/sites.js';

/** The first verdicts wait for slots and browsers to start, so the estimates count as if this many had met theirs. */
const assumedOnTime = 4;

export class TimeLeft {
  /** When the work on each began. */
  readonly #underWay = new Map<Site, number>();
  readonly #done = { estimatedMs: 0, actualMs: 0 };
  readonly #assumedMs: number;
  #waitingMs: number;
  #width = 1;

  constructor(private readonly estimatesMs: ReadonlyMap<Site, number>) {
    this.#waitingMs = sum(estimatesMs.values());
    this.#assumedMs = (assumedOnTime * this.#waitingMs) / estimatesMs.size;
  }

  begin(site: Site): void {
    this.#underWay.set(site, performance.now());
    this.#width = Math.max(this.#width, this.#underWay.size);
    this.#waitingMs -= this.#estimateOf(site);
  }

  end(site: Site): void {
    this.#done.estimatedMs += this.#estimateOf(site);
    this.#done.actualMs += performance.now() - (this.#underWay.get(site) as number);
    this.#underWay.delete(site);
  }

  #estimateOf(site: Site): number {
    return this.estimatesMs.get(site) ?? 0;
  }

  /** The estimates are scaled by how they have fared so far. Work that is overdue still has some way to go. */
  get ms(): number {
    const { estimatedMs, actualMs } = this.#done;
    const scale = estimatedMs > 0 ? (actualMs + this.#assumedMs) / (estimatedMs + this.#assumedMs) : 1;
    const rests = [...this.#underWay].map(([site, began]) => {
      const expectedMs = this.#estimateOf(site) * scale;
      return Math.max(expectedMs - (performance.now() - began), expectedMs / 4);
    });
    const allMs = sum(rests) + this.#waitingMs * scale;
    return Math.max(allMs / this.#width, ...rests);
  }
}
