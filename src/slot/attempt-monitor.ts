// Watches an attempt while it runs: gathers its events, and ends it if the twin hangs beyond the runner's reach.
import { isJourneyId } from '../probe/events.cjs';
import type { Channel } from '../twin/channel.js';
import type { AttemptRequest } from './attempt.js';
import { CoverageCollector } from './coverage.js';
import type { Recorder } from './recorder.js';

/** About 100 million hits, in one journey, over at least five seconds. */
const runaway = { spins: 6, ms: 5000 };

export class AttemptMonitor {
  readonly collector = new CoverageCollector();
  /** The indexes of the files that a page or a web worker has loaded. */
  readonly loadedInPages = new Set<number>();
  /** When the first journey was seen to begin, on `performance.now()`. */
  firstJourneyAt: number | undefined;
  readonly #hang = new AbortController();
  #timer: NodeJS.Timeout | undefined;
  #boundaryAt = performance.now();
  #spins: number[] = [];

  constructor(
    private readonly channel: Channel,
    private readonly request: AttemptRequest,
    private readonly recorder?: Recorder,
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
    if (this.channel.remoteStore) this.#hang.abort('A remote store was refused while the twin started.');
    this.#timer = setInterval(() => {
      this.look();
      const hang = this.#hangSeen();
      if (hang) this.#hang.abort(hang);
    }, 100);
  }

  look(): void {
    const events = this.channel.take();
    this.collector.add(events);
    this.recorder?.add(events);
    for (const event of events) {
      if (event.kind === 'spin' && event.site === this.request.site) this.#spins.push(performance.now());
      if (event.kind === 'load' && /^(?:page|remote)$/.test(event.realm)) this.loadedInPages.add(event.file);
      if (event.kind === 'remote-store') this.#hang.abort(`A process was ended before it could reach ${event.host}.`);
      if (event.kind !== 'enter' && event.kind !== 'leave') continue;
      this.#boundaryAt = performance.now();
      if (isJourneyId(event.scope)) this.firstJourneyAt ??= this.#boundaryAt;
      this.#spins = [];
    }
  }

  end(): void {
    clearInterval(this.#timer);
    this.look();
  }

  #hangSeen(): string | undefined {
    if (this.channel.uncopiedStore) return 'A store could not be copied.';
    const { repeatTimeout, limitMs = Number.POSITIVE_INFINITY, stopEndlessLoop } = this.request;
    const spunFor = (this.#spins.at(-1) ?? 0) - (this.#spins[0] ?? 0);
    if (stopEndlessLoop && this.#spins.length >= runaway.spins && spunFor >= runaway.ms)
      return 'The line ran in a loop that did not end.';
    const isRepeat = repeatTimeout && this.collector.running.includes(repeatTimeout.journey);
    const ms = this.msSinceBoundary;
    return ms > (isRepeat ? repeatTimeout.journeyMs : limitMs)
      ? `The journey had not ended after ${Math.round(ms / 1000)} s.`
      : undefined;
  }
}
