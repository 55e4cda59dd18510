// Tells whether the pages are waiting for a response.
import type { BrowserContext, Request } from 'playwright-core';
import { now } from '../real-clock.cjs';

/** A request that takes longer is taken to be held open on purpose. */
const longestWaitMs = 2000;
/** And so is a body that takes longer than this. */
const longestBodyMs = 200;

export class Network {
  /** Goes up whenever a request begins or ends. */
  changes = 0;
  /** The time up to which each is waited for. */
  readonly #open = new Map<Request, number>();

  watch(context: BrowserContext): void {
    const end = (request: Request): void => {
      if (this.#open.delete(request)) this.changes++;
    };
    context.on('request', (request) => {
      if (/^(?:eventsource|websocket|media|image|font|ping)$/.test(request.resourceType())) return;
      this.#open.set(request, now() + longestWaitMs);
      this.changes++;
    });
    context.on('response', (response) => {
      if (this.#open.has(response.request())) this.#open.set(response.request(), now() + longestBodyMs);
    });
    context.on('requestfinished', end).on('requestfailed', end);
    context.once('close', () => this.#open.clear());
  }

  get isBusy(): boolean {
    for (const [request, until] of this.#open) if (until < now()) this.#open.delete(request);
    return this.#open.size > 0;
  }
}
