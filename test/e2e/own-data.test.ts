// Every way to reach a store leads to the slot's own copy, which each fresh twin finds as the user's store was.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { makeProject, repository, scratchFolder, sum, waylay } from '../support/index.js';
import { expectOwnData } from '../support/own-data.js';
import { password, startPostgres } from '../support/postgres.js';
import { startRedis } from '../support/redis.js';

let postgres: Awaited<ReturnType<typeof startPostgres>>;
let redis: Awaited<ReturnType<typeof startRedis>>;

beforeAll(async () => {
  [postgres, redis] = await Promise.all([startPostgres(), startRedis(password)]);
  await postgres.query('postgres', `CREATE ROLE app LOGIN CREATEDB PASSWORD '${password}'`);
  for (const name of ['shop', 'shop_test']) await postgres.query('postgres', `CREATE DATABASE ${name} OWNER app`);
  await postgres.query('postgres', 'ALTER DATABASE shop SET search_path TO sales, public');
  const table =
    "CREATE SCHEMA sales; CREATE TABLE sales.seen (name text PRIMARY KEY); INSERT INTO seen VALUES ('user')";
  await postgres.query('shop', `SET ROLE app; ${table}`);
});
afterAll(() => Promise.all([postgres.stop(), redis.stop()]));

test('PostgreSQL', async () => {
  const { port, folder } = postgres;
  const url = postgres.url('shop', 'app');
  const parts = JSON.stringify({ host: 'localhost', port, user: 'app', password, database: 'shop' });
  const add = (name: string) => `INSERT INTO seen VALUES ('${name}')`;
  const psql = (name: string, address: string) => `sh(\`PGPASSWORD=${password} psql ${address} -c "${add(name)}"\`)`;
  const devServer = await postgres.connect('shop');
  const before = postgres.dump();
  const journeys = {
    'a URL in a file': `await ask(process.env.DATABASE_URL, "${add('url')}")`,
    'parts in code': `await ask(${parts}, "${add('parts')}")`,
    'a socket': `await ask({ ...${parts}, host: '${folder}' }, "${add('socket')}")`,
    'Drizzle on postgres.js': `const client = postgres('${url}');
      await drizzle(client).insert(pgTable('seen', { name: text() })).values({ name: 'drizzle' }).finally(() => client.end())`,
    'psql with flags': psql('flags', `-Xh 127.0.0.1 -p${port} -U app shop`),
    'psql with keywords': psql('keywords', `'host=${folder} port=${port} user=app dbname=shop'`),
    'a program that only has the variable': `sh(\`. ./.env; \${realPsql} $DATABASE_URL -c "${add('native')}"\`)`,
    'all meet in one copy, after the build and the seed': `const rows = await ask(${parts}, 'SELECT name FROM seen');
      assert.equal(rows.map(({ name }) => name).join(' '), 'user build seed url parts socket drizzle flags keywords native')`,
    'a large row': `const text = 'é'.repeat(2e6);
      assert.deepEqual(await ask(${parts}, { text: 'SELECT $1::text AS text', values: [text] }), [{ text }])`,
    'a wrong password': `await assert.rejects(ask({ ...${parts}, password: 'wrong' }, ''), { code: '28P01' })`,
    'a database is dropped and made': `const maintenance = '${postgres.url('postgres', 'app')}';
      await ask(maintenance, "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = 'shop_test'");
      await ask(maintenance, 'DROP DATABASE "shop_test"');
      await assert.rejects(ask({ ...${parts}, database: 'shop_test' }, ''), { code: '3D000' });
      await ask(maintenance, 'CREATE DATABASE scratch_test');
      assert.match((await ask({ ...${parts}, database: 'scratch_test' }, 'SELECT current_database() AS name'))[0].name, /_test$/)`,
  };
  const imports = `import pg from 'pg';
import postgres from 'postgres';
import { pgTable, text } from 'drizzle-orm/pg-core';
import { drizzle } from 'drizzle-orm/postgres-js';
process.loadEnvFile();
const realPsql = '${execFileSync('sh', ['-c', 'command -v psql'], { encoding: 'utf8' }).trim()}';
async function ask(address, sql) {
  const client = new pg.Client(address);
  await client.connect();
  return (await client.query(sql).finally(() => client.end())).rows;
}`;
  const files = {
    '.env': `DATABASE_URL=${url}\n`,
    'seed.sql': add('seed'),
    'waylay.config.json': JSON.stringify({ build: `psql ${url} -c "${add('build')}"` }),
  };
  await expectOwnData(journeys, imports, files, `psql ${url} -v ON_ERROR_STOP=1 -f seed.sql && `);
  expect(postgres.dump()).toBe(before);
  await devServer.end();
});

