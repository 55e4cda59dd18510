// A slug looks like a name, so it becomes `*` only on evidence: the config, the app's router, or a crowd in the traffic.
import { groupBy, sum, sumBy } from '../base/collections.js';
import { type DeclaredRoutes, parameter } from './declared-routes.js';
import { anyId, hashPart, partsOfRoute, routeFrom, routeOf } from './route.js';

export interface SlugEvidence {
  /** The config's `routes`. */
  readonly configured: readonly string[];
  readonly declared: DeclaredRoutes;
  /** The routes that journeys visit, or are offered. */
  readonly seen: Iterable<string>;
  /** Requests by route. */
  readonly traffic: ReadonlyMap<string, number>;
}

/** More names than this in one place, which neither the source nor the suite knows, are data. */
const mostUnknownNames = { atTop: 200, below: 50 };
/** At the top of a site, slugs stand among fixed screens. One that is this busy is worth its own name. */
const busyShare = 0.01;

/** A route of the config, which may be written as a router would. */
export function configuredRoute(pattern: string): string {
  return routeOf(routeFrom(partsOfRoute(pattern).map((part) => (parameter.test(part) ? anyId : part))));
}

/** Gives the screen for each route of `seen` and `traffic`. */
export function screensByRoute({ configured, declared, seen, traffic }: SlugEvidence): Map<string, string> {
  const known = new Set(seen);
  const whole = sum(traffic.values());
  const routes = [...new Set([...known, ...traffic.keys()])].map((route) => ({ route, parts: partsOfRoute(route) }));
  const patterns = configured.map((pattern) => partsOfRoute(configuredRoute(pattern)));
  // Of two patterns that fit, the one with a name further left is meant.
  const wildcards = (parts: string[]): string => parts.map((part) => Number(part === anyId)).join('');
  patterns.sort((a, b) => wildcards(a).localeCompare(wildcards(b)));

  const open = routes.filter((one) => {
    const fits = (pattern: string[]) => pattern.every((part, at) => part === anyId || part === one.parts[at]);
    const pattern = patterns.find((parts) => parts.length === one.parts.length && fits(parts));
    if (pattern) one.parts = pattern;
    return !pattern;
  });

  function foldSlugs(siblings: typeof routes, depth: number): void {
    const parent = siblings[0]?.parts.slice(0, depth) ?? [];
    const isAtTop = depth === 0 || parent.at(-1) === hashPart;
    const named = [...groupBy(siblings, ({ parts }) => parts[depth] as string)]
      .filter(([name]) => name !== anyId && name !== hashPart && !declared.names.has(name))
      .map(([, own]) => own);
    const unknown = named.filter((own) => !own.some(({ route }) => known.has(route)));
    const isCrowded = unknown.length > mostUnknownNames[isAtTop ? 'atTop' : 'below'];
    if (!isCrowded && !parent.some((_, at) => declared.parents.has(routeFrom(parent.slice(at))))) return;
    const isRare = (own: typeof routes) => sumBy(own, ({ route }) => traffic.get(route) ?? 0) < busyShare * whole;
    for (const { parts } of (isAtTop ? unknown.filter(isRare) : named).flat()) parts[depth] = anyId;
  }

  for (let depth = 0, deep = open; deep.length > 0; depth++) {
    deep = deep.filter(({ parts }) => parts.length > depth);
    for (const siblings of groupBy(deep, ({ parts }) => routeFrom(parts.slice(0, depth))).values())
      foldSlugs(siblings, depth);
  }
  return new Map(routes.map(({ route, parts }) => [route, routeFrom(parts)]));
}
