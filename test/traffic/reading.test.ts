import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readTraffic } from '../../src/traffic/traffic.js';
import { wholeNumberIn } from '../../src/traffic/whole-number.js';
import { type Files, scratchFolder, writeFiles } from '../support/index.js';

function read(files: Files, names = Object.keys(files)) {
  const dir = scratchFolder('traffic');
  writeFiles(dir, files);
  return readTraffic(dir, names);
}

async function viewsIn(file: string | Uint8Array) {
  const { routes, warnings } = await read({ file });
  expect(warnings).toEqual([]);
  return Object.fromEntries([...routes].flatMap(([route, { views }]) => (views > 0 ? [[route, views]] : [])));
}

const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const savings = {
  plain: (text: string) => text,
  'with a byte-order mark and CRLF': (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}\r\n\r\n`,
  'with CR': (text: string) => text.replaceAll('\n', '\r'),
  'in UTF-16': utf16,
  gzipped: (text: string) => gzipSync(text),
};

describe('an access log', () => {
  const requests = [
    ['GET', '/?from=mail', 200],
    ['GET', '/orders/12', 200],
    ['GET', '/orders/13/', 304],
    ['GET', '/orders/14', 500],
    ['GET', '/old', 301],
    ['GET', '/main.js?v=2', 200],
    ['GET', '/api/orders', 200],
    ['POST', '/orders/12', 200],
    ['HEAD', '/', 200],
  ] as const;
  const common = (method: string, url: string, status: number) =>
    `203.0.113.9 - ann [10/Oct/2025:13:55:36 +0000] "${method} ${url} HTTP/1.1" ${status} 512`;
  const json = JSON.stringify;
  const formats: Record<string, typeof common> = {
    common,
    combined: (...request) => `${common(...request)} "https://example.com/a" "Mozilla/5.0 \\"quoted\\" {\\"a\\"}"`,
    'a virtual host and IPv6': (...request) => `shop.example:443 ${common(...request).replace(/\S+/, '2001:db8::1')}`,
    'a proxy': (method, url, status) => common(method, `https://shop.example${url}`, status),
    Docker: (...request) => json({ log: `${common(...request)}\n`, stream: 'stdout' }),
    nginx: (method, url, status) =>
      json({ uri: '/index.php', request: `${method} ${url} HTTP/2.0`, status: `${status}` }),
    'Caddy under Compose': (method, uri, status) => `web-1  | ${json({ request: { method, uri }, status })}`,
    'pino-http': (method, url, statusCode) =>
      `${json({ level: 30, req: { method, url }, msg: 'working' })}\n${json({ req: { method, url }, res: { statusCode } })}`,
    Traefik: (RequestMethod, RequestPath, DownstreamStatus) =>
      json({ RequestMethod, RequestPath, OriginStatus: 0, DownstreamStatus }),
    Cloudflare: (ClientRequestMethod, ClientRequestURI, EdgeResponseStatus) =>
      json({ ClientRequestMethod, ClientRequestURI, EdgeResponseStatus }),
    'Google Cloud': (requestMethod, url, status) =>
      json({ httpRequest: { requestMethod, requestUrl: `https://a.example${url}`, status } }),
  };

  describe.each(Object.entries(formats))('of %s', (_, format) => {
    test.each(Object.entries(savings))('%s', async (_, save) => {
      const text = requests.map(([method, url, status]) => format(method, url, status)).join('\n');
      expect(await viewsIn(save(text))).toEqual({ '/': 1, '/orders/*': 2 });
    });
  });

  test('says what it left out, and keeps nothing of a visitor', async () => {
    const log = [
      common('GET', '/users/ann@example.com?token=hush', 200),
      `${common('GET', '/', 200)} "-" "Mozilla/5.0 (compatible; Googlebot/2.1)"`,
      '203.0.113.9 - - [10/Oct/2025:13:55:36 +0000] "-" 408 0',
      '203.0.113.9 - ann [10/Oct/2025:13:55:36 +0000] "GET /hush',
    ].join('\n');
    const traffic = await read({ log });
    expect(traffic.leftOut).toEqual({ asset: 0, failed: 1, robot: 1 });
    expect(traffic.warnings).toEqual(['log has 1 line in no known format, from line 4 on. They were left out.']);
    expect(json([traffic, ...traffic.routes])).not.toMatch(/203\.|ann|hush/);
  });

  test('counts each line of many chunks, and each file of a folder once', async () => {
    const log = `${common('GET', '/café', 200)}\r\n`.repeat(20_000);
    const files = { 'logs/access.log': '', 'logs/access.log.1': log, 'logs/access.log.2.gz': gzipSync(log) };
    const { routes, warnings } = await read(files, ['logs', 'logs/*.gz']);
    expect([...routes, warnings]).toEqual([['/café', { views: 40_000, calls: 0 }], []]);
  });
});