test('Redis, and a bundled driver that is known only by what it sends', async () => {
  await redis.ask('set', 'visits', '7', 'ex', '5000');
  await redis.ask('-n', '3', 'rpush', 'jobs', 'a', 'b');
  const { port } = new URL(redis.url);
  const stdin = { contents: "module.exports = require('pg')", resolveDir: repository };
  const [bundle] = buildSync({
    stdin,
    bundle: true,
    write: false,
    platform: 'node',
    external: ['pg-native'],
  }).outputFiles;
  const before = postgres.dump();
  const journeys = {
    bundled: `const client = new bundled.Client('${postgres.url('shop', 'app')}').on('error', () => {});
      await client.connect();
      await client.query("INSERT INTO seen VALUES ('bundled')").finally(() => client.end())`,
    'a URL in code': `const redis = new Redis('${redis.url}');
      const answers = await Promise.all([redis.incr('visits'), redis.ttl('visits')]).finally(() => redis.disconnect());
      assert.deepEqual([answers[0], answers[1] > 4000], [8, true])`,
    'redis-cli': `assert.equal(sh('${`REDISCLI_AUTH=${password} redis-cli -p ${port}`} -n 3 lpop jobs'), 'a')`,
    'no password': `assert.match(sh('redis-cli -p ${port} get visits'), /NOAUTH/)`,
    'everything is flushed': `assert.equal(sh('REDISCLI_AUTH=${password} redis-cli -p ${port} flushall'), 'OK')`,
  };
  const imports = "import { Redis } from 'ioredis';\nimport bundled from './bundle.cjs';";
  await expectOwnData(journeys, imports, { 'bundle.cjs': bundle.text });
  expect([await redis.ask('get', 'visits'), await redis.ask('-n', '3', 'llen', 'jobs')]).toEqual([['7'], ['2']]);
  expect(postgres.dump()).toBe(before);
});

/** Adds one to a count in Redis, with no driver, and prints the answer. */
const pythonThatCounts = (port: string) => `import os, socket
server = socket.create_connection((os.environ.get('REDIS_HOST', 'localhost'), ${port}))
server.sendall(b'*2\\r\\n$4\\r\\nAUTH\\r\\n$${password.length}\\r\\n${password}\\r\\n*2\\r\\n$4\\r\\nINCR\\r\\n$5\\r\\ncount\\r\\n')
answers = server.makefile()
answers.readline()
print(answers.readline(), flush=True)
`;

