// Reads a journey's recording as a path through routes.
import type { Journey } from '../model/journey.js';
import { isLoopback } from '../probe/store-address.cjs';
import type { Exchange, Recording } from '../recording/recording.js';
import { isAsset } from '../traffic/requests.js';
import { routeOf } from '../traffic/route.js';

export type Move = readonly [from: string, to: string];

export interface Call {
  readonly route: string;
  readonly method: string;
  /** It was answered with neither a page nor a redirect. */
  readonly isData: boolean;
  readonly redirect?: string;
}

export interface JourneyPath {
  readonly journey: Journey;
  readonly ms: number;
  /** With none, `stops` are the endpoints that it calls. */
  readonly opensPages: boolean;
  readonly stops: readonly string[];
  /** The moves that the app made. To open an address, or to go back, is none. */
  readonly moves: readonly Move[];
  /** The links and forms of its pages. */
  readonly offers: readonly Move[];
  readonly calls: readonly Call[];
  /** By site, the stops at which it ran. */
  readonly ran: ReadonlyMap<number, ReadonlySet<string>>;
}

const jump = /^(?:open |go back$|go forward$)/;

export function pathOf(journey: Journey, ms: number, { steps }: Recording): JourneyPath {
  const addresses = steps.flatMap(({ visits, pages }) => [...visits, ...pages].map(({ address }) => address));
  const ownHosts = new Set(addresses.flatMap((address) => webUrl(address)?.hostname ?? []).filter(isLoopback));
  const ownRoute = (address: string): string | undefined =>
    ownHosts.has(webUrl(address)?.hostname ?? '') && !isAsset(address) ? routeOf(address) : undefined;
  const opensPages = ownHosts.size > 0;

  const stops: string[] = [];
  const moves: Move[] = [];
  const offers = new Map<string, Move>();
  const ran = new Map<number, Set<string>>();
  /** What each page shows. One that has left the app shows nothing. */
  const shown = new Map<string, string | undefined>();

  function arrive(page: string, route: string | undefined, isJump: boolean): void {
    // A pop-up or a frame comes from the screen before it.
    const from = shown.has(page) ? shown.get(page) : stops.at(-1);
    shown.set(page, route);
    if (route === undefined) return;
    if (from !== undefined && !isJump) moves.push([from, route]);
    if (route !== stops.at(-1)) stops.push(route);
  }

  for (const { visits, pages, exchanges, sites } of steps) {
    const arrivals = opensPages
      ? visits.map(({ page, address, action = '' }, index) => ({
          page,
          route: ownRoute(address),
          isJump: jump.test(action) && action !== visits[index - 1]?.action,
        }))
      : exchanges.flatMap(callOf).map(({ route }) => ({ page: '', route, isJump: false }));
    for (const { page, route, isJump } of arrivals) arrive(page, route, isJump);

    for (const { page, address, links, forms } of pages) {
      const from = ownRoute(address);
      // Journeys of one group may share a page, which the first of them has opened.
      if (!shown.has(page)) arrive(page, from, true);
      for (const target of [...links, ...forms]) {
        const to = ownRoute(target.address);
        if (from && to) offers.set(`${from} ${to}`, [from, to]);
      }
    }

    const here = arrivals.length > 0 ? arrivals.flatMap(({ route }) => route ?? []) : stops.slice(-1);
    for (const site of sites) ran.set(site, new Set([...(ran.get(site) ?? []), ...here]));
  }
  const calls = steps.flatMap(({ exchanges }) => exchanges.flatMap(callOf));
  return { journey, ms, opensPages, stops, moves, offers: [...offers.values()], calls, ran };
}

function webUrl(address: string): URL | undefined {
  return /^https?:/.test(address) && URL.canParse(address) ? new URL(address) : undefined;
}

function callOf({ method, address, response }: Exchange): Call[] {
  if (isAsset(address)) return [];
  const { status = 0, redirect, headers = [] } = response ?? {};
  const isRedirect = redirect !== undefined && status >= 300 && status < 400;
  const base = `http://localhost${address}`;
  const target = isRedirect && URL.canParse(redirect, base) ? new URL(redirect, base) : undefined;
  const isPage = status === 304 || headers.some(([name, value]) => name === 'content-type' && value.includes('html'));
  const next = target && isLoopback(target.hostname) ? routeOf(target.href) : undefined;
  return [{ route: routeOf(address), method, isData: !isRedirect && !isPage, redirect: next }];
}
