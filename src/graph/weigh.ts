// Lays the traffic over the screens: each one's share, and how far the journeys have drifted from real use.
import { sum } from '../base/collections.js';
import { hashPart } from '../traffic/route.js';
import type { Traffic } from '../traffic/traffic.js';
import { type GraphTraffic, isCovered, type Screen } from './graph.js';

/** What counts on each route. For pages only views do, or a page that makes ten calls would weigh as eleven. */
export function countedRoutes({ routes }: Traffic, kind: Screen['kind']): Map<string, number> {
  const counted = [...routes].map(
    ([route, { views, calls }]) => [route, kind === 'page' ? views : views + calls] as const,
  );
  return new Map(counted.filter(([, amount]) => amount > 0));
}

export function withTraffic(
  known: readonly Screen[],
  kind: Screen['kind'],
  traffic: Traffic,
  byScreen: readonly (readonly [screen: string, views: number])[],
): { screens: Screen[]; traffic: GraphTraffic; warnings: string[] } {
  const screens = new Map(known.map((screen) => [screen.id, screen]));
  const views = new Map<string, number>();
  for (const [route, amount] of byScreen) {
    // Analytics tools are often set to report `/#/cart` as `/cart`.
    const hashed = `/${hashPart}${route}`;
    const id = !screens.has(route) && screens.has(hashed) ? hashed : route;
    views.set(id, (views.get(id) ?? 0) + amount);
    if (!screens.has(id)) screens.set(id, { id, kind, journeys: [] });
  }
  const whole = sum([...views.values()]);
  const isHashRoute = (id: string): boolean => id.includes(hashPart);
  const isBlindToHashes = known.some(({ id }) => isHashRoute(id)) && ![...views.keys()].some(isHashRoute);

  const weighed = [...screens.values()].map((screen): Screen => {
    const canShow = (screen.kind === kind || views.has(screen.id)) && !(isBlindToHashes && isHashRoute(screen.id));
    const own = views.get(screen.id) ?? 0;
    return canShow ? { ...screen, views: own, share: own / whole } : screen;
  });
  const unused = weighed.filter((screen) => isCovered(screen) && screen.views === 0).map(({ id }) => id);
  const requests = sum([...traffic.routes.values()].map((counts) => counts.views + counts.calls));
  return {
    screens: weighed,
    traffic: {
      files: traffic.files,
      unit: kind === 'page' ? 'view' : 'request',
      views: whole,
      drift: sum(weighed.map((screen) => (isCovered(screen) ? 0 : (screen.views ?? 0)))) / whole,
      unused: traffic.isPruned ? undefined : unused,
      leftOut: { ...traffic.leftOut, call: requests - whole },
    },
    warnings: [
      ...traffic.warnings,
      ...(isBlindToHashes
        ? [
            'The traffic has no hash route, so those screens have no share. A server never sees them: give an analytics export.',
          ]
        : []),
    ],
  };
}
