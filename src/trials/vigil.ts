// Watches an attempt while it runs: gathers its events, and ends it if the twin hangs beyond the runner's reach.
import type { Channel } from '../twin/channel.js';
import type { AttemptRequest } from './attempt.js';
import { Sightings } from './sightings.js';

/** About 100 million hits, in one journey, over at least five seconds. */
const runaway = { spins: 6, ms: 5000 };

export class Vigil {
  readonly sightings = new Sightings();
  readonly #hang = new AbortController();
  #timer: NodeJS.Timeout | undefined;
  #boundaryAt = performance.now();
  #spins: number[] = [];

  constructor(
    private readonly channel: Channel,
    private readonly request: AttemptRequest,
  ) {}

  /** Its reason is a sentence about the hang. */
  get signal(): AbortSignal {
    return this.#hang.signal;
  }

  get msSinceBoundary(): number {
    return Math.round(performance.now() - this.#boundaryAt);
  }

  begin(): void {
    this.#boundaryAt = performance.now();
    this.#timer = setInterval(() => {
      this.look();
      const hang = this.#hangSeen();
      if (hang) this.#hang.abort(hang);
    }, 100);
  }

  look(): void {
    const events = this.channel.take();
    this.sightings.add(events);
    for (const event of events) {
      if (event.kind === 'spin' && event.site === this.request.site) this.#spins.push(performance.now());
      if (event.kind !== 'enter' && event.kind !== 'leave') continue;
      this.#boundaryAt = performance.now();
      this.#spins = [];
    }
  }

  end(): void {
    clearInterval(this.#timer);
    this.look();
  }

  #hangSeen(): string | undefined {
    const { patience, limitMs = Number.POSITIVE_INFINITY, endSpin } = this.request;
    const spunFor = (this.#spins.at(-1) ?? 0) - (this.#spins[0] ?? 0);
    if (endSpin && this.#spins.length >= runaway.spins && spunFor >= runaway.ms)
      return 'The line ran in a loop that did not end.';
    const impatient = patience && this.sightings.running.includes(patience.journey);
    const ms = this.msSinceBoundary;
    return ms > (impatient ? patience.journeyMs : limitMs)
      ? `The journey had not ended after ${Math.round(ms / 1000)} s.`
      : undefined;
  }
}
