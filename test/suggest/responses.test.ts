// The assertions on a response or an output that a journey holds.
import { expect, test } from 'vitest';
import { codesOf, edited, journey, total } from './samples.js';

const fetched = 'const res = await fetch(url); // here';
const seen = 'expect(res.status).toBe(200);';

test.each([
  ['vitest', "import { expect } from 'vitest';", seen, "expect(await res.json()).toHaveProperty('items.0.sum', 5);"],
  ['jest', '', '', "expect(await res.json()).toHaveProperty('items.0.sum', 5);"],
  ['mocha', '', 'expect(res.ok).to.be.true;', 'expect((await res.json()).items[0].sum).to.equal(5);'],
  ['mocha', '', 'res.status.should.equal(200);', '(await res.json()).items[0].sum.should.equal(5);'],
  ['node', "import assert from 'node:assert';", '', 'assert.strictEqual((await res.json()).items[0].sum, 5);'],
  ['node', "import a from 'node:assert/strict';", 'a.ok(res.ok);', 'a.equal((await res.json()).items[0].sum, 5);'],
  ['node', "import { equal } from 'assert';", 'equal(res.ok, true);', 'equal((await res.json()).items[0].sum, 5);'],
  ['node', '', 't.assert.ok(res.ok);', 't.assert.strictEqual((await res.json()).items[0].sum, 5);'],
  ['ava', '', '', 't.is((await res.json()).items[0].sum, 5);'],
])('%s with %j %j uses its own library', (runner, head, own, wanted) => {
  expect(codesOf(journey(`${fetched}\n  ${own}`, head), total, { runner })[0]).toBe(wanted);
});

test('a line that starts with a bracket does not join the one before it', () => {
  const source = journey('const res = await fetch(url) // here\n  res.status.should.equal(200)');
  expect(codesOf(source, total)[0]).toBe(';(await res.json()).items[0].sum.should.equal(5)');
});

const header = { path: ['header', 'x-id'], without: 'a', with: 'b' };
test.each([
  [
    `${fetched}\n  expect(await res.text()).toBe('');`,
    total,
    "await res.clone().json()).toHaveProperty('items.0.sum', 5)",
  ],
  [`${fetched}\n  const body = await res.json();`, total, 'body.items[0].sum).toBe(5)'],
  [fetched, { path: ['status'], without: '201 Created', with: '200 OK' }, 'res.status).toBe(201)'],
  [fetched, { path: ['status'], without: '200 Fine', with: '200 OK' }, "res.statusText).toBe('Fine')"],
  [fetched, { ...header, without: undefined }, "res.headers.get('x-id')).toBeNull()"],
  [fetched, { path: ['redirect'], without: '/in', with: '/' }, "res.headers.get('location')).toBe('/in')"],
  [fetched, { path: ['body', 'line', '1'], without: '1', with: '10' }, 'await res.text()).toMatch(/^1$/m)'],
  [
    fetched,
    { path: ['body', '<p>'], without: 'Tea & 4 mugs', with: 'Tea & 3 mugs' },
    "await res.text()).toContain('4 mugs')",
  ],
  ['const res = await request.get(url); // here\n  res.ok();', header, "res.headers()['x-id']).toBe('a')"],
  ['const { body: b } = await request(app).get(url).expect(200); // here', total, 'b.items[0].sum).toBe(5)'],
  ['const res = await axios.get(url); // here', total, 'res.data.items[0].sum).toBe(5)'],
  ['const res = await app.inject(url); // here', total, 'JSON.parse(res.body).items[0].sum).toBe(5)'],
  ['const cart = await api(url); // here', { ...total, without: undefined }, 'cart.items?.[0]?.sum).toBeUndefined()'],
])('%j with %j', (body, difference, wanted) => {
  expect(codesOf(journey(body), difference, { runner: 'jest' })[0]).toBe(`expect(${wanted};`);
});

test.each([
  ['const r = await execa(cli);', ['exit status'], '2', 'expect(r.exitCode).toBe(2);'],
  [
    'const r = spawnSync(cli);',
    ['stderr', 'line', '2'],
    'No file',
    "expect(r.stderr.toString()).toContain('No file');",
  ],
  ["const r = execSync(cli, { encoding: 'utf8' });", ['stdout', 'n'], '2', 'expect(JSON.parse(r).n).toBe(2);'],
  ['const { code } = await run(cli);', ['exit status'], '2', 'expect(code).toBe(2);'],
  ['const { code } = await run(cli);', ['stdout', 'line', '1'], 'Done', 'not-held'],
])('the output of %j at %j', (body, path, without, wanted) => {
  const difference = { where: 'output', path, without, with: '0' };
  expect(codesOf(journey(`${body} // here`), difference, { runner: 'jest' })[0]).toBe(wanted);
});

test('a chain of supertest gets a link before the one that sends it', () => {
  const source = journey(
    "request(app)\n  .get('/') // here\n  .set('a', 'b')\n  .expect(200, done)",
    "require('supertest')",
  );
  expect(edited(source, header)).toBe(source.replace('  .expect(200', "  .expect('X-Id', 'a')\n$&"));
  expect(codesOf(source, total)).toEqual(['.expect(/"sum":5[,}]/)', expect.stringContaining('.sum !== 5) throw')]);
  const withAssert = `var assert = require('assert')${source.replace('require', '\nrequire')}`;
  expect(codesOf(withAssert, total)[0]).toBe('.expect((res) => assert.strictEqual(res.body.items[0].sum, 5))');
  expect(codesOf(journey("request(app).get('/').expect(200, done) // here"), header)).toEqual(['not-held']);
});

test('nothing rests on what is masked, or on the date', () => {
  const today = new Date().toISOString().slice(0, 10);
  const of = (without, withIt) =>
    codesOf(journey(fetched), { path: ['body', 'a'], without, with: withIt }, { runner: 'jest' })[0];
  expect(of('"Order [varies]: 12 due"', '"Order [varies]: -12 owed"')).toContain("toContain('12 due')");
  expect(of('"[secret] has 3"', '"[secret] has 4"')).toContain("toContain('has 3')");
  expect(of(`"Paid ${today} in full"`, `"Paid ${today} in part"`)).toContain("toContain('in full')");
  expect([of('[varies]', 'null'), of(`"${today}"`, '""')]).toEqual(['unsteady', 'unsteady']);
  expect(of('"1970-01-01"', '""')).toContain("'1970-01-01'");
});

test('lines go only in a journey itself, in its own formatting', () => {
  const source =
    'it("a", async () => {\r\n\tconst res = await fetch(\r\n\t\t"/a", // here\r\n\t)\r\n\tdone()\r\n})\r\n';
  const line = '\texpect(await res.json()).toHaveProperty("items.0.sum", 5)\r\n';
  expect(edited(source, total, { runner: 'jest' })).toBe(source.replace('\tdone', `${line}$&`));
  for (const owner of ['beforeEach(async () => {', 'const helper = (async () => {'])
    expect(codesOf(`${owner}\n  ${fetched}\n});`, total)).toEqual(['no-line']);
  expect(codesOf(journey('await fetch(url); // here'), total)).toEqual(['not-held']);
});

test('words that are elsewhere in the markup too are told by their element', () => {
  const second = (without, withIt) =>
    codesOf(journey(fetched), { path: ['body', '<p>'], without, with: withIt }, { runner: 'jest' })[1];
  expect(second('No tea', undefined)).toBe(String.raw`expect(await res.text()).toMatch(/<p\b[^>]*>\s*No\s+tea/);`);
  expect(second(undefined, 'No tea')).toBe("expect(await res.text()).not.toContain('No tea</p>');");
});
