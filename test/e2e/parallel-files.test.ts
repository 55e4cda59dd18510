// Vitest, Jest and `node:test` run files side by side. Their suites are mapped so too, and each hit goes to its own journey.
import { describe, expect, test } from 'vitest';
import { workerVariable } from '../../src/probe/events.cjs';
import { type Edition, editions, projectFor } from '../runners/editions.js';
import { bruteForce, commitAll, readReport, reportedVerdicts, waylay, writeFiles } from '../support/index.js';

const twoWorkers = {
  vitest: 'vitest run --maxWorkers=2',
  jest: 'jest --maxWorkers=2',
  node: 'node --test --test-concurrency=2 test/a.test.js test/b.test.js',
};
const withTwo = (edition: Edition, flags = ''): Edition => ({ ...edition, script: twoWorkers[edition.runner] + flags });

/** In the map, `meet` holds a file until the other has come as far. A trial runs one file, and does not wait. */
const helpers = `const assert = require('node:assert'), fs = require('node:fs'), app = require('../app.js');
async function meet(name) {
  const worker = process.env.${workerVariable};
  if (!worker) return;
  fs.writeFileSync(name + worker, process.env.JEST_WORKER_ID ?? process.env.VITEST_POOL_ID ?? worker);
  const both = () => [0, 1].map((one) => (fs.existsSync(name + one) ? fs.readFileSync(name + one, 'utf8') : ''));
  while (both().includes('')) await new Promise((done) => setTimeout(done, 20));
  assert.notEqual(...both());
}
`;
const sums = (...names: string[]) => names.map((name) => `exports.${name} = () => 2 + 3;\n`).join('');

function reachOf(project: string) {
  const { journeys, files } = readReport(project);
  const titleOf = (id: string) => journeys.find((journey) => journey.id === id)?.titlePath.at(-1);
  return files.flatMap(({ mutants }) => mutants.map(({ reachedBy }) => reachedBy.map(titleOf).sort()));
}

/** Answers over HTTP, and also over a plain socket, which carries no tag. */
const server = `const app = require('./app.js'), port = Number(process.env.PORT);
require('node:http').createServer(({ url }, response) => response.end(url === '/' ? '' : String(app.byRequest()))).listen(port, '127.0.0.1');
require('node:net').createServer((socket) => socket.end(String(app.bySocket()))).listen('socket');`;
const config = { start: 'node server.js', url: 'http://127.0.0.1:{port}', env: { PORT: '{port}' } };

const { vitest, jest, oldestJest, node } = editions;

const inThreads = { ...withTwo(vitest, ' --pool=threads'), title: 'Vitest with threads' };

describe.each([...[vitest, jest, oldestJest, node].map((one) => withTwo(one)), inThreads])('$title', (edition) => {
  test('credits a line to the worker that ran it, also in a hook or a child process', async () => {
    const project = projectFor(
      edition,
      {
        'test/a.test.js': `${helpers}
before(async () => { await meet('begin'); assert.equal(app.inHook(), 5); });
it('calls', () => { assert.equal(app.called(), 5); app.unchecked(); });
it('spawns', () => assert.equal(require('node:child_process').execFileSync(process.execPath, ['-p', 'require("./app.js").byChild()'], { env: {} }), '5\\n'));
after(() => meet('end'));`,
        'test/b.test.js': `${helpers}\nit('stands by', async () => { await meet('begin'); await meet('end'); });`,
      },
      { 'app.js': sums('inHook', 'called', 'unchecked', 'byChild', 'uncalled') },
    );
    const { output } = await waylay(project, ['run', '--base', 'main', '--workers', '1']);
    expect(output).toContain('Mapped with 2 workers');
    expect(reachOf(project)).toEqual([['calls', 'spawns'], ['calls'], ['calls'], ['spawns'], []]);
    expect(Object.values(reportedVerdicts(readReport(project)))).toEqual([
      'killed',
      'killed',
      'survived',
      'killed',
      'unreached',
    ]);
  });
});

test('a line of a shared server goes to its caller, and where that is not known to a file in its hook too', async () => {
  const project = projectFor(
    withTwo(node),
    {
      'waylay.config.json': JSON.stringify(config),
      'server.js': server,
      'test/a.test.js': `${helpers}
let answer;
before(async () => {
  await meet('begin');
  answer = await require('node:stream/consumers').text(require('node:net').connect('socket'));
  await meet('end');
});
it('reads the socket', () => assert.equal(answer, '5'));`,
      'test/b.test.js': `${helpers}
it('asks', async () => {
  await meet('begin');
  assert.equal(await (await fetch('http://127.0.0.1:' + process.env.PORT + '/sum')).text(), '5');
  await meet('end');
});`,
    },
    { 'app.js': sums('bySocket', 'byRequest') },
  );
  const { output } = await waylay(project, ['run', '--base', 'main', '--workers', '1']);
  expect(output).toContain('Mapped with 2 workers');
  expect(reachOf(project)).toEqual([['asks', 'reads the socket'], ['asks']]);
  expect(reportedVerdicts(readReport(project))).toEqual({ 'app.js:1': 'killed', 'app.js:2': 'killed' });
});

