// Joins the journeys' paths and the traffic into one graph.
import { groupBy } from '../base/collections.js';
import type { DeclaredRoutes } from '../traffic/declared-routes.js';
import { configuredRoute, screensByRoute } from '../traffic/slugs.js';
import type { Traffic } from '../traffic/traffic.js';
import { type Coverage, isCovered, type Screen, type Transition } from './graph.js';
import type { Call, JourneyPath, Move } from './paths.js';
import { countedRoutes, withTraffic } from './weigh.js';

export interface GraphInput {
  readonly paths: readonly JourneyPath[];
  readonly traffic?: Traffic;
  readonly declared: DeclaredRoutes;
  /** The config's `routes`. */
  readonly configured: readonly string[];
}

export interface BuiltGraph extends Coverage {
  /** The screens on which the journeys ran any of these sites, the busiest first. */
  screensOf(sites: readonly number[]): Screen[];
}

export function buildGraph({ paths: recorded, traffic, declared, configured }: GraphInput): BuiltGraph {
  const seen = recorded.flatMap(({ stops, offers, calls }) => [...stops, ...offers.flat(), ...calls.flatMap(routesOf)]);
  const requests = traffic ? countedRoutes(traffic, 'endpoint') : new Map<string, number>();
  const screenIds = screensByRoute({ configured, declared, seen, traffic: requests });
  const idOf = (route: string): string => screenIds.get(route) as string;
  const paths = recorded.map((path) => onScreens(path, idOf));

  const shown = new Set(paths.flatMap(({ opensPages, stops }) => (opensPages ? stops : [])));
  const dataRoutes = new Set(paths.flatMap(({ calls }) => calls.flatMap(({ isData, route }) => (isData ? route : []))));
  const views = [...(traffic && shown.size > 0 ? countedRoutes(traffic, 'page') : [])]
    .map(([route, amount]) => [idOf(route), amount] as const)
    .filter(([id]) => shown.has(id) || !dataRoutes.has(id));
  // The log of an API holds no view, even where the journeys reach that API through pages.
  const kind = shown.size === 0 || (traffic && views.length === 0) ? 'endpoint' : 'page';

  const transitions = transitionsOf(paths, shown);
  const pages = new Set([...shown, ...transitions.flatMap(({ to, journeys }) => (journeys.length > 0 ? [] : to))]);
  const called = paths.flatMap(({ opensPages, calls }) => (opensPages && kind === 'page' ? [] : calls));
  const known = [...new Set([...pages, ...called.map(({ route }) => route), ...configured.map(configuredRoute)])];
  const screens = known.map(describerOf(paths, pages, kind));

  const counted = kind === 'page' ? views : [...requests].map(([route, amount]) => [idOf(route), amount] as const);
  const weighed = traffic ? withTraffic(screens, kind, traffic, counted) : { screens, warnings: [] };
  weighed.screens.sort((a, b) => (b.views ?? 0) - (a.views ?? 0) || (a.id < b.id ? -1 : 1));
  const covered = weighed.screens.filter(isCovered);
  return {
    ...weighed,
    transitions,
    journeys: paths.map(({ journey: { id, file, line, runner, project, titlePath, tags }, ms, stops }) => {
      return { id, file, line, runner, project, titlePath, tags, ms, path: stops };
    }),
    screensOf(sites) {
      const ids = new Set(sites.flatMap((site) => paths.flatMap(({ ran }) => [...(ran.get(site) ?? [])])));
      return covered.filter(({ id }) => ids.has(id));
    },
  };
}

function routesOf({ route, redirect }: Call): string[] {
  return redirect ? [route, redirect] : [route];
}

/** The same path once its slugs are known. A move from one order to another then leads nowhere new. */
function onScreens(path: JourneyPath, idOf: (route: string) => string): JourneyPath {
  const moved = (moves: readonly Move[]): Move[] => moves.map(([from, to]) => [idOf(from), idOf(to)]);
  return {
    ...path,
    stops: path.stops.map(idOf).filter((id, index, all) => id !== all[index - 1]),
    moves: moved(path.moves),
    offers: moved(path.offers),
    calls: path.calls.map((call) => ({
      ...call,
      route: idOf(call.route),
      redirect: call.redirect && idOf(call.redirect),
    })),
    ran: new Map([...path.ran].map(([site, routes]) => [site, new Set([...routes].map(idOf))])),
  };
}

function describerOf(
  paths: readonly JourneyPath[],
  pages: ReadonlySet<string>,
  kind: Screen['kind'],
): (id: string) => Screen {
  const stops = groupBy(
    paths.flatMap(({ journey, stops }) => stops.map((id) => ({ id, journey }))),
    ({ id }) => id,
  );
  const calls = groupBy(
    paths.flatMap(({ journey, calls }) => calls.map((call) => ({ ...call, journey }))),
    ({ route }) => route,
  );
  return (id) => {
    const own = pages.has(id) ? undefined : calls.get(id);
    const journeys = [...new Set((own ?? stops.get(id) ?? []).map(({ journey }) => journey.id))];
    if (own) return { id, kind: 'endpoint', journeys, methods: [...new Set(own.map(({ method }) => method))].sort() };
    return { id, kind: pages.has(id) ? 'page' : kind, journeys };
  };
}

function transitionsOf(paths: readonly JourneyPath[], shown: ReadonlySet<string>): Transition[] {
  const calls = groupBy(
    paths.flatMap(({ opensPages, calls }) => (opensPages ? calls : [])),
    ({ route }) => route,
  );
  /** Some targets are no screen, since a journey that asked for one got a redirect or data. Each stands for where that led. */
  function landing(route: string, passed: readonly string[] = []): string | undefined {
    if (shown.has(route) || !calls.has(route)) return route;
    const next = calls.get(route)?.find(({ redirect }) => redirect)?.redirect;
    return next && !passed.includes(next) ? landing(next, [...passed, route]) : undefined;
  }

  const found = paths.flatMap(({ journey, moves, offers }) => [
    ...moves.map(([from, to]) => ({ from, to, journeys: [journey.id] })),
    ...offers.map(([from, target]) => ({ from, to: landing(target) ?? from, journeys: [] })),
  ]);
  return [
    ...groupBy(
      found.filter(({ from, to }) => from !== to),
      ({ from, to }) => `${from}\0${to}`,
    ),
  ]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, own]) => ({ ...own[0], journeys: [...new Set(own.flatMap(({ journeys }) => journeys))] }));
}
