// What is left when a command is refused, cannot be trusted, or is ended before its trials.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { signs } from '../../src/audit/audit.js';
import {
  makeProject,
  readOutput,
  readReport,
  scratchFolder,
  startWaylay,
  waylay,
  writeFiles,
} from '../support/index.js';

const manifest = { 'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }' };
const suite = (body) => `import assert from 'node:assert';
import fs from 'node:fs';
import { test } from 'node:test';
import * as app from './app.js';
${body}`;

test.each([['run'], ['audit'], ['evidence'], ['merge', 'nowhere']])(
  'a refused %s leaves no earlier report',
  async (...args) => {
    const stale = ['report.json', 'mutation.json', 'summary.md', 'report.html'].map((name) => `.waylay/out/${name}`);
    const project = makeProject({ 'app.js': 'export const sum = (a, b) => a + b;\n' });
    writeFiles(project, Object.fromEntries(stale.map((path) => [path, 'Score 100%'])));
    expect((await waylay(project, args[0] === 'merge' ? args : [...args, '--base', 'absent'])).status).toBe(2);
    expect(stale.filter((path) => existsSync(join(project, path)))).toEqual([]);
  },
);

test.each(['run', 'audit'])('SIGTERM ends %s while it is planning', async (command) => {
  const lines = Array.from({ length: 3000 }, (_, n) => `export const f${n} = (a, b) => (a > ${n} ? a + b : a * ${n});`);
  const app = Array.from({ length: 30 }, (_, n) => [`src/part-${n}.js`, lines.join('\n')]);
  const project = makeProject({ ...Object.fromEntries(app), 'app.js': '', 'app.test.js': suite('') }, manifest);
  const running = startWaylay(project, [command, '--all']);
  await running.printed(/Planning/);
  running.child.kill('SIGTERM');
  expect((await running.finished).status).toBe(130);
  expect(readReport(project)).toMatchObject({ outcome: { kind: 'interrupted' }, files: [] });
});

test('an audit in which no trial can be judged cannot be trusted, like such a run', async () => {
  const folder = scratchFolder('outside');
  const journey = `test('adds, and passes only once', () => {
  fs.writeFileSync(${JSON.stringify(join(folder, 'used'))}, '', { flag: 'wx' });
  assert.equal(app.sum(2, 3), 5);
});`;
  const project = makeProject(
    { 'app.js': 'export const sum = (a, b) => a + b;\n', 'app.test.js': suite(journey) },
    manifest,
  );
  const { status, output } = await waylay(project, ['audit', '--workers', '1']);
  expect([status, readdirSync(folder)], output).toEqual([3, ['used']]);
  expect(readReport(project).outcome).toMatchObject({ kind: 'untrusted', cause: expect.stringContaining('No trial') });
});

test("an audit's matrix has no cell for a journey that a trial held, and that never runs the line", async () => {
  const app = 'export const sum = (a, b) => a + b;\n';
  const journeys = "test('adds', () => assert.ok(app.sum(3, 2)));\ntest('is idle', () => assert.ok(app));";
  const project = makeProject({ 'app.js': app, 'app.test.js': suite(journeys) }, manifest);
  await waylay(project, ['audit', '--workers', '1', '--sample', '1']);
  const [survivor] = readReport(project).files[0].mutants;
  expect(new Set(survivor.trials.map(({ journey }) => journey)).size).toBe(2);
  const rows = JSON.parse(readOutput(project, 'audit.json')).journeys.map(({ row }) => row);
  expect(rows).toEqual([signs.passed, signs.unreached]);
});
