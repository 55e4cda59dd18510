// The base's map saves running the journeys that a change cannot touch, and never costs a verdict.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { editions, projectFor } from '../runners/editions.js';
import {
  commitAll,
  readReport,
  reportedVerdicts,
  scratchFolder,
  smallApp,
  waylay,
  writeFiles,
} from '../support/index.js';

const app = (total: string, menu: string, more = '') => `export const idle = () => 1;
export const total = () => ${total};
let menu;
const makeMenu = () => ${menu};
export const getMenu = () => (menu ??= makeMenu());
${more}`;

test('only touched journeys are mapped, and cached or unreached lines still get the whole suite', async () => {
  const ran = join(scratchFolder('outside'), 'ran');
  const project = smallApp({
    port: 4367,
    app: app('5', '6'),
    journeys: `test('idles', async ({ request }) => { fs.appendFileSync(${JSON.stringify(ran)}, '.'); await call(request, 'idle'); });
test('adds', async ({ request }) => expect(await call(request, 'total')).toBe(5));
test('warms the menu', ({ request }) => call(request, 'getMenu'));
test('reads the menu', async ({ request }) => expect(await call(request, 'getMenu')).toBe(6));`,
  });
  async function change(source: string) {
    writeFiles(project, { 'app.js': source });
    const { output } = await waylay(project, ['run', '--base', 'HEAD', '--workers', '1']);
    return { output, verdicts: reportedVerdicts(readReport(project)) };
  }
  expect((await waylay(project, ['run', '--map'])).stdout).toContain('4 journeys');
  commitAll(project, 'Keep the folder');

  const small = await change(app('2 + 3', '6'));
  expect(small).toEqual({ output: expect.stringContaining('spared 3 of 4'), verdicts: { 'app.js:2': 'killed' } });
  // Once for the stored map, and once ahead of the killer, as the suite runs them.
  expect(readFileSync(ran, 'utf8')).toBe('..');
  expect(readReport(project).journeys).toHaveLength(4);

  const cached = await change(app('5', '2 * 3'));
  expect(cached).toEqual({ output: expect.stringContaining('spared 3 of 4'), verdicts: { 'app.js:4': 'killed' } });

  rmSync(ran);
  const unreached = await change(app('5', '6', 'export const unused = () => 2 + 3;\n'));
  expect(unreached.verdicts).toEqual({ 'app.js:6': 'unreached' });
  expect(readFileSync(ran, 'utf8')).toBe('.');
});

const sums = (total: string) => `exports.idle = () => 1;\nexports.total = () => ${total};\n`;
const file = (tests: string) => `\nconst app = require('../app.js'), assert = require('node:assert');\n${tests}`;

const { vitest, jest, mocha, node } = editions;
const byCommand = {
  ...node,
  title: 'a command',
  files: { 'waylay.config.json': JSON.stringify({ command: 'node {journey}', journeys: 'test/*.js' }) },
};

test.concurrent.for([vitest, jest, mocha, node, byCommand])(
  '$title leaves out the files that a change cannot touch, and minds no failure that the map knew of',
  async (edition, { expect }) => {
    const ran = join(scratchFolder('outside'), 'ran');
    const red = edition === byCommand ? '' : "it('is red', () => assert.equal(app.total(), 0));";
    const project = projectFor(edition, {
      'app.js': sums('5'),
      'test/a.test.js': file(`it('idles', () => require('fs').appendFileSync('${ran}', String(app.idle())));`),
      'test/b.test.js': file(`it('adds', () => assert.equal(app.total(), 5)); ${red}`),
    });
    expect((await waylay(project, ['run', '--map'])).stdout).toContain('Stored the map');
    writeFileSync(ran, '');

    writeFiles(project, { 'app.js': sums('2 + 3'), 'test/c.test.js': `${edition.preamble}it('is new', () => {});` });
    const { output } = await waylay(project, ['run', '--base', 'HEAD', '--workers', '1']);
    const report = readReport(project);
    expect(output).toContain(`spared 1 of ${red ? 4 : 3}`);
    expect(reportedVerdicts(report)).toEqual({ 'app.js:2': 'killed' });
    expect(new Set(report.journeys.map((journey) => journey.file)).size).toBe(3);
    // The base's map counted one pass. Being spared is none.
    const idle = report.journeys.find((journey) => journey.file === 'test/a.test.js');
    const { journeys: records } = JSON.parse(readFileSync(join(project, '.waylay/cache/passes.json'), 'utf8'));
    expect(records[idle.id].passes).toBe(1 + readFileSync(ran, 'utf8').length);
    // It runs for no map: only once, and only if it comes before the killer.
    const order = report.journeys.map((journey) => journey.file);
    expect(readFileSync(ran, 'utf8')).toBe(
      order.indexOf('test/a.test.js') < order.indexOf('test/b.test.js') ? '1' : '',
    );
  },
);

test('a journey that the probes break is mapped every time, and the rest are still spared', async () => {
  const project = projectFor(node, {
    'app.js': sums('5'),
    'test/a.test.js': file("it('idles', () => app.idle());"),
    'test/b.test.js': file("it('passes over', () => app.total());"),
    'test/c.test.js': file("it('is small', () => assert.ok(require('fs').statSync('app.js').size < 100));"),
  });
  expect((await waylay(project, ['run', '--map'])).stdout).toContain('Stored the map of 3 journeys');

  writeFiles(project, { 'app.js': sums('2 + 3') });
  const { output } = await waylay(project, ['run', '--base', 'HEAD', '--workers', '1']);
  const report = readReport(project);
  expect(output).toContain('spared 1 of 3');
  expect(report.journeys.map(({ standing }) => standing)).toEqual(['sound', 'sound', 'broken-by-waylay']);
  expect(reportedVerdicts(report)).toEqual({ 'app.js:2': 'survived' });
});

test('a journey that the stored map spared may still reach its host ahead of a killer', async () => {
  const ran = join(scratchFolder('outside'), 'ran');
  const project = smallApp({
    port: 4367,
    app: app('5', '6'),
    journeys: `test('asks a host', async () => {
  fs.appendFileSync(${JSON.stringify(ran)}, '.');
  const { connect } = await import('node:net');
  const lookup = (_name, _options, done) => setImmediate(done, new Error('No such host'));
  await new Promise((resolve) => connect({ host: 'cdn.invalid', port: 80, lookup }).on('error', resolve));
});
test('adds', async ({ request }) => expect(await call(request, 'total')).toBe(5));`,
  });
  await waylay(project, ['run', '--map']);
  commitAll(project, 'Keep the folder');
  writeFiles(project, { 'app.js': app('2 + 3', '6') });
  const { output } = await waylay(project, ['run', '--base', 'HEAD', '--workers', '1']);
  expect(output).toContain('spared 1 of 2');
  expect(reportedVerdicts(readReport(project))).toEqual({ 'app.js:2': 'killed' });
  // A blocked host would have had the whole suite mapped, which runs it once more.
  expect(readFileSync(ran, 'utf8')).toBe('..');
});
