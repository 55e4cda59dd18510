// Journeys that misbehave with no mutant on.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readReport, reportedVerdicts, scratchFolder, smallApp, sum, waylay } from '../support/index.js';

const port = 4360;
const run = ['run', '--base', 'main', '--workers', '1'];

/** `flake(name, rate)` throws at random, from a seeded sequence that outlasts every twin. */
const dice = (folder: string) => `import { createHash } from 'node:crypto';
function throwsOf(name) {
  const file = ${JSON.stringify(folder)} + '/' + name;
  fs.appendFileSync(file, '.');
  return fs.statSync(file).size;
}
const flake = (name, rate) => expect(createHash('sha256').update(name + throwsOf(name)).digest()[0] / 256).toBeGreaterThanOrEqual(rate);`;

const standings = (project: string) =>
  Object.fromEntries(readReport(project).journeys.map(({ titlePath, standing }) => [titlePath[0], standing]));

test('journeys that fail at random or by turns kill nothing by it, and still kill what they catch', async () => {
  const names = ['a', 'b', 'c'];
  const project = smallApp({
    port,
    app: [...names, 'guarded'].map((name) => sum(name)).join(''),
    journeys: `${dice(scratchFolder('dice'))}
const visit = (request) => Promise.all(${JSON.stringify(names)}.map((name) => call(request, name)));
test('one in three', async ({ request }) => { await visit(request); flake('three', 1 / 3); });
test('one in five', async ({ request }) => { await visit(request); expect(await call(request, 'guarded')).toBe(5); flake('five', 1 / 5); });
test('by turns', async ({ request }) => { await visit(request); expect(throwsOf('turns') % 2).toBe(1); });`,
  });
  expect(await waylay(project, run)).toMatchObject({ status: 0 });
  expect(Object.values(reportedVerdicts(readReport(project)))).toEqual(['survived', 'survived', 'survived', 'killed']);
  expect(standings(project)).toMatchObject({ 'by turns': 'flaky', 'one in three': 'flaky' });
});

test("the project's retries are honoured, and failures that are not the mutant's are told apart", async () => {
  const project = smallApp({
    port,
    config: 'retries: 1',
    app: `${sum('retried')}${sum('onlyRed')}${sum('guarded')}`,
    journeys: `
test('passes on retry', async ({ request }, { retry }) => { await call(request, 'retried'); expect(retry).toBe(1); });
test('red', async ({ request }) => expect(await call(request, 'onlyRed')).toBe(6));
test('guards', async ({ request }) => expect(await call(request, 'guarded')).toBe(5));`,
  });
  const { status, stdout } = await waylay(project, run);
  expect(status).toBe(0);
  expect(stdout).toContain('known failure');
  expect(readReport(project).files[0]?.mutants.map(({ verdict }) => verdict)).toMatchObject([
    { kind: 'survived' },
    { kind: 'inconclusive', cause: 'known-failure' },
    { kind: 'killed' },
  ]);
  expect(standings(project)).toEqual({ 'passes on retry': 'flaky', red: 'known-failure', guards: 'sound' });
});

test('a journey that fails only once instrumented must pass on the plain source before a mutant survives', async () => {
  const project = smallApp({
    port,
    app: `${sum('loose')}${sum('pinned')}${sum('unused')}`,
    journeys: `
test('reads the source', () => expect(fs.readFileSync('app.js', 'utf8')).toContain('pinned = () => 2 + 3;'));
test('passes over', async ({ request }) => { await call(request, 'loose'); await call(request, 'pinned'); });`,
  });
  await waylay(project, run);
  expect(standings(project)).toEqual({ 'reads the source': 'broken-by-waylay', 'passes over': 'sound' });
  expect(readReport(project).files[0]?.mutants.map(({ verdict }) => verdict)).toMatchObject([
    { kind: 'survived' },
    { kind: 'killed', how: 'assertion' },
    { kind: 'inconclusive', cause: 'instrumentation', detail: expect.stringContaining('could not be run') },
  ]);
});

test('a full disk and a server that is ended from outside are retried, and never kill', async () => {
  const folder = scratchFolder('dice');
  const project = smallApp({
    port,
    app: `${sum('disk')}${sum('ended')}`,
    files: { 'pid.cjs': `require('fs').writeFileSync(${JSON.stringify(join(folder, 'pid'))}, String(process.pid));` },
    config: `webServer: { command: 'node -r ./pid.cjs server.js', port: ${port} }`,
    journeys: `${dice(folder)}
test('writes', async ({ request }) => { if ((await call(request, 'disk')) !== 5) fs.writeFileSync('/dev/full', 'x'); });
test('is cut off', async ({ request }) => {
  if ((await call(request, 'ended')) === 5 || throwsOf('ended') > 2) return;
  process.kill(Number(fs.readFileSync(${JSON.stringify(join(folder, 'pid'))}, 'utf8')), 'SIGKILL');
  await call(request, 'ended');
});`,
  });
  await waylay(project, run);
  const [disk, ended] = readReport(project).files[0]?.mutants ?? [];
  expect(disk?.verdict).toMatchObject({ kind: 'inconclusive', cause: 'infrastructure' });
  expect(ended?.verdict.kind).toBe('survived');
  expect(ended?.trials.slice(0, 3).map(({ status }) => status)).toEqual(['infrastructure', 'infrastructure', 'passed']);
});
