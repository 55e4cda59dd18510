// Learns which hosts the twin reaches with no mutant on, and holds it to them once a mutant has been on.
import type { ChannelEvent } from '../probe/events.cjs';
import type { Channel } from '../twin/channel.js';

export class ReachableHosts {
  readonly #reached: Set<string>;
  /** It outlasts the mutant's own attempt: a queued job or a teardown may act on what the mutant left. */
  #limited = false;
  #browserLaunched = false;

  constructor(
    private readonly channel: Channel,
    reached: readonly string[] = [],
  ) {
    this.#reached = new Set(reached);
  }

  get limited(): boolean {
    return this.#limited;
  }

  /** A browser gets its rules at launch, so it has to be closed before they change. */
  get browserLaunched(): boolean {
    return this.#browserLaunched;
  }

  /** For hosts that were reached with no mutant on, but not in this slot. It counts from the next `limit` on. */
  add(hosts: readonly string[]): void {
    for (const host of hosts) this.#reached.add(host);
  }

  limit(limited: boolean): void {
    this.note(this.channel.peek());
    this.#limited = limited;
    this.channel.configure({ reachable: limited ? [...this.#reached] : undefined });
  }

  /** Returns the hosts that were blocked, if any. */
  note(events: readonly ChannelEvent[]): string[] | undefined {
    for (const event of events) {
      if (event.kind === 'host' && !this.#limited) this.#reached.add(event.host);
      if (event.kind === 'browser') this.#browserLaunched = true;
    }
    const blocked = events.flatMap((event) =>
      event.kind === 'blocked' || event.kind === 'remote-store' ? event.host : [],
    );
    return blocked.length > 0 ? [...new Set(blocked)].sort() : undefined;
  }
}