describe('an export', () => {
  const exports = {
    GA4: `# ----------\n# Pages and screens: "Shop\n\nNth day,Views\n0000,9\n\n# Start date: 20250101
Page path and screen class,Views,Active users,Views per active user\n,1254,9,1.5\n/,"1,200",8,1.5\n/orders/1,50,1,1\n/orders/2/,4,1,1
\n# Countries\nCountry,Users\nFR,77`,
    'Universal Analytics': `# All Web Site Data\n\nPage,Pageviews,Unique Pageviews,% Exit\n/,"1,200",900,5%\n/orders/1?a=b,54,50,1%
,"1,254",950,4%\n\nDay Index,Pageviews\n1/1/23,"1,254"`,
    Plausible: 'name,visitors,pageviews,bounce_rate\n/,700,1200,41\n/orders/1,3,54,',
    Matomo: `Label,Unique Pageviews,Pageviews,Metadata: url\n/index,900,1200,https://shop.example/\norders/1,50,54,https://shop.example/orders/1`,
    Fathom:
      'date,referrer_pathname,hostname,pathname,pageviews,uniques\n2025-01-01,/a,https://shop.example,/,1200,4\n2025-01-02,,https://shop.example,/orders/1,54,4',
    Umami: `session_id,url_path,referrer_path,event_type,event_name\n${'s1,/,/a,1,\n'.repeat(1200)}${'s2,/orders/1,,1,\n'.repeat(54)}s2,/,,2,click`,
    'a German spreadsheet':
      'sep=;\nMonatsbericht;;\n;;\nSeitenpfad;Aufrufe;Rate\n/;1.200;0,5\n;;\n/orders/1;54,00;1\nGesamt;1.254;1',
    'a sheet with units': 'Page,Views\n(path),(count)\n/,1200\n/orders/1,54',
    tabs: ' Views \tFull page URL\n1 200\tshop.example/\n54\tshop.example/orders/1\t\t',
  };

  describe.each(Object.entries(exports))('of %s', (_, text) => {
    test.each(Object.entries(savings))('%s', async (_, save) => {
      expect(await viewsIn(save(text))).toEqual({ '/': 1200, '/orders/*': 54 });
    });
  });

  test('says which views it could not place, and when it counts visitors', async () => {
    const { warnings } = await read({ 'a.csv': 'Page,Visitors\n/,5\n(other),7\nblog,2\n\nLanding page,Sessions\n/,3' });
    expect(warnings.join(' ')).toMatch(
      /2 rows with no address, from line 3 on, so 9 views.*another header, from line 7.*"Visitors" stands in/,
    );
  });

  test('has its counts read in the format of any country', () => {
    const locales = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'es-ES');
    const property = fc.property(
      fc.nat(),
      locales,
      fc.constantFrom(0, 1, 2),
      (views, locale, minimumFractionDigits) => {
        expect(wholeNumberIn(views.toLocaleString(locale, { minimumFractionDigits }))).toBe(views);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

test.each([
  ['Page,Views,Pageviews\n/hush,1,2', /file:1 has several columns that could be the views: "Views", "Pageviews"/],
  ['Path,URL,Views\n/hush,/b,2', /several columns that could be the page/],
  ['Page title,Views\nhush,1', /no column under it holds addresses/],
  ['# A title\nPage,Views\n/,1\n/hush,1,234', /file:4 has 3 cells under a header of 2/],
  ['Page,Views\n/hush,1.2k', /file:2: "1.2k" under "Views" is not a whole number/],
  ['Page,Views\n/a,/hush', /the cell under "Views"|several columns/],
  ['Page,Views\n/,1\n"/hush,1\n/b,2', /file:3 is not valid CSV/],
  ['/hush,12\n/b,3', /has no header with a column of views/],
  ['{"url":"/hush"}', /no line of it has both the address and the status/],
  ['[\n  {\n    "url": "/hush"\n  }\n]', /not one object to a line/],
  ['a - - [now] "GET /hush HTTP/1.1" 404 0', /There is no view in file/],
  [`a - - [now] "GET / HTTP/1.1" 200 0\n${'hush'.repeat(400_000)}`, /file:2 is longer than 1 MiB/],
  [gzipSync('Page,Views\n/hush,1').subarray(0, 20), /cut short/],
  ['PK\x03\x04hush', /zip archive/],
])('a bad file is refused with its cause, and is not quoted (%#)', async (file, cause) => {
  const error = await read({ file }).catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'WaylayError', message: expect.stringMatching(cause) });
  expect(error.message + error.remedy).not.toContain('hush');
});

test('a name that fits no file is refused', async () => {
  await expect(read({}, ['logs/*.log'])).rejects.toThrow('There is no traffic file at logs/*.log.');
});
