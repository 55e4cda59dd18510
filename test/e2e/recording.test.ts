// What an attempt records of journeys that have no browser.
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { onBench } from '../runners/bench.js';
import { linkPackages, makeProject, repository } from '../support/index.js';
import { password, startPostgres } from '../support/postgres.js';
import { startRedis } from '../support/redis.js';

const app = `import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import Database from 'libsql';
const db = new Database('shop.db');
db.exec('PRAGMA journal_mode = WAL; CREATE TABLE IF NOT EXISTS orders (id INTEGER PRIMARY KEY, total INTEGER)');
export const server = createServer(({ url }, response) => {
  if (url === '/old') return response.writeHead(302, { location: '/orders', 'set-cookie': 'sid=abc; HttpOnly' }).end();
  if (url === '/events') return response.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: 1\\n\\n');
  db.exec('INSERT INTO orders (total) VALUES (900)');
  response.writeHead(201, { 'content-encoding': 'gzip' }).end(gzipSync('{"key":"' + process.env.PAY_KEY + '"}'));
});
`;

const journeys = `import { execFile, spawnSync } from 'node:child_process';
import { after, before, test } from 'node:test';
import { promisify } from 'node:util';
import { server } from './app.js';
const get = (path) => fetch('http://127.0.0.1:' + server.address().port + path);
before(() => new Promise((resolve) => server.listen(0, resolve)));
after(() => server.close().closeAllConnections());
test('orders', async () => {
  await (await get('/old')).text();
  await get('/events');
});
test('commands', async () => {
  await promisify(execFile)(process.execPath, ['-p', 'process.cwd()']);
  spawnSync('sh', ['-c', 'echo no >&2; exit 3']);
});
`;

test('responses, output and rows are recorded under the line that caused them, with no secret', async () => {
  const project = makeProject({
    'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node --test a.test.js' } }),
    'waylay.config.json': JSON.stringify({ env: { PAY_KEY: 'made-up-4711-value' } }),
    'app.js': app,
    'a.test.js': journeys,
  });
  linkPackages(join(repository, 'test/support/store-drivers'), project);
  await onBench(project, [], async (bench) => {
    expect(bench.map.recordings).toBeUndefined();
    const { recordings = new Map() } = await bench.attempt({ record: 'patient' });
    const [orders, commands] = recordings.values();
    expect(orders).toMatchObject({ passed: true, hasRows: true });
    expect(orders.steps).toMatchObject([
      {
        place: { file: 'a.test.js', line: 9 },
        exchanges: [
          {
            address: '/old',
            response: { status: 302, redirect: '/orders', headers: [['set-cookie', 'sid=…; HttpOnly']] },
          },
          { method: 'GET', address: '/orders', response: { status: 201, body: '{"key":"[secret]"}' } },
        ],
        rows: [{ table: 'orders', change: 'added', row: '{"id":1,"total":900}' }],
      },
      { place: { line: 10 }, exchanges: [{ address: '/events', response: { status: 200, body: '' } }], rows: [] },
    ]);
    expect(commands.steps).toMatchObject([
      { place: { line: 13 }, outputs: [{ command: 'node -p process.cwd()', stdout: '.\n', exit: 0 }] },
      { place: { line: 14 }, outputs: [{ stdout: '', stderr: 'no\n', exit: 3 }] },
    ]);
  });
});

test("rows are read from the slot's own PostgreSQL and Redis", async () => {
  const [postgres, redis] = await Promise.all([startPostgres(), startRedis(password)]);
  onTestFinished(async () => void (await Promise.all([postgres.stop(), redis.stop()])));
  await postgres.query('postgres', 'CREATE DATABASE shop');
  await postgres.query(
    'shop',
    `CREATE TABLE "Orders" (id int, total int); INSERT INTO "Orders" VALUES (1, 900), (2, 5)`,
  );
  const project = makeProject({
    'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node --test a.test.js' } }),
    'a.test.js': `import { test } from 'node:test';
import { Redis } from 'ioredis';
import pg from 'pg';
test('refunds', async () => {
  const [client, cache] = [new pg.Client('${postgres.url('shop')}'), new Redis('${redis.url}')];
  await client.connect();
  await client.query('UPDATE "Orders" SET total = 0 WHERE id = 1').finally(() => client.end());
  await cache.hset('cart', 'tea', 2).finally(() => cache.disconnect());
});
`,
  });
  await onBench(project, [], async (bench) => {
    const [refunds] = ((await bench.attempt({ record: 'passive' })).recordings ?? new Map()).values();
    expect(refunds.steps.flatMap(({ rows }) => rows)).toEqual([
      { table: '"Orders"', change: 'updated', row: '{"id":1,"total":0}' },
      { table: 'Redis 0', change: 'added', row: '{"key":"cart","value":{"tea":"2"},"expires":false}' },
    ]);
  });
});
