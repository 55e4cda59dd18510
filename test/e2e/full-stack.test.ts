// A workspace with a PostgreSQL database and no config, run as a user would run it.
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  checkOut,
  expectedVerdicts,
  makeProject,
  readReport,
  reportedVerdicts,
  scratchFolder,
  startWaylay,
  sum,
  waylay,
  writeFiles,
} from '../support/index.js';
import { password, startPostgres } from '../support/postgres.js';

let postgres: Awaited<ReturnType<typeof startPostgres>>;
const copies = async () => (await postgres.databases()).filter((name) => name.startsWith('waylay_'));
const run = ['run', '--base', 'main'];

beforeAll(async () => {
  postgres = await startPostgres();
  await postgres.query('postgres', 'CREATE DATABASE club');
  await postgres.query('postgres', `CREATE ROLE guest LOGIN PASSWORD '${password}'`);
  await postgres.query(
    'club',
    "CREATE TABLE members (name text PRIMARY KEY, credit int); INSERT INTO members VALUES ('grace', 1)",
  );
});
afterAll(() => postgres.stop());

test('gives firm verdicts on several slots, and leaves the server as it was', async () => {
  const project = checkOut('full-stack');
  writeFiles(project, { '.env': `DATABASE_URL=${postgres.url('club')}\n` });
  const devServer = await postgres.connect('club');
  const before = postgres.dump();
  expect((await waylay(project, ['list', '--base', 'main'])).output).toMatch(/held back/i);

  const { status, output } = await waylay(project, [...run, '--workers', '2']);

  expect({ status, output }).toEqual({ status: 0, output: expect.stringContaining('Using 2 slots') });
  expect(reportedVerdicts(readReport(project))).toEqual(expectedVerdicts(project));
  expect(postgres.dump()).toBe(before);
  expect((await devServer.query('SELECT name FROM members')).rows).toEqual([{ name: 'grace' }]);
  await devServer.end();
});

function projectThat(code: string, url = postgres.url('club'), config = {}) {
  const suite = `import assert from 'node:assert';
import { test } from 'node:test';
import pg from 'pg';
import { total } from './app.js';
test('adds', async () => {
  const client = new pg.Client('${url}');
  await client.connect();
  try { ${code}; assert.equal(total(), 5); } finally { await client.end(); }
});`;
  const manifest = JSON.stringify({ type: 'module', scripts: { test: 'node --test' } });
  return makeProject(
    { 'app.js': sum('total') },
    { 'package.json': manifest, 'a.test.js': suite, 'waylay.config.json': JSON.stringify(config) },
  );
}

test.each([
  ['a user who may not create databases', '', 'guest', 'ALTER ROLE "guest" CREATEDB'],
  ['a client that insists on TLS', '', 'admin', 'insists on TLS', '?ssl=true'],
  ['a statement that changes the whole server', "await client.query('DROP ROLE guest')", 'admin', 'runs DROP ROLE'],
])('refuses %s before any trial, and says how to give a reset', async (_, code, role, said, query = '') => {
  const before = postgres.dump();
  const { status, output } = await waylay(projectThat(code, postgres.url('club', role) + query), run);
  expect({ status, output }).toEqual({ status: 2, output: expect.stringContaining(said) });
  expect(output).toContain('"reset" in waylay.config');
  expect(postgres.dump()).toBe(before);
});

test('with a reset, the twin uses the database itself', async () => {
  await postgres.query('postgres', 'CREATE DATABASE own');
  const reset = `psql ${postgres.url('own')} -c 'DROP TABLE IF EXISTS visits'`;
  const project = projectThat("await client.query('CREATE TABLE visits ()')", postgres.url('own'), { reset });
  expect((await waylay(project, run)).status).toBe(0);
  expect(reportedVerdicts(readReport(project))).toEqual({ 'app.js:1': 'killed' });
  expect(await postgres.query('own', 'SELECT * FROM visits')).toEqual([]);
});

test('a suite that cannot pass twice, for want of a good reset, is refused before any trial', async () => {
  await postgres.query('postgres', 'CREATE DATABASE once');
  const project = projectThat("await client.query('CREATE TABLE visits ()')", postgres.url('once'), { reset: 'true' });
  const { status, output } = await waylay(project, run);
  expect({ status, output }).toEqual({
    status: 3,
    output: expect.stringContaining('cannot pass twice in a row: "adds"'),
  });
});

test('a line that protects rows stays held back where the twin also writes outside itself', async () => {
  const outside = JSON.stringify(join(scratchFolder('outside'), 'file'));
  const project = projectThat(`(await import('node:fs')).writeFileSync(${outside}, '')`);
  const remove = `export function remove(db, user) {
  let owner = 'nobody';
  if (user) owner = user;
  return db.query('DELETE FROM notes WHERE owner = $1', [owner]);
}\n`;
  writeFiles(project, { 'app.js': sum('total') + remove });
  expect((await waylay(project, run)).status).toBe(0);
  expect(readReport(project).files[0].lines).toContainEqual({ line: 4, kind: 'held-back', protects: 'rows' });
});

test.each(['SIGINT', 'SIGKILL'] as const)('removes its copies after %s', async (signal) => {
  const { child } = startWaylay(projectThat("await client.query('SELECT pg_sleep(600)')"), run);
  await expect.poll(copies, { timeout: 120_000, interval: 200 }).toHaveLength(2);
  child.kill(signal);
  await once(child, 'exit');
  // A watchdog does it for a run that was killed.
  while (signal === 'SIGKILL' && (await copies()).length > 0) await pause(100);
  expect(await copies()).toEqual([]);
});

test('removes the copies that a dead run has left, and not those of a live one', async () => {
  const [dead, live] = ['waylay_0123456789_0_club', 'waylay_abcdefabcd_0_club'];
  for (const name of [dead, live]) await postgres.query('postgres', `CREATE DATABASE ${name}`);
  const otherRun = await postgres.connect('postgres');
  await otherRun.query("SET application_name = 'waylay_abcdefabcd'");
  expect((await waylay(projectThat(''), run)).status).toBe(0);
  expect(await copies()).toEqual([live]);
  await otherRun.end();
});
