// However a run ends, nothing of it is left, and nothing that it had found is lost.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { readLedger } from '../../src/ledger/ledger.js';
import { readReport, reportedVerdicts, scratchFolder, smallApp, startWaylay, sum, waylay } from '../support/index.js';

const port = 4364;
const run = ['run', '--base', 'main', '--workers', '1'];
const patiently = { timeout: 120_000, interval: 50 };

function isAlive(pid: string) {
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}

/** Its server floods its output and leaves a detached helper. Its second mutant's trial stalls while `hold` exists. */
function stallingProject() {
  const [folder, temp] = [scratchFolder('outside'), scratchFolder('temp')];
  const [hold, stalled, pids] = ['hold', 'stalled', 'pids'].map((name) => join(folder, name)) as [
    string,
    string,
    string,
  ];
  writeFileSync(hold, '');
  const project = smallApp({
    port,
    app: `${sum('first')}${sum('second')}`,
    config: `timeout: 0, webServer: { command: 'node -r ./helper.cjs server.js', port: ${port} }`,
    files: {
      'helper.cjs': `const { pid } = require('child_process').spawn('sleep', ['600'], { detached: true, stdio: 'ignore' });
require('fs').appendFileSync(${JSON.stringify(pids)}, pid + ' ' + process.pid + ' ');
console.log('x'.repeat(1e6));`,
    },
    journeys: `test('first', async ({ request }) => expect(await call(request, 'first')).toBe(5));
test('second', async ({ request }) => {
  if ((await call(request, 'second')) === 5 || !fs.existsSync(${JSON.stringify(hold)})) return;
  fs.appendFileSync(${JSON.stringify(pids)}, process.pid + ' ');
  fs.writeFileSync(${JSON.stringify(stalled)}, '');
  await new Promise(() => {});
});`,
  });
  const options = { env: { TMPDIR: temp }, detached: true };
  return {
    project,
    options,
    release: () => rmSync(hold),
    async startAndStall() {
      const running = startWaylay(project, run, options);
      await vi.waitUntil(() => existsSync(stalled), patiently);
      return running;
    },
    leftovers: () => [
      ...readFileSync(pids, 'utf8').trim().split(' ').filter(isAlive),
      ...readdirSync(temp).filter((name) => name.startsWith('waylay')),
    ],
  };
}

test('Ctrl-C ends everything, and keeps the verdicts so far', async () => {
  const { project, startAndStall, leftovers } = stallingProject();
  const running = await startAndStall();
  running.signalGroup('SIGINT');
  expect(await running.finished).toMatchObject({ status: 130 });
  expect(Object.values(reportedVerdicts(readReport(project)))).toEqual(['killed', 'not-run']);
  expect(readLedger({ dir: project }).kills).toHaveLength(1);
  await expect.poll(leftovers, patiently).toEqual([]);
});

test('after SIGKILL the twin ends by itself, and the next run resumes', async () => {
  const { project, options, startAndStall, release, leftovers } = stallingProject();
  (await startAndStall()).child.kill('SIGKILL');
  await expect.poll(leftovers, patiently).toEqual([]);

  release();
  const { status, output } = await waylay(project, [...run, '--fail-on', 'survived'], options);
  expect(output).toContain('1 verdict of it still holds');
  expect(Object.values(reportedVerdicts(readReport(project)))).toEqual(['killed', 'survived']);
  expect(status).toBe(1);
});

test('two runs at once in one project agree, and leave a sound ledger', async () => {
  const journeys = "test('adds', async ({ request }) => expect(await call(request, 'total')).toBe(5));";
  const project = smallApp({ port, app: sum('total'), journeys });
  for (const { status, stdout } of await Promise.all([waylay(project, run), waylay(project, run)])) {
    expect(stdout).toContain('Score 100%');
    expect(status).toBe(0);
  }
  expect(readLedger({ dir: project }).kills).toMatchObject([{ journey: { titlePath: ['adds'] } }]);
});

test('what a journey leaves running is gone by the next trial', async () => {
  const file = JSON.stringify(join(scratchFolder('outside'), 'pid'));
  const journeys = `import { spawn, spawnSync } from 'node:child_process';
test('leaves a helper', async ({ request }) => {
  await call(request, 'loose');
  const stat = fs.existsSync(${file}) ? spawnSync('ps', ['-o', 'stat=', '-p', fs.readFileSync(${file}, 'utf8')]).stdout : '';
  fs.writeFileSync(${file}, String(spawn('sleep', ['600'], { stdio: 'ignore' }).pid));
  expect(String(stat)).toMatch(/^(Z|$)/);
});`;
  const project = smallApp({ port, app: sum('loose'), journeys });
  await waylay(project, run);
  expect(readReport(project).files[0]?.mutants[0]?.trials).toMatchObject([{ status: 'passed' }]);
});
