// `waylay verify`, through the CLI, on a ledger that an audit has filled.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { readLedger } from '../../src/ledger/ledger.js';
import { editions, projectFor } from '../runners/editions.js';
import { commitAll, git, waylay, writeFiles } from '../support/index.js';

const files = {
  'app.js':
    'const tax = (net) => net / 4;\nconst fee = (weight) => weight + 3;\nmodule.exports = { tax, fee }; // waylay-ignore: it loads\n',
  'test/check.js':
    "exports.checkTax = (found, wanted) => {\n  require('node:assert').ok(found > 0);\n  if (found !== wanted) throw new Error('wrong tax');\n};\n",
  'test/tax.test.js': "it('taxes', () => { require('./check.js').checkTax(require('../app.js').tax(8), 2); });\n",
  'test/fee.test.js': `const assert = require('node:assert');
it('ships', () => { assert(require('../app.js').fee(1) === 4); });
it('ships more', () => { assert(require('../app.js').fee(2) === 5); });
`,
};
let project: string;

beforeAll(async () => {
  project = projectFor(editions.mocha, files);
  expect((await waylay(project, ['verify'])).stdout).toContain('The ledger is empty');
  await waylay(project, ['audit', '--workers', '1']);
  commitAll(project, 'Record the kills');
  git(project, 'branch', 'audited');
});

beforeEach(() => {
  git(project, 'reset', '--hard', 'audited');
  git(project, 'clean', '--force', '-d');
});

const verify = (...args: string[]) => waylay(project, ['verify', '--workers', '1', ...args]);
const edit = (path: string, from: string | RegExp, to: string) =>
  writeFiles(project, { [path]: readFileSync(join(project, path), 'utf8').replace(from, to) });
const killsOf = (title: string) =>
  readLedger({ dir: project }).kills.filter(({ journey }) => journey.titlePath[0] === title);

test('every kill holds while nothing changes, and an untouched journey is not run', async () => {
  expect(await verify()).toMatchObject({ status: 0, stdout: expect.stringMatching(/(\d) kills in .*: \1 held\./) });
  const { status, output } = await verify('--base', 'audited');
  expect([status, output.includes('twin'), output.includes('does not touch')]).toEqual([0, false, true]);
});

test('a weakened helper loses a kill, which is named, and may be accepted', async () => {
  edit('test/check.js', /if .*/, '');
  const { status, stdout } = await verify('--base', 'audited');
  expect(status).toBe(1);
  expect(stdout).toMatch(/"taxes" \(test\/tax\.test\.js\) now passes with \d breaks?:\n {2}app\.js:1 /);
  expect(stdout).toContain('+ const tax = (net) => net * 4;');
  expect(git(project, 'status', '--porcelain')).toBe('M test/check.js');

  expect(await verify('--base', 'audited', '--accept', '--reason', 'Rates vary')).toMatchObject({ status: 0 });
  expect(killsOf('taxes').map(({ lossAccepted }) => lossAccepted?.reason)).toContain('Rates vary');
  expect(await verify('--base', 'audited')).toMatchObject({ status: 0, stdout: expect.stringContaining('accepted') });
});

test('a journey that is skipped, or deleted with its entries, is seen although its neighbour kills as much', async () => {
  edit('test/tax.test.js', 'it(', 'it.skip(');
  edit('test/fee.test.js', /it\('ships',.*/, '');
  for (const { journey } of [...killsOf('ships'), ...killsOf('ships more')]) {
    rmSync(join(project, '.waylay/ledger', journey.id), { recursive: true, force: true });
  }
  const { status, stdout } = await verify('--base', 'audited');
  expect(status).toBe(1);
  expect(stdout).toContain('"ships" (test/fee.test.js) is no longer in the suite');
  expect(stdout).toContain('"taxes" (test/tax.test.js) is now skipped');
});

test('a renamed journey keeps its kills, and a kill whose line is gone is stale', async () => {
  edit('test/fee.test.js', "'ships'", "'charges for shipping'");
  edit('app.js', 'net / 4', 'Math.sqrt(net - 4)');
  const { status, stdout } = await verify('--accept');
  expect(status).toBe(0);
  expect(stdout).toContain('"ships" is now "charges for shipping"');
  expect(stdout).toMatch(/Stale, since the line is gone \(\d\)\n {2}· app\.js: net \/ 4/);
  expect(stdout).not.toContain('Lost');
  expect([killsOf('ships').length > 0, killsOf('charges for shipping').length > 0]).toEqual([false, true]);
});
