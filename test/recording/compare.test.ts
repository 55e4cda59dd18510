import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compare } from '../../src/recording/compare.js';
import { changeBetween, mask, shown } from '../../src/recording/mask.js';
import { treeFacts } from '../../src/recording/page-facts.js';
import { changedRows } from '../../src/recording/rows.js';
import { answering, recording, showing } from './samples.js';

/** The last is with the mutant. Each finding as `path: without → with (doubt)`. */
function found(...recordings) {
  return compare(recordings.slice(0, -1), recordings.slice(-1)).map(
    ({ difference: one, doubt }) =>
      `${one.path.join(' > ')}: ${one.without} → ${one.with}${doubt ? ` (${doubt})` : ''}`,
  );
}
const page = (...lines) => recording(showing(lines.join('\n')));
const list = (...items) => page('- list "Orders":', ...items.map((item) => `  - listitem: ${item}`));

describe('masking', () => {
  test.each([
    ['Order 17: £12.00', 'Order 4: £12.00', 'Order [varies]: £12.00'],
    ['at 2030-01-31T23:59:59.120Z by Ann', 'at 2030-02-01T00:00:00.003Z by Ann', 'at [varies] by Ann'],
    ['Expires=Thu, 31 Dec 2026 11:04:46 GMT', 'Expires=Fri, 01 Jan 2027 11:04:47 GMT', 'Expires=[varies] GMT'],
    [
      '/u/0b9c5c3e-8a55-4f0e-9d0b-1c2d3e4f5a6b/edit',
      '/u/7f9c5c3e-1111-4f0e-9d0b-aaaaaaaaaaaa/edit',
      '/u/[varies]/edit',
    ],
    ['http://localhost:41233/a', 'http://localhost:5120/a', 'http://localhost:[varies]/a'],
    ['Hello Mary Smith, 3 new', 'Hello Bob Lee, 3 new', 'Hello [varies], 3 new'],
  ])('hides only what varies in %s', (text, sample, masked) => {
    expect(shown(mask(text, [sample]))).toBe(masked);
  });

  test('a real change beside random values shows, and the random values alone never do', () => {
    const noise = fc.oneof(
      fc.tuple(fc.uuid(), fc.uuid(), fc.uuid()),
      fc.array(fc.nat().map(String), { minLength: 3, maxLength: 3 }),
      fc.array(
        fc.integer({ min: 0, max: 2e12 }).map((ms) => new Date(ms).toISOString()),
        { minLength: 3, maxLength: 3 },
      ),
    );
    const property = fc.property(noise, fc.constantFrom(' ', ': ', '&total=', ' | '), ([a, b, c], gap) => {
      fc.pre(a !== b);
      const steady = mask(`Order ${a}${gap}12.00`, [`Order ${b}${gap}12.00`]);
      expect(changeBetween(steady, mask(`Order ${c}${gap}12.00`, []))).toBeUndefined();
      expect(changeBetween(steady, mask(`Order ${c}${gap}-12.00`, []))).toMatchObject({
        without: `Order [varies]${gap}12.00`,
        with: `Order [varies]${gap}-12.00`,
      });
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test.each([
    ['1', '2', 'not found'],
    ['1', '2', 'pending'],
    ['a1f', 'b2e', 'undefined'],
    ['a1f', 'b2e', ''],
    ['Ann', 'Bob', 'null'],
  ])('where there was %s or %s, "%s" is a change', (...values) => {
    expect(found(...values.map((value) => list(`Order ${value} placed`)))).toHaveLength(1);
  });

  test.each([
    ['base64', (bytes) => bytes.toString('base64')],
    ['base64url', (bytes) => bytes.toString('base64url')],
    ['a short id', (bytes) => bytes.toString('base64url').slice(0, 10)],
    ['hex', (bytes) => bytes.toString('hex').slice(0, 8)],
    [
      'a signed token',
      (bytes) => `eyJhbGciOiJIUzI1NiJ9.${btoa(`{"iat":${bytes.readUInt32BE()}}`)}.${bytes.toString('base64url')}`,
    ],
    ['a temp folder', (bytes) => `/tmp/shop-${bytes.toString('base64').replace(/\W/g, '').slice(0, 6)}/a.txt`],
    ['a local time', (bytes) => new Date(bytes.readUInt32BE() * 400).toLocaleString('en-US')],
    ["a date's own text", (bytes) => String(new Date(bytes.readUInt32BE() * 400))],
    ['a fraction', (bytes) => String(bytes.readUInt32BE() / 2 ** 32)],
  ])('%s that is drawn anew is never a firm difference', (_, draw) => {
    const drawn = (seed) =>
      recording(answering('GET /', `See ${draw(createHash('sha256').update(seed).digest())} now`));
    const findings = Array.from({ length: 300 }, (_, round) =>
      found(...['a', 'b', 'c'].map((run) => drawn(run + round))),
    );
    expect(findings.flat().filter((finding) => !/\((?:chance|clock)\)$/.test(finding))).toEqual([]);
  });

  test('a recording never differs from itself, whatever it holds', () => {
    const property = fc.property(fc.string({ unit: 'binary' }), fc.json(), fc.string(), (tree, body, other) => {
      const [one, another] = [recording(showing(tree), answering('GET /', body)), recording(showing(other))];
      expect(found(one, another, one)).toEqual([]);
      expect(found(one, another, another).filter((finding) => !finding.endsWith('(unproven)'))).toEqual([]);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('pages', () => {
  test("Playwright's quoting is undone", () => {
    const facts = treeFacts(
      `- 'button "Pay: \\"it''s\\" $5" [disabled]'\n- link "Help":\n  - /url: /help\n- text: "a: b"`,
    );
    expect(facts.map(({ kind, value }) => [kind, value])).toEqual([
      ['button', `Pay: "it's" $5`],
      ['button [disabled]', 'true'],
      ['link', 'Help'],
      ['link /url', '/help'],
      ['text', 'a: b'],
    ]);
  });

  test('a difference has its action, every line after which it shows, and its test id', () => {
    const refund = (text) => {
      const shows = showing(`- status: ${text}`, { testIds: [{ testId: 'note', text }] });
      return recording({ action: 'Cancel' }, shows, shows, showing('- heading "Bye"'));
    };
    const [{ difference, doubt }] = compare(
      [refund('Refunded £12.00'), refund('Refunded £12.00')],
      [refund('Refunded -£12.00')],
    );
    expect(doubt).toBeUndefined();
    expect(difference).toMatchObject({
      step: { title: 'Cancel', place: { file: 'a.spec.ts', line: 2 } },
      lines: [2, 3],
      where: 'page',
      path: ['status', 'text'],
      without: 'Refunded £12.00',
      with: 'Refunded -£12.00',
      testId: 'note',
    });
  });

  test('one that is gone by the end of its step names no line to assert after', () => {
    const saying = (text) =>
      recording(showing(`- status: ${text}`, { within: { actions: 1, action: 'Add' } }), showing(''));
    const [{ difference }] = compare([saying('a'), saying('a')], [saying('b')]);
    expect(difference).toMatchObject({ overwritten: true, lines: [], step: { title: 'Add' } });
  });

  test('a tooltip counts, though the tree has only the name', () => {
    const toggle = (value) => recording(showing('- button "?"', { hints: [{ text: '?', attribute: 'title', value }] }));
    expect(found(toggle('Dark'), toggle('Dark'), toggle('Light'))).toEqual(['element "?" > @title: Dark → Light']);
  });

  test('an item that is missing among noisy ones is named', () => {
    expect(found(list('1 tea', '2 mug', '3 pot'), list('4 tea', '5 mug', '6 pot'), list('7 tea', '9 pot'))).toEqual([
      'list "Orders" > listitem > text: [varies] mug → undefined',
    ]);
  });

  test('a list that is shuffled, or grows, in every run is noise', () => {
    expect(found(list('a', 'b', 'c'), list('a', 'c', 'b'), list('b', 'a', 'c'))).toEqual([]);
    expect(found(list('a'), list('a', 'b'), list('a', 'b', 'c'))).toEqual([]);
    expect(found(list('a', 'b'), list('a', 'b'), list('b', 'a'))).toHaveLength(2);
  });

  test('what may be no more than timing, the clock or chance is doubted', () => {
    const slow = (first) => recording(showing(`- text: ${first}`), showing('- text: Done'));
    expect(found(slow('Done'), slow('Done'), slow('Wait'))).toEqual(['text: Done → Wait (timing)']);
    expect(found(page('- text: a'), page('- text: a'), recording(showing('- text: b', { busy: true })))[0]).toMatch(
      /unproven/,
    );
    expect(found(list('at 10:01'), list('at 10:01'), list('at 10:02'))[0]).toMatch(/clock/);
    expect(found(list('in 3ms'), list('in 3ms'), list('in 4ms'))[0]).toMatch(/chance/);
  });
});

describe('responses and rows', () => {
  const order = (id, total, status = 200) =>
    recording(answering(`POST /orders/${id}`, { items: [{ id, total }] }, status));

  test('a request is found again whatever id its address has', () => {
    expect(found(order(1, 900), order(2, 900), order(3, 800, 201))).toEqual([
      'status: 200 → 201',
      'body > items > 0 > total: 900 → 800',
    ]);
  });

  test('a request that is not made is one difference, unless its journey ended early', () => {
    expect(found(order(1, 9), order(1, 9), recording())).toEqual(['status: 200 → undefined']);
    expect(found(order(1, 9), order(1, 9), { ...recording(), passed: false })).toEqual([]);
  });

  test('polling more often is no difference', () => {
    const polls = (...bodies) => recording(...bodies.map((body) => answering('GET /job', body)));
    expect(found(polls('wait', 'done'), polls('wait', 'done'), polls('wait', 'wait', 'done'))).toEqual([]);
  });

  test("the page's text comes before a response", () => {
    const both = (total) => recording(answering('POST /quote', { total }), showing(`- text: total ${total}`));
    expect(found(both(1), both(1), both(2))).toEqual(['text: total 1 → total 2', 'body > total: 1 → 2']);
  });

  test('rows are added, updated or removed by their first column', () => {
    const tables = (...rows) => new Map([['t', rows.map(([id, n]) => JSON.stringify({ id, n }))]]);
    const rows = changedRows(tables([1, 0], [2, 0], [3, 0]), tables([1, 0], [2, 5], [4, 0]));
    expect(rows.map(({ change, row }) => `${change} ${JSON.parse(row).id}`)).toEqual([
      'updated 2',
      'added 4',
      'removed 3',
    ]);
    const other = rows.map((one) => ({ ...one, row: one.row.replace('5', '6') }));
    expect(found(recording({ rows }), recording({ rows }), recording({ rows: other }))).toEqual(['updated > n: 5 → 6']);
  });
});

test('a link that goes from within a text is the difference, and the words round it are none', () => {
  const linked = page('- paragraph:', '  - text: Made by', '  - link "Ann"', '  - text: in York.');
  expect(found(linked, linked, page('- paragraph: Made by in York.'))).toEqual(['paragraph > link: Ann → undefined']);
  expect(found(linked, linked, page('- paragraph: Made by in Leeds.'))[0]).toMatch(/text: .* → Made by in Leeds/);
});
