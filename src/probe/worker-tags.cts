// In a process that belongs to one of several workers: tags what it tells the channel, and the requests that it makes.
import type { ChannelEvent } from './events.cjs';
import type { Link } from './link.cjs';
import { tagRequestsAs } from './request-tags.cjs';
import { wrap } from './wrap.cjs';

/**
 * After this, the process may run app code for another worker: as its server, or for a job from a shared queue.
 * A port of the system's choosing is reported as a negative number, and no other worker knows it.
 */
function isContact(event: ChannelEvent): boolean {
  return event.kind === 'listen' ? event.port > 0 : /^(?:connect|outside|store)$/.test(event.kind);
}

/** Gives the function that says which worker the process belongs to. Until then, nothing is tagged. */
export function tagOwnWork(link: Link): (worker: number | undefined) => void {
  let own: number | undefined;
  let mayServeOthers = false;

  function isOwn(event: ChannelEvent): boolean {
    if ('workers' in event && event.workers) return false;
    if (event.kind !== 'hit' && event.kind !== 'differs')
      return /^(?:enter|leave|step|share|recording)$/.test(event.kind);
    return event.realm === 'page' || event.realm === 'web-worker' || !mayServeOthers;
  }

  wrap(link, 'emit', (proceed, [given]) => {
    const event = given as ChannelEvent;
    mayServeOthers ||= isContact(event);
    return proceed(own !== undefined && isOwn(event) ? { ...event, workers: [own] } : event);
  });
  return (worker) => {
    own = worker;
    tagRequestsAs(worker, () => worker !== undefined && !mayServeOthers);
  };
}
