// While several workers run journeys against one server, each tags its requests, so that a hit can be credited to it.
import hooks = require('node:async_hooks');
import channels = require('node:diagnostics_channel');

import type { IncomingMessage, ServerResponse } from 'node:http';

/** A browser sends this header to any origin without asking first, and proxies pass it on. */
const header = 'content-language';

export function tagOf(worker: number): Record<string, string> {
  return { [header]: `x-waylay-${worker}` };
}

interface Served {
  readonly worker: number | undefined;
}

/** Which workers the running code may be serving, the same array for the same ones. Undefined if it could be any. */
export type Callers = () => readonly number[] | undefined;

/** Does nothing until the first tag comes. */
export function watchRequests(): Callers {
  const open = new Set<Served>();
  const lists = new Map<string, number[]>();
  let current: hooks.AsyncLocalStorage<Served> | undefined;
  let callers: number[] | undefined;

  /** A pooled connection calls back in the context of whoever opened it, so every open request counts. */
  function recount(): void {
    const workers = [...new Set([...open].map(({ worker }) => worker))].sort();
    const key = String(workers);
    if (!lists.has(key) && workers.every((worker) => worker !== undefined)) lists.set(key, workers);
    callers = workers.includes(undefined) ? undefined : lists.get(key);
  }

  channels.subscribe('http.server.request.start', (message) => {
    const { request, response } = message as { request: IncomingMessage; response: ServerResponse };
    const [, tag] = /^x-waylay-(\d+)$/.exec(request.headers[header] ?? '') ?? [];
    if (!tag && !current) return;
    const served = { worker: tag ? Number(tag) : undefined };
    open.add(served);
    recount();
    response.once('close', () => {
      open.delete(served);
      recount();
    });
    current ??= new hooks.AsyncLocalStorage();
    current.enterWith(served);
  });

  return () => {
    const served = current?.getStore();
    // Work that outlives its request, such as a queue's, may be for anyone.
    return served && open.has(served) ? callers : undefined;
  };
}
