// The per-PR step on the shop, from the packed package.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import formats from 'ajv-formats';
import { schema } from 'mutation-testing-report-schema';
import { beforeAll, expect, test } from 'vitest';
import { readLedger } from '../../src/ledger/ledger.js';
import type { Report } from '../../src/model/report.js';
import {
  checkOut,
  git,
  longTest,
  online,
  readOutput,
  readReport,
  repository,
  scratchFolder,
  shell,
  start,
  writeFiles,
} from '../support/index.js';

let shop: string;
let elsewhere: string;
let report: Report;
let printed: string;

const installed = (...args: string[]) => start(shop, join(elsewhere, 'node_modules/.bin/waylay'), args).finished;
const mutants = (kind: string) =>
  report.files.flatMap((file) => file.mutants).filter(({ verdict }) => verdict.kind === kind);

beforeAll(async () => {
  elsewhere = scratchFolder('installed');
  writeFiles(elsewhere, { 'package.json': '{ "type": "module" }' });
  const install = `npm pack --ignore-scripts "${repository}" && npm install --prefer-offline --no-audit --no-fund ./waylay-*.tgz`;
  expect(await shell(elsewhere, install, online)).toMatchObject({ status: 0 });

  shop = checkOut('shop');
  const { status, stdout, output } = await installed('run', '--base', 'main');
  expect(status, output).toBe(0);
  printed = stdout;
  report = readReport(shop);
});

// `npm run bench -- brute-force` checks these. It takes too long for CI, where the differential test has that job.
test('every mutant gets the verdict that brute force gives it', () => {
  const places = (kind) => mutants(kind).map(({ file, location }) => `${file}:${location.start.line}`);
  expect(mutants('killed')).toHaveLength(14);
  expect(places('survived')).toEqual([
    'server/orders.js:22',
    'server/orders.js:26',
    'server/pricing.js:12',
    'web/cart.ts:43',
  ]);
  expect(places('unreached')).toEqual(['server/orders.js:23']);
});

test('kills in the server and in the browser are recorded against their journeys', () => {
  const { kills } = readLedger({ dir: shop });
  expect(kills.map(({ mutant }) => mutant.id).sort()).toEqual(
    mutants('killed')
      .map(({ id }) => id)
      .sort(),
  );
  expect(new Set(kills.map(({ mutant }) => mutant.file.split('/')[0]))).toEqual(new Set(['server', 'web']));
  expect(git(shop, 'status', '--porcelain', '--ignored', '--', ':!node_modules', ':!.waylay')).toBe('');
});

test('a survivor is shown with its diff, its step and its replay', () => {
  expect(printed).toMatch(
    /server\/orders.js:26.*\n +- order.refund \+= order.total;\n +\+ order.refund -= order.total;\n +After "Cancel", .*refund in the response to GET .api.orders is 6400; with the mutant, -6400\..* after e2e.orders.spec.ts:20\.\n.*\n.*it is cancelled, at .*orders.spec.ts:2[01].*\n +npx waylay replay \w+/,
  );
  expect(printed).toMatch(/29 changed lines .*: 19 mutated, 3 arid, 7 with nothing to mutate/);
});

test('the reports are written, and mutation.json is valid', () => {
  expect(readdirSync(join(shop, '.waylay/out'))).toEqual(
    expect.arrayContaining(['mutation.json', 'report.html', 'report.json', 'summary.md', 'waylay.log']),
  );
  const validate = formats.default(new Ajv({ strict: false })).compile(schema);
  expect(validate(JSON.parse(readOutput(shop, 'mutation.json'))) || validate.errors).toBe(true);
});

longTest('a kill can be replayed, with a trace', async () => {
  const { id } = mutants('killed').find(({ file }) => file === 'server/pricing.js') ?? { id: '' };
  const { stdout } = await installed('replay', id, '--trace');
  expect(stdout).toMatch(/failed/);
  expect(readdirSync(join(shop, '.waylay/out/replay', id), { recursive: true }).join()).toContain('trace.zip');
});

test('the same run again starts nothing, and --fail-on is its gate', async () => {
  const { status, output } = await installed('run', '--base', 'main', '--fail-on', 'survived');
  expect(output).toContain('19 verdicts of it still hold');
  expect(output).not.toContain('starting the twin');
  expect(status).toBe(1);
});

test('the library is there for a script', async () => {
  const script = `import * as waylay from 'waylay';
    const { files } = await waylay.list({ cwd: process.argv[2], base: 'main' });
    console.log(Object.keys(waylay).join(), files.length);`;
  writeFiles(elsewhere, { 'script.js': script });
  expect((await shell(elsewhere, `node script.js "${shop}"`)).output).toBe(
    'WaylayError,defineConfig,graph,list,run,suggest 4\n',
  );
});
