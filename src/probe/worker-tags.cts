// In a process that belongs to one of several workers: tags what it tells the channel, and the requests that it makes.
import type { ChannelEvent } from './events.cjs';
import type { Link } from './link.cjs';
import { tagRequestsAs } from './request-tags.cjs';
import { wrap } from './wrap.cjs';

/** Gives the function that says which worker the process belongs to. Until then, nothing is tagged. */
export function tagOwnWork(link: Link): (worker: number | undefined) => void {
  let own: number | undefined;
  let mayServeOthers = false;
  /** The ports that the system has chosen for this process. No other worker knows them. */
  const privatePorts = new Set<number>();

  /** After this, the process may run app code for another worker: as its server, or for a job from a shared queue. */
  function isContact(event: ChannelEvent): boolean {
    if (event.kind !== 'listen') return /^(?:connect|outside|store)$/.test(event.kind);
    if (event.port < 0) privatePorts.add(-event.port);
    return !privatePorts.has(Math.abs(event.port));
  }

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
