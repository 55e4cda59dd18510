// In a process that belongs to one of several workers: tags what it tells the channel, and the requests that it makes.
import type { ChannelEvent } from './events.cjs';
import type { Link } from './link.cjs';
import { tagRequestsAs } from './request-tags.cjs';
import { wrap } from './wrap.cjs';

/** After one of these, the process may run app code for another worker: as its server, or for a job from a shared queue. */
const contacts: readonly ChannelEvent['kind'][] = ['listen', 'connect', 'outside', 'store'];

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
    mayServeOthers ||= contacts.includes(event.kind);
    return proceed(own !== undefined && isOwn(event) ? { ...event, workers: [own] } : event);
  });
  return (worker) => {
    own = worker;
    tagRequestsAs(worker);
  };
}
