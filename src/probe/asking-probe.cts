// The probe of a page whose driver has put none in it. It asks the channel's port which site is on, and waits for each
// answer, so its reports arrive while their journey still runs. It is part of the header, and keeps to the same rules.
import type { ChannelEvent, Probe } from './events.cjs';

export interface PageScope {
  document?: unknown;
  location: Location;
  XMLHttpRequest: typeof XMLHttpRequest;
  BroadcastChannel?: typeof BroadcastChannel;
  Event: typeof Event;
  navigator: Navigator;
  JSON: JSON;
}

/** Asks for the site that is on and the count of boundaries, as well as reporting. */
export const askSuffix = '?ask';

/**
 * Undefined where the port gives no answer, as under a content security policy. An answer holds for 4 ms, by the clock of
 * events, which fake timers leave alone. A page that is being unloaded may not wait, and sends a beacon.
 */
export function askingProbe(scope: PageScope, url: string): Probe | undefined {
  const Request = scope.XMLHttpRequest;
  const now = (): number => new scope.Event('').timeStamp;
  let state = [-1, 0];
  let told: Record<string, boolean> = {};
  let askedAt = 0;
  const ask = (event: ChannelEvent | null): boolean => {
    const body = scope.JSON.stringify(event);
    try {
      const request = new Request();
      request.open('POST', url, false);
      request.send(body);
      const answer = scope.JSON.parse(request.responseText);
      if (answer[1] !== state[1]) told = {};
      state = answer;
      return typeof answer[0] === 'number';
    } catch (_) {
      if (event && askedAt) scope.navigator.sendBeacon(url, body);
      return false;
    } finally {
      askedAt = now();
    }
  };
  const tell = (key: string, event: ChannelEvent): void => {
    if (told[key] && now() > askedAt + 4) ask(null);
    if (!told[key]) ask(event);
    told[key] = true;
  };
  const isLocal = /^(localhost|127\.0\.0\.1)$/.test(scope.location.hostname);
  if (!ask(isLocal ? { kind: 'visit', port: +scope.location.port } : null)) return undefined;
  try {
    const workers = new (scope.BroadcastChannel as typeof BroadcastChannel)('waylay');
    workers.onmessage = (message) => message.data && ask(message.data);
    workers.postMessage(0);
  } catch (_) {}
  const probe = (site: number): boolean => {
    tell(`h${site}`, { kind: 'hit', site, realm: 'page' });
    return site === state[0];
  };
  probe.differs = (site: number): void => tell(`d${site}`, { kind: 'differs', site, realm: 'page' });
  probe.load = (file: number): void => tell(`l${file}`, { kind: 'load', file, realm: 'page' });
  return probe;
}
