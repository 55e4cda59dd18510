// Inside a worker that runs beside others: tags what it tells the channel, and the requests that its journeys make.
import http = require('node:http');

import type { ChannelEvent } from '../../probe/events.cjs';
import type { Link } from '../../probe/link.cjs';
import { onEachContext } from '../../probe/playwright-library.cjs';
import { isLoopback } from '../../probe/ports.cjs';
import { tagOf } from '../../probe/request-tags.cjs';
import { wrap } from '../../probe/wrap.cjs';

let worker: number | undefined;

export function tagAs(tag: number | undefined): void {
  worker = tag;
}

/** App code in this process is left out: it may be a server that other workers use too. */
function isOwn(event: ChannelEvent): boolean {
  if (event.kind === 'hit' || event.kind === 'differs') return event.realm === 'page' || event.realm === 'remote';
  return event.kind === 'enter' || event.kind === 'step' || event.kind === 'share';
}

export function watchOwnWork(link: Link): void {
  wrap(link, 'tell', (proceed, [event]) =>
    proceed(worker !== undefined && isOwn(event as ChannelEvent) ? { ...(event as object), workers: [worker] } : event),
  );

  onEachContext(async (context) => {
    if (worker === undefined) return;
    const own: { name: string; value: string }[] = Reflect.get(context, '_options').extraHTTPHeaders ?? [];
    const headers = Object.fromEntries(own.map(({ name, value }) => [name.toLowerCase(), value]));
    await context.setExtraHTTPHeaders({ ...tagOf(worker), ...headers });
  });

  // The `request` fixture is Node's own client, which writes its headers here.
  wrap<http.ClientRequest>(http.ClientRequest.prototype, '_implicitHeader', (proceed, args, request) => {
    const tags = worker !== undefined && isLoopback(request.host) ? Object.entries(tagOf(worker)) : [];
    for (const [name, value] of tags) if (!request.hasHeader(name)) request.setHeader(name, value);
    return proceed(...args);
  });
}
