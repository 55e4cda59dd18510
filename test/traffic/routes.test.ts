import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { routesDeclaredIn } from '../../src/traffic/declared-routes.js';
import { isId } from '../../src/traffic/ids.js';
import { routeOf } from '../../src/traffic/route.js';
import { RouteCounts } from '../../src/traffic/route-counts.js';
import { screensByRoute } from '../../src/traffic/slugs.js';

test.each([
  ['/', '/'],
  ['https://shop.example.com', '/'],
  ['shop.example.com/cart/?coupon=x#total', '/cart'],
  ['http://[::1]:3000//orders//12/', '/orders/*'],
  ['/docs/index.html', '/docs'],
  ['/about.html', '/about.html'],
  ['/orders/12.json', '/orders/*'],
  ['/caf%C3%A9', '/café'],
  ['/cart;jsessionid=0A1B', '/cart'],
  ['/go/https%3A%2F%2Fexample.com%2F', '/go/*'],
  ['/#/', '/'],
  ['/?lang=en#/orders/12?tab=items', '/#/orders/*'],
  ['/admin/#!/users', '/admin/#/users'],
  ['/#orders/12', '/#/orders/*'],
  ['/done#access_token=a/b', '/done'],
])('%s is on the route %s', (address, route) => {
  expect(routeOf(address)).toBe(route);
  expect(routeOf(route)).toBe(route);
});

describe('ids', () => {
  const ids = `7 2024-01-31 10.0.0.1 ${randomUUID()} 507f1f77bcf86cd799439011 9fceb02 01ARZ3NDEKTSV4RRFFQ69G5FAV
    V1StGXR8_Z5jdHi6B-myT clx3k2j9a0000qz8h7f6g5d4e dQw4w9WgXcQ cus_NffrFeUfNV2Hib INV-12 ord_12 A1042 42-green-tea
    green-tea-8f3a2b9c1d ann@example.com`;
  const names = `new v2 v1beta1 v2alpha1 oauth2 oauth2callback 2fa i18n s3 step-2 sha256 deface feedback-form green-tea
    getUserProfileById listS3Buckets internationalisation top-10-tips-for-2024 SignUp terms_of_use getAPIKeyByID`;
  test.each(ids.split(/\s+/))('%s is one', (part) => expect(isId(part)).toBe(true));
  test.each(names.split(/\s+/))('%s is a name', (part) => expect(isId(part)).toBe(false));

  test('over 99 in 100 nanoids are', () => {
    const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-'];
    const nanoid = fc.noBias(fc.string({ unit: fc.constantFrom(...letters), minLength: 21, maxLength: 21 }));
    expect(fc.sample(nanoid, { numRuns: 5000, seed: 1 }).filter((id) => !isId(id)).length).toBeLessThan(50);
  });
});

describe('slugs', () => {
  const word = (number: number) => [...String(number)].map((digit) => 'klmnopqrst'[Number(digit)]).join('');
  const crowd = (parent: string, size: number) =>
    Array.from({ length: size }, (_, index): [string, number] => [`${parent}/${word(index)}`, 1]);
  const screens = ({
    files = {},
    configured = [] as string[],
    seen = [] as string[],
    traffic = [] as [string, number][],
  }) =>
    screensByRoute({ configured, declared: routesDeclaredIn(Object.entries(files)), seen, traffic: new Map(traffic) });

  test('stay names without evidence, however many a suite visits', () => {
    const seen = crowd('/help', 150).map(([route]) => route);
    expect([...screens({ seen, traffic: crowd('/help', 150) }).values()]).toEqual(seen);
  });

  test.each([
    { 'server.js': "app.get('/blog/archive', a); app.get('/blog/:slug', b);" },
    { 'routes.tsx': '<Route path="blog/:slug" /><Route path="archive" /><a href="/blog/first-post" />' },
    { 'app/(site)/blog/[slug]/page.tsx': '', 'app/(site)/blog/archive/page.tsx': '' },
    { 'app/routes/blog.$slug.tsx': '', 'app/routes/blog.archive.tsx': '' },
  ])('are found in the router of %j', (files) => {
    const seen = ['/blog/first-post', '/en/blog/other/edit', '/blog/archive', '/blog/new', '/help/returns'];
    expect([...screens({ files, seen }).values()]).toEqual(['/blog/*', '/en/blog/*/edit', ...seen.slice(2)]);
  });

  test('are found in a crowd of traffic, and the journeys meet them', () => {
    const found = screens({ seen: ['/shop/green-tea'], traffic: crowd('/shop', 51) });
    expect(new Set(found.values())).toEqual(new Set(['/shop/*']));
  });

  test('at the top of a site spare the screens that are known or busy', () => {
    const found = screens({ seen: ['/cart'], traffic: [...crowd('', 300), ['/pricing', 50]] });
    expect(new Set(found.values())).toEqual(new Set(['/cart', '/pricing', '/*']));
  });

  test('follow the config first', () => {
    const found = screens({
      configured: ['/:team/members', '/help/members'],
      seen: ['/acme/members', '/help/members'],
    });
    expect([...found.values()]).toEqual(['/*/members', '/help/members']);
  });
});

test('counting stays small and loses nothing where every address is new', () => {
  const parts = fc.array(fc.noBias(fc.nat(5000)).map(String), { minLength: 1, maxLength: 6 });
  const counts = new RouteCounts();
  for (const [index, route] of fc.sample(parts, { numRuns: 60_000, seed: 1 }).entries()) {
    counts.add(route, 'views', 1);
    if (index % 100 === 0) counts.add(['cart'], 'views', 1);
  }
  const routes = counts.byRoute();
  expect(counts.isPruned).toBe(true);
  expect(routes.size).toBeLessThan(50_000);
  expect(routes.get('/cart')?.views).toBe(600);
  expect([...routes.values()].reduce((sum, { views }) => sum + views, 0)).toBe(60_600);
});
