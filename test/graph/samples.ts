// Graphs made from recordings that are written out, with no twin.
import { buildGraph } from '../../src/graph/build.js';
import type { Graph } from '../../src/graph/graph.js';
import { pathOf } from '../../src/graph/paths.js';
import type { Exchange, RecordedStep } from '../../src/recording/recording.js';
import { routesDeclaredIn } from '../../src/traffic/declared-routes.js';
import type { Traffic } from '../../src/traffic/traffic.js';

const url = (address: string) => new URL(address, 'http://localhost:3000').href;
const nothing = { visits: [], pages: [], exchanges: [], outputs: [], rows: [], sites: [] };

interface Seen {
  links?: string[];
  forms?: string[];
  exchanges?: Exchange[];
  sites?: number[];
  action?: string;
}

/** A step after which the page shows this address. */
export function click(address: string, { links = [], forms = [], action = 'Next', ...rest }: Seen = {}): RecordedStep {
  const page = { page: '1', address: url(address) };
  const offers = {
    links: links.map((link) => ({ address: url(link), text: '' })),
    forms: forms.map((form) => ({ address: url(form), method: 'POST' })),
  };
  return {
    ...nothing,
    ...rest,
    visits: [{ ...page, action }],
    pages: [{ ...page, ...offers, title: '', tree: '', testIds: [] }],
  };
}

export const open = (address: string, seen: Seen = {}) => click(address, { ...seen, action: `open ${address}` });

export function exchange(method: string, address: string, redirect?: string): Exchange {
  return {
    method,
    address,
    response: { status: redirect ? 303 : 200, statusText: '', redirect, headers: [], body: '' },
  };
}

export function call(method: string, address: string, sites: number[] = []): RecordedStep {
  return { ...nothing, exchanges: [exchange(method, address)], sites };
}

export function trafficOf(views: Record<string, number>, calls: Record<string, number> = {}): Traffic {
  const routes = Object.keys({ ...views, ...calls }).map(
    (route) => [route, { views: views[route] ?? 0, calls: calls[route] ?? 0 }] as const,
  );
  const files = [{ path: 'access.log', stamp: '' }];
  return { files, routes: new Map(routes), leftOut: { asset: 0, failed: 0, robot: 0 }, isPruned: false, warnings: [] };
}

/** Each journey's id is its title. */
export function built(journeys: Record<string, RecordedStep[]>, traffic?: Traffic, configured: string[] = []) {
  const paths = Object.entries(journeys).map(([id, steps], index) => {
    const journey = { id, file: 'app.spec.js', line: index + 1, runner: 'playwright', titlePath: [id], tags: [] };
    return pathOf(journey, 100 * steps.length, { journey: id, passed: true, steps });
  });
  return buildGraph({ paths, traffic, configured, declared: routesDeclaredIn([]) });
}

/** 150 screens: a home page and a menu of sections, each with lists and their items. */
export function largeGraph(): Graph {
  const sections = 'orders products customers invoices reports settings shipping returns teams help'.split(' ');
  const lists = 'open closed drafts archive search import export'.split(' ');
  const menu = ['/', ...sections.map((section) => `/${section}`)];
  const below = (section: string) => lists.map((list) => `/${section}/${list}`);
  const journeys = sections.flatMap((section, index) =>
    below(section)
      .slice(0, 7 - (index % 5))
      .map((list) => [
        `opens ${list}`,
        [
          open('/', { links: menu }),
          click(`/${section}`, { links: [...menu, ...below(section)] }),
          click(list, { links: [...menu, `${list}/7`] }),
          ...(list.length % 2 ? [click(`${list}/7`, { links: menu })] : []),
        ],
      ]),
  );
  const { screens } = built(Object.fromEntries(journeys));
  const unlinked = [...Array(150 - screens.length).keys()].map((index) => `/old/page-${index}`);
  const views = [...screens.map(({ id }) => id), ...unlinked].map((id, index) => [
    id,
    Math.round(90_000 / id.length ** 2) * ((index * 7 + 3) % 11),
  ]);
  const survivor = {
    id: '02d9f95849',
    file: 'server/orders.js',
    line: 26,
    description: '+= becomes -=',
    screens: ['/orders/open'],
  };
  return {
    version: 1,
    source: '',
    ...built(
      Object.fromEntries(journeys),
      trafficOf(Object.fromEntries(views.map(([id, total]) => [id, Number(total) + 1]))),
    ),
    survivors: [survivor],
  };
}