test('a file that serves itself keeps its lines, and its promises are left as they are', async () => {
  const project = projectFor(
    withTwo(vitest),
    {
      'test/a.test.js': `${helpers}
it('serves', async () => {
  await meet('begin');
  const server = require('node:http').createServer((_, response) => response.end(String(app.total()))).listen(0);
  // As packages that find a free port do.
  const { port } = server.address();
  await new Promise((done) => setImmediate(() => server.close(done)));
  server.listen(port);
  assert.equal(await (await fetch('http://localhost:' + port)).text(), '5');
  server.close();
  expect(Promise.resolve()).toEqual(Promise.resolve());
  await meet('end');
});`,
      'test/b.test.js': `${helpers}\nit('stands by', async () => { await meet('begin'); await meet('end'); });`,
    },
    { 'app.js': sums('total') },
  );
  expect((await waylay(project, ['run', '--base', 'main'])).output).toContain('Mapped with 2 workers');
  expect(reachOf(project)).toEqual([['serves']]);
});

test('the journeys keep the order of their files, and a crash or a red journey loses none', async () => {
  const project = projectFor(
    { ...node, script: 'node --test --test-concurrency=3' },
    {
      'test/a.test.js': `${helpers}\nit('is slow', () => new Promise((done) => setTimeout(done, 1000)));`,
      'test/b.test.js': `${helpers}\nit('crashes', () => process.kill(process.pid, 'SIGABRT'));`,
      'test/c.test.js': `${helpers}\nit('is red', () => assert.fail()); it('adds', () => assert.equal(app.total(), 5));`,
      'test/d.test.js': '\n// It has no test.',
    },
    { 'app.js': sums('total') },
  );
  const { output } = await waylay(project, ['run', '--base', 'main']);
  expect(output).toContain('Mapped with 3 workers');
  const report = readReport(project);
  expect(report.journeys.map(({ titlePath, standing }) => `${titlePath} ${standing}`)).toEqual([
    'is slow sound',
    'crashes known-failure',
    'is red known-failure',
    'adds sound',
    '(the whole file) sound',
  ]);
  expect(reportedVerdicts(report)).toEqual({ 'app.js:1': 'killed' });
});

const adds = `${helpers}\nit('adds', () => assert.equal(app.total(), 5));`;
const idle = "\nit('stands by', () => {});";

test('files that get in each other’s way are mapped one at a time, and are not called flaky', async () => {
  const locks = `${helpers}\nit('locks', async () => { fs.mkdirSync('lock'); await new Promise((done) => setTimeout(done, process.env.${workerVariable} ? 3000 : 0)); fs.rmdirSync('lock'); assert.equal(app.total(), 5); });`;
  const project = projectFor(
    withTwo(node),
    { 'test/a.test.js': locks, 'test/b.test.js': locks },
    { 'app.js': sums('total') },
  );
  expect((await waylay(project, ['run', '--base', 'main'])).output).toContain('mapped again with one');
  expect(readReport(project).journeys.map(({ standing }) => standing)).toEqual(['sound', 'sound']);
  expect(await bruteForce(project, 'node --test --test-concurrency=1')).toEqual([]);
});

test.each([
  [
    'a global set-up in Vitest',
    vitest,
    '',
    {
      'vitest.config.mjs': "export default { test: { globalSetup: 'up.mjs' } };",
      'up.mjs': 'export default () => {};',
    },
  ],
  ['--no-file-parallelism', vitest, ' --no-file-parallelism', {}],
  ['--no-isolate', vitest, ' --no-isolate', {}],
  [
    "one project's own limit",
    vitest,
    '',
    { 'vitest.config.mjs': 'export default { test: { projects: [{ test: { fileParallelism: false } }] } };' },
  ],
  ['a global set-up in Jest', jest, ' --globalSetup ./up.js', { 'up.js': 'module.exports = () => {};' }],
  ['--detectOpenHandles', jest, ' --detectOpenHandles', {}],
])('%s keeps the files on one worker', async (_, edition, flags, files) => {
  const suite = { 'app.js': sums('total'), 'test/a.test.js': adds, 'test/b.test.js': idle, ...files };
  const { output, status } = await waylay(projectFor(withTwo(edition, flags), suite), ['run', '--map']);
  expect({ status, output }).toEqual({ status: 0, output: expect.not.stringContaining('workers') });
});

test('a stored map spares a file, and the others are still mapped side by side', async () => {
  const project = projectFor(
    { ...node, script: 'node --test --test-concurrency=2' },
    { 'app.js': 'exports.total = () => 5;\n', 'test/a.test.js': adds, 'test/b.test.js': idle, 'test/c.test.js': adds },
  );
  expect((await waylay(project, ['run', '--map'])).output).toContain('Mapped with 2 workers');
  commitAll(project, 'Keep the folder');
  writeFiles(project, { 'app.js': sums('total') });
  const { output } = await waylay(project, ['run', '--base', 'HEAD']);
  expect(output).toMatch(/Mapped with 2 workers.*spared 1 of 3/s);
  expect(readReport(project).journeys.map(({ file }) => file)).toEqual(
    ['a', 'b', 'c'].map((name) => `test/${name}.test.js`),
  );
  expect(reportedVerdicts(readReport(project))).toEqual({ 'app.js:1': 'killed' });
});
