import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { busiestJourneys, shareVisitedBy, weightedScore } from '../../src/audit/traffic.js';
import type { Coverage } from '../../src/graph/graph.js';
import { renderGraphPage } from '../../src/graph/page/graph-page.js';
import { box, layoutOf } from '../../src/graph/page/layout.js';
import { renderGraph } from '../../src/graph/terminal.js';
import { built, call, click, exchange, largeGraph, open, trafficOf } from './samples.js';

const screensOf = ({ screens }: Coverage) =>
  Object.fromEntries(screens.map(({ id, journeys }) => [id, journeys.join()]));
const transitionsOf = ({ transitions }: Coverage) =>
  transitions.map(({ from, to, journeys }) => `${from} ${to} ${journeys}`.trim());
const sharesOf = ({ screens }: Coverage) => screens.map(({ id, share }) => [id, share]);
const whole = (graph: Coverage) => ({ version: 1 as const, source: '', survivors: [], ...graph });

describe('the graph', () => {
  test('has what pages offer, but not assets, other sites or places within a page', () => {
    const links = [
      '/orders/1',
      '/orders/2?tab=a',
      '/help/',
      '#top',
      '/terms.pdf',
      'mailto:a@example.com',
      'https://example.com/x',
    ];
    const graph = built({ a: [open('/', { links, forms: ['/subscribe'] }), click('/orders/1'), click('/orders/2')] });
    expect(screensOf(graph)).toEqual({ '/': 'a', '/help': '', '/orders/*': 'a', '/subscribe': '' });
    expect(transitionsOf(graph)).toEqual(['/ /help', '/ /orders/* a', '/ /subscribe']);
    expect(graph.journeys[0]?.path).toEqual(['/', '/orders/*']);
  });

  test('takes no link for followed because a journey opened its address, or went back', () => {
    const graph = built({
      a: [open('/', { links: ['/cart'] }), open('/cart', { links: ['/'] }), click('/', { action: 'go back' })],
    });
    expect(screensOf(graph)).toEqual({ '/': 'a', '/cart': 'a' });
    expect(transitionsOf(graph)).toEqual(['/ /cart', '/cart /']);
  });

  test('takes a form that redirects, or that a script sends, for no screen', () => {
    const exchanges = [exchange('POST', '/session', '/home'), exchange('POST', '/api/like')];
    const graph = built({
      a: [open('/login', { forms: ['/session', '/api/like'] }), click('/home', { exchanges })],
      b: [open('/help', { forms: ['/session'] })],
    });
    expect(screensOf(graph)).toEqual({ '/help': 'b', '/home': 'a', '/login': 'a' });
    expect(transitionsOf(graph)).toEqual(['/help /home', '/login /home a']);
  });

  test('of an API has its endpoints, weighed by every request that worked', () => {
    const journeys = { a: [call('POST', '/orders'), call('GET', '/orders/7'), call('DELETE', '/orders/7')] };
    const graph = built(journeys, trafficOf({ '/orders/*': 5 }, { '/orders': 3, '/refunds': 2 }));
    expect(graph.screens[0]).toMatchObject({ id: '/orders/*', kind: 'endpoint', methods: ['DELETE', 'GET'] });
    expect(sharesOf(graph)).toEqual([
      ['/orders/*', 0.5],
      ['/orders', 0.3],
      ['/refunds', 0.2],
    ]);
    expect(transitionsOf(graph)).toEqual(['/orders /orders/* a']);
  });

  test("has the config's routes, though nothing leads to them", () => {
    expect(screensOf(built({ a: [open('/blog/hello')] }, undefined, ['/blog/:slug', '/admin/']))).toEqual({
      '/admin': '',
      '/blog/*': 'a',
    });
  });
});

