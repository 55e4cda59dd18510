// Inside a worker that runs beside others: tags what it tells the channel, and the requests that its journeys make.
import type { ChannelEvent } from '../../probe/events.cjs';
import type { Link } from '../../probe/link.cjs';
import { tagRequestsAs } from '../../probe/request-tags.cjs';
import { wrap } from '../../probe/wrap.cjs';

let worker: number | undefined;

export function tagAs(tag: number | undefined): void {
  worker = tag;
  tagRequestsAs(tag);
}

/** App code in this process is left out: it may be a server that other workers use too. */
function isOwn(event: ChannelEvent): boolean {
  if (event.kind === 'hit' || event.kind === 'differs') return event.realm === 'page' || event.realm === 'web-worker';
  return event.kind === 'enter' || event.kind === 'step' || event.kind === 'share';
}

export function watchOwnWork(link: Link): void {
  wrap(link, 'emit', (proceed, [event]) =>
    proceed(worker !== undefined && isOwn(event as ChannelEvent) ? { ...(event as object), workers: [worker] } : event),
  );
}
