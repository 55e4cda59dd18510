// Whole runs, through the CLI, on suites that need a config.
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Report } from '../../src/model/report.js';
import { freePort } from '../../src/twin/network.js';
import { expectedVerdicts, makeProject, readReport, reportedVerdicts, waylay } from '../support/index.js';

function killsIn({ files, journeys }: Report) {
  return files
    .flatMap(({ mutants }) => mutants)
    .flatMap(({ verdict }) =>
      verdict.kind === 'killed' ? { ...verdict, journey: journeys.find(({ id }) => id === verdict.journey) } : [],
    );
}

const prices = `export function total(net, tax) {
  return net + tax; // expect: killed
}
export function refund(paid, fee) {
  return paid - fee; // expect: killed
}
export function points(paid, rate) {
  return paid * rate; // expect: survived
}
export function share(paid, people) {
  return paid / people; // expect: unreached
}
`;
const unchanged = prices.replace(/.*expect:.*\n/g, '');

describe.concurrent('a run', () => {
  test('builds, starts and resets an app that two suites expect to be up, and tries the cheaper first', async () => {
    const config = {
      build: 'mkdir -p out && cp src/*.js out/',
      start: 'node out/server.js',
      url: 'http://127.0.0.1:{port}/total',
      reset: 'echo 7 > tax',
      env: { PORT: '{port}' },
      suites: [
        { runner: 'command', command: 'node "{journey}"', journeys: 'checks/*.js', junit: '{journey}.xml' },
        { runner: 'node', args: ['--test', 'api'] },
      ],
    };
    const ask =
      "const ask = async (name) => Number(await (await fetch('http://127.0.0.1:' + process.env.PORT + '/' + name)).text());";
    const project = makeProject(
      { 'src/prices.js': prices },
      {
        'waylay.config.json': JSON.stringify(config),
        'src/prices.js': unchanged,
        'src/server.js': `import { readFileSync } from 'node:fs'; import { createServer } from 'node:http'; import * as prices from './prices.js';
const tax = Number(readFileSync('tax', 'utf8'));
createServer(({ url }, response) => response.end(String(prices[url.slice(1)](20, tax)))).listen(process.env.PORT, '127.0.0.1');`,
        'api/total.test.js': `import assert from 'node:assert'; import test from 'node:test'; ${ask}
test('adds tax', async () => assert.strictEqual(await ask('total'), 27));
test('earns points', () => ask('points'));`,
        "checks/it's slow.js": `import { writeFileSync } from 'node:fs'; ${ask}
await new Promise((resolve) => setTimeout(resolve, 400));
process.exitCode = (await ask('total')) === 27 && (await ask('refund')) === 13 ? 0 : 1;
if (process.exitCode) writeFileSync(process.argv[1] + '.xml', '<testsuite><testcase name="refunds"><failure message="not 13"/></testcase></testsuite>');`,
      },
    );
    const { status, output } = await waylay(project, ['run', '--base', 'main', '--workers', '1']);
    expect(status, output).toBe(0);
    const report = readReport(project);
    expect(reportedVerdicts(report)).toEqual(expectedVerdicts(project));
    expect(killsIn(report)).toMatchObject([
      { journey: { runner: 'node', titlePath: ['adds tax'] } },
      { journey: { runner: 'command', file: "checks/it's slow.js" }, message: 'not 13', step: { title: 'refunds' } },
    ]);
  });

  test('finds the script that starts the app, though the failure names no port, and sets aside a journey that lacks Redis', async () => {
    const port = await freePort();
    const project = makeProject(
      { 'src/prices.js': 'export const total = (net, tax) => net + tax;\n' },
      {
        'package.json': '{ "type": "module", "scripts": { "start": "node src/server.js", "test": "node --test" } }',
        'src/server.js': `import { createServer } from 'node:http'; import { total } from './prices.js';
createServer((request, response) => response.end(String(total(20, 7)))).listen(${port}, '127.0.0.1');`,
        'test/api.js': `import assert from 'node:assert'; import test from 'node:test';
test('caches', () => { throw new Error('connect ECONNREFUSED 127.0.0.1:6379'); });
test('adds tax', async () => {
  const response = await fetch('http://127.0.0.1:${port}').catch(() => { throw new Error('ECONNREFUSED: Connection refused'); });
  assert.strictEqual(await response.text(), '27');
});`,
      },
    );
    const { output } = await waylay(project, ['run', '--base', 'main']);
    const report = readReport(project);
    expect(reportedVerdicts(report), output).toEqual({ 'src/prices.js:1': 'killed' });
    expect(report.journeys.map(({ standing }) => standing)).toEqual(['known-failure', 'sound']);
  });

  test('takes a lone command as one journey, and a listed status as failed infrastructure', async () => {
    const project = makeProject(
      { 'src/prices.js': prices },
      {
        'waylay.config.json': '{ "infrastructureStatuses": [75] }',
        'src/prices.js': unchanged,
        'test/check.js': `import { points, refund, total } from '../src/prices.js';
points(20, 7);
process.exitCode = total(20, 7) !== 27 ? 1 : refund(20, 7) !== 13 ? 75 : 0;`,
      },
    );
    const { output } = await waylay(project, ['run', '--base', 'main', '--command', 'node test/check.js']);
    const verdicts = { ...expectedVerdicts(project), 'src/prices.js:5': 'inconclusive' };
    expect(reportedVerdicts(readReport(project)), output).toEqual(verdicts);
  });

  test('judges code that has nothing but fetch, under a stand-in for Maestro and its device', async () => {
    const script = (text: string) => text.replaceAll('export ', '');
    const project = makeProject(
      { 'src/prices.js': script(prices) },
      {
        'waylay.config.json': '{ "build": "cp src/prices.js bundle" }',
        'src/prices.js': script(unchanged),
        '.maestro/pay.yaml': 'appId: shop\nname: Pay\ntags: [smoke]\n---\n- launchApp\n- runFlow: parts/total.yaml\n',
        '.maestro/parts/total.yaml': 'appId: shop\n---\n- tapOn: Total\n- assertVisible: "27 and 13"\n',
        'bin/maestro': '#!/bin/sh\nexec env -u NODE_OPTIONS node test/device.js "$@"\n',
        'test/device.js': `import { readFileSync, writeFileSync } from 'node:fs'; import { runInNewContext } from 'node:vm';
const screen = runInNewContext(readFileSync('bundle', 'utf8') + '; points(20, 7); total(20, 7) + " and " + refund(20, 7)', { fetch });
process.exitCode = screen === '27 and 13' ? 0 : 1;
const failure = process.exitCode ? '<failure>Assertion is false: "27 and 13" is visible</failure>' : '';
writeFileSync(process.argv[process.argv.indexOf('--output') + 1], '<testsuites><testsuite><testcase name="Pay">' + failure + '</testcase></testsuite></testsuites>');`,
      },
    );
    chmodSync(join(project, 'bin/maestro'), 0o755);
    const env = { PATH: `${join(project, 'bin')}:${process.env.PATH}` };
    const { status, output } = await waylay(project, ['run', '--base', 'main'], { env });
    expect(status, output).toBe(0);
    const report = readReport(project);
    expect(reportedVerdicts(report)).toEqual(expectedVerdicts(project));
    expect(killsIn(report)[0]).toMatchObject({
      journey: { runner: 'maestro', file: '.maestro/pay.yaml', titlePath: ['Pay'], tags: ['smoke'] },
      step: { place: { file: '.maestro/parts/total.yaml', line: 4 } },
    });
  });
});