describe('traffic', () => {
  const journeys = {
    a: [open('/', { links: ['/cart', '/faq'], exchanges: [exchange('GET', '/stock')] })],
    b: [open('/legacy')],
  };
  const graph = built(journeys, trafficOf({ '/': 70, '/cart': 20, '/pricing': 10, '/stock': 500 }, { '/cart': 9 }));

  test('gives each screen its share of the views, with the drift both ways', () => {
    expect(sharesOf(graph)).toEqual([
      ['/', 0.7],
      ['/cart', 0.2],
      ['/pricing', 0.1],
      ['/faq', 0],
      ['/legacy', 0],
    ]);
    expect(graph.traffic).toMatchObject({ views: 100, drift: 0.3, unused: ['/legacy'], leftOut: { call: 509 } });
    expect(renderGraph(whole(graph), { colour: false })).toMatch(
      /\/cart {2}20% · 20 views\n.*\/pricing[\s\S]*\/ → \/cart\n.*\/ → \/faq[\s\S]*· b {2}\/legacy[\s\S]*Drift 30%: 30 of 100 views/,
    );
  });

  test('meets a hash route with or without its hash, and does not call one unused that a log cannot show', () => {
    const hashed = { a: [open('/'), click('/#/cart'), click('/#/orders/1')] };
    expect(built(hashed, trafficOf({ '/cart': 1, '/#/orders/*': 1 })).traffic).toMatchObject({
      drift: 0,
      unused: ['/'],
    });
    const blind = built(hashed, trafficOf({ '/': 1 }));
    expect(blind.traffic?.unused).toEqual([]);
    expect(blind.warnings).toEqual([expect.stringContaining('no hash route')]);
  });

  test('weighs the score by the screens on which each mutant runs', () => {
    const ran = built(
      { a: [open('/', { sites: [0, 1] }), click('/rare', { sites: [1, 2] })] },
      trafficOf({ '/': 80, '/rare': 10, '/new': 10 }),
    );
    const verdicts = (['killed', 'killed', 'survived'] as const).map((kind, site) => ({ site, kind }));
    expect(ran.screensOf([2]).map(({ id }) => id)).toEqual(['/rare']);
    expect(weightedScore(ran, verdicts, true)).toBeCloseTo(0.85);
    expect(weightedScore(ran, verdicts, false)).toBeCloseTo(85 / 90);
    expect(weightedScore(ran, [], false)).toBeNull();
  });

  test('has a set of journeys that visits most of it, and from which none can be left out', () => {
    const route = fc.constantFrom(...[...'abcdefgh'].map((name) => `/${name}`));
    const suites = fc.array(fc.array(route, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 8 });
    const property = fc.property(
      suites,
      fc.dictionary(route, fc.integer({ min: 1, max: 1000 }), { minKeys: 1 }),
      (paths, views) => {
        const any = built(
          Object.fromEntries(paths.map((path, id) => [id, path.map((one) => click(one))])),
          trafficOf(views),
        );
        const ids = busiestJourneys(any).map(({ id }) => id);
        const goal = 0.9 * (1 - (any.traffic?.drift ?? 0)) - 1e-9;
        expect(shareVisitedBy(any, ids)).toBeGreaterThanOrEqual(goal);
        for (const id of ids)
          expect(
            shareVisitedBy(
              any,
              ids.filter((other) => other !== id),
            ),
          ).toBeLessThan(goal);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe('the page', () => {
  test('has room for each of 150 screens', () => {
    const { boxes, width, height } = layoutOf(largeGraph());
    expect(boxes).toHaveLength(150);
    for (const one of boxes) {
      const near = boxes.filter(({ x, y }) => Math.abs(x - one.x) < box.width && Math.abs(y - one.y) < box.height);
      expect(near).toEqual([one]);
      expect([one.x > 0, one.y > 0, one.x + box.width < width, one.y + box.height < height]).not.toContain(false);
    }
  });

  test("keeps the traffic's text as text", () => {
    const graph = built({ '<b>': [open('/')] }, trafficOf({ '/"><script>alert(1)<': 1 }));
    expect(renderGraphPage(whole(graph))).not.toMatch(/<script>alert|<b>/);
  });
});
