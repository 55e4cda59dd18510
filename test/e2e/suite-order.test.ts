// A kill is tried behind the journeys that could leave state for its killer, and behind no others.
import { expect, test } from 'vitest';
import { editions, projectFor } from '../runners/editions.js';
import { makeProject, readReport, reportedVerdicts, waylay, writeFiles } from '../support/index.js';

const { vitest, jest, node } = editions;
const prelude = "\nconst app = require('../app.js'), assert = require('node:assert'), http = require('node:http');\n";
/** Jest runs the longer file first. */
const padding = `\n// ${'-'.repeat(400)}`;

async function runWith(project: string, app: string, ...flags: string[]) {
  writeFiles(project, { 'app.js': app });
  await waylay(project, ['run', '--base', 'HEAD', '--workers', '1', ...flags]);
  const report = readReport(project);
  const tried = report.files[0].mutants.flatMap(({ trials }) => trials.map(({ journey }) => journey));
  const titles = (journeys) => journeys.map(({ titlePath }) => titlePath.join());
  const ran = titles(report.journeys.filter(({ id }) => tried.includes(id)));
  return { verdicts: reportedVerdicts(report), suite: titles(report.journeys), ran };
}

test.concurrent.for([
  { ...vitest, port: 4591 },
  { ...jest, port: 4592 },
  { ...node, port: 4593 },
])('$title: a file shares nothing by serving itself, or by asking for a host that is not there', async (edition) => {
  const project = projectFor(edition, {
    'app.js': 'exports.total = () => 5;\n',
    'test/a.test.js': `${prelude}it('serves itself', async () => {
  const server = http.createServer((_, response) => response.setHeader('connection', 'close').end('hello'));
  await new Promise((resolve) => server.listen(${edition.port}, '127.0.0.1', resolve));
  assert.equal(await (await fetch('http://127.0.0.1:${edition.port}')).text(), 'hello');
  await new Promise((resolve) => server.close(resolve));
  await assert.rejects(fetch('http://nowhere.example.test'));
});${padding}`,
    'test/b.test.js': `${prelude}it('adds', () => assert.equal(app.total(), 5));`,
  });
  expect(await runWith(project, 'exports.total = () => 2 + 3;\n')).toEqual({
    verdicts: { 'app.js:1': 'killed' },
    suite: ['serves itself', 'adds'],
    ran: ['adds'],
  });
});

test('a server that one file of Jest leaves running is state for the next', async () => {
  const project = projectFor(
    { ...jest, script: 'jest --runInBand' },
    {
      'app.js': 'exports.total = () => 5;\n',
      'test/a.test.js': `${prelude}it('leaves a server', async () => {
  const server = http.createServer((_, response) => response.setHeader('connection', 'close').end());
  await new Promise((resolve) => server.listen(4594, '127.0.0.1', resolve).unref());
  await fetch('http://127.0.0.1:4594');
});${padding}`,
      'test/b.test.js': `${prelude}it('adds, if it is alone', async () => {
  const isAlone = await fetch('http://127.0.0.1:4594').then(() => false, () => true);
  assert.ok(app.total() === 5 || !isAlone);
});`,
    },
  );
  expect(await runWith(project, 'exports.total = () => 2 + 3;\n')).toMatchObject({
    verdicts: { 'app.js:1': 'survived' },
    suite: ['leaves a server', 'adds, if it is alone'],
  });
});

const imports =
  "import assert from 'node:assert'; import fs from 'node:fs'; import { test } from 'node:test'; import * as app from './app.js';\n";
const independent = {
  'waylay.config.json': '{ "independentJourneys": true }',
  'a.test.js': `${imports}test('leaves a file', () => fs.writeFileSync('left', ''));`,
};
const sums = 'export const first = () => 2 + 3;\nexport const second = () => 2 + 3;\n';

test('`independentJourneys` spares the journeys before a killer, but not under `--exact`', async () => {
  const adds = `${imports}test('adds', () => assert.equal(app.first() * app.second(), 25));`;
  const project = makeProject({}, { ...independent, 'app.js': '', 'b.test.js': adds });
  const verdicts = { 'app.js:1': 'killed', 'app.js:2': 'killed' };
  expect(await runWith(project, sums)).toMatchObject({ verdicts, ran: ['adds'] });
  expect(await runWith(project, sums, '--exact')).toMatchObject({ verdicts, ran: ['leaves a file', 'adds'] });
});

test('`independentJourneys` is not believed once a journey is seen to need another', async () => {
  const project = makeProject(
    {},
    {
      ...independent,
      'app.js': '',
      'b.test.js': `${imports}test('adds, if it is alone', () => assert(app.first() === 5 || fs.existsSync('left')));`,
      'c.test.js': `${imports}test('needs the file', () => assert(app.second() === 5 && fs.existsSync('left')));`,
    },
  );
  expect((await runWith(project, sums)).verdicts).toEqual({ 'app.js:1': 'survived', 'app.js:2': 'killed' });
});