test('programs other than Node, with an address in parts or in code', async () => {
  const { port, folder } = postgres;
  const redisPort = new URL(redis.url).port;
  const realPsql = execFileSync('sh', ['-c', 'command -v psql'], { encoding: 'utf8' }).trim();
  const psql = (name: string, address = '') =>
    `PGPASSWORD=${password} ${realPsql} -U app ${address} -c "INSERT INTO seen VALUES ('${name}')" shop`;
  const run = (command: string) => `sh(${JSON.stringify(command)})`;
  const before = postgres.dump();
  const journeys = {
    'parts in a file': run(`. ./.env; ${psql('file', '-h $DB_HOST -p $DB_PORT')}`),
    'parts in a command': run(`PGHOST=localhost PGPORT=${port} ${psql('command')}`),
    'the folder of a socket': `execSync(${JSON.stringify(psql('socket'))}, { env: { PGHOST: '${folder}', PGPORT: '${port}' } })`,
    'a shell file': run('sh seed.sh'),
    'Node reads the same parts': `const client = new pg.Client({ host: process.env.DB_HOST, port: process.env.DB_PORT, user: 'app', password: '${password}', database: 'shop' });
      await client.connect();
      const { rows } = await client.query('SELECT name FROM seen').finally(() => client.end());
      assert.equal(rows.map(({ name }) => name).join(' '), 'user script file command socket shell')`,
    'Python with parts': "assert.equal(sh('python3 parts.py'), ':1')",
    'Python with the port in its code': "assert.equal(sh('python3 fixed.py'), ':2')",
  };
  const files = {
    '.env': `DB_HOST=localhost\nDB_PORT="${port}"\nREDIS_HOST=127.0.0.1\nREDIS_PORT=${redisPort}\n`,
    'seed.sh': psql('shell', `-h localhost -p ${port}`),
    'parts.py': pythonThatCounts("int(os.environ['REDIS_PORT'])"),
    'fixed.py': `PORT = ${redisPort}\n${pythonThatCounts('PORT')}`,
  };
  const seed = `${psql('script', `--host localhost --port ${port}`)} && `;
  await expectOwnData(journeys, "import pg from 'pg';\nprocess.loadEnvFile();", files, seed);
  expect([postgres.dump(), await redis.ask('get', 'count')]).toEqual([before, []]);
});

test.runIf(process.platform === 'linux')(
  'a server whose address cannot be changed is refused before any journey',
  async () => {
    const port = Number(new URL(redis.url).port);
    const server = `import http.server, socket, sys
store = socket.create_connection(('localhost', ${port - 1} + 1))
http.server.HTTPServer(('127.0.0.1', int(sys.argv[1])), http.server.SimpleHTTPRequestHandler).serve_forever()`;
    const journey = join(scratchFolder('journey'), 'ran');
    const config = { command: `touch ${journey}`, start: 'python3 server {port}', url: 'http://127.0.0.1:{port}' };
    const files = { server, '.env': `REDIS_URL=${redis.url}`, 'waylay.config.json': JSON.stringify(config) };
    const { status, output } = await waylay(makeProject({ 'app.js': sum('total') }, files), ['run', '--base', 'main']);
    expect({ status, output }).toEqual({ status: 2, output: expect.stringMatching(/python.* has connected to it/) });
    expect(existsSync(journey)).toBe(false);
  },
);

test('SQLite outside the repository', async () => {
  const folder = scratchFolder('sqlite');
  const [file, other] = [join(folder, 'shop.db'), join(folder, 'cache.sqlite')];
  for (const one of [file, other])
    execFileSync('sqlite3', [one, "CREATE TABLE seen (name PRIMARY KEY); INSERT INTO seen VALUES ('user')"]);
  const contents = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);
  const before = contents();
  const journeys = {
    'a path in code': `new Database('${file}').exec("INSERT INTO seen VALUES ('code')")`,
    'a variable': `new Database(process.env.DATABASE_URL).exec("INSERT INTO seen VALUES ('variable')")`,
    'the client': `assert.equal(sh('sqlite3 ${file} "SELECT group_concat(name) FROM seen NOT INDEXED"'), 'user,seed,code,variable')`,
    'a file is deleted and made again': `fs.rmSync('${other}'); new Database('${other}').exec('CREATE TABLE seen (name)')`,
  };
  const imports = "import fs from 'node:fs';\nimport Database from 'libsql';\nprocess.loadEnvFile();";
  const files = { '.env': `DATABASE_URL="file:${file}"\n`, 'seed.sql': "INSERT INTO seen VALUES ('seed');" };
  await expectOwnData(journeys, imports, files, `sqlite3 ${file} < seed.sql && `);
  expect(contents()).toEqual(before);
});
