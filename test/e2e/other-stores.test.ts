// MySQL and MongoDB are too slow to install and start in CI. Put their programs on the PATH, and set OTHER_STORES=1.
import { execFileSync } from 'node:child_process';
import { userInfo } from 'node:os';
import { Long, MongoClient } from 'mongodb';
import { expect, onTestFinished, test } from 'vitest';
import { findOnPath } from '../../bench/setup/system.mjs';
import { scratchFolder, start } from '../support/index.js';
import { expectOwnData } from '../support/own-data.js';
import { freePort } from '../support/redis.js';

const otherTest = test.runIf(process.env.OTHER_STORES);
const password = 'made-up-word';

async function serve(folder: string, program: string, args: string[], ready: RegExp) {
  const server = start(folder, program, args);
  onTestFinished(async () => void (server.child.kill('SIGKILL') && (await server.finished)));
  await server.printed(ready);
}

otherTest('MySQL or MariaDB', async () => {
  const [folder, port] = [scratchFolder('mysql'), await freePort()];
  const own = ['--no-defaults', `--user=${userInfo().username}`, `--datadir=${folder}/data`];
  const isMaria = findOnPath('mariadbd') !== undefined;
  if (isMaria)
    execFileSync('mariadb-install-db', [...own, '--auth-root-authentication-method=normal', '--skip-test-db']);
  else execFileSync('mysqld', [...own, '--initialize-insecure'], { stdio: 'pipe' });
  const listen = [`--port=${port}`, '--bind-address=127.0.0.1', `--socket=${folder}/socket`, '--loose-mysqlx=OFF'];
  await serve(folder, isMaria ? 'mariadbd' : 'mysqld', [...own, ...listen], /ready for connections/);
  const ask = (sql: string) =>
    execFileSync('mysql', ['-S', `${folder}/socket`, '-uroot', '-Ne', sql], { encoding: 'utf8' });
  ask(`CREATE DATABASE shop; CREATE USER app IDENTIFIED BY '${password}'; GRANT ALL ON shop.* TO app;
    CREATE TABLE shop.seen (name varchar(20) PRIMARY KEY); INSERT INTO shop.seen VALUES ('user')`);
  // mysql2 logs in without TLS only where the user has logged in before.
  execFileSync('mysql', ['-S', `${folder}/socket`, '-uapp', `-p${password}`, '-e', 'DO 1'], { stdio: 'pipe' });
  const parts = JSON.stringify({ host: '127.0.0.1', port, user: 'app', password, database: 'shop' });
  const journeys = {
    'parts in code': `const connection = await mysql.createConnection(${parts});
      await connection.query("INSERT INTO shop.seen VALUES ('parts')").finally(() => connection.end())`,
    'Drizzle, with parts in a file': `const { DB_HOST: host, DB_PORT: port, DB_USER: user, DB_PASSWORD: password } = process.env;
      const connection = await mysql.createConnection({ host, port, user, password, database: 'shop' });
      await drizzle(connection).insert(mysqlTable('seen', { name: text() })).values({ name: 'drizzle' }).finally(() => connection.end())`,
    'a program that only has the parts': `sh(\`. ./.env; ${findOnPath('mysql')} -h $DB_HOST -P $DB_PORT -u app -p${password} -e "INSERT INTO seen VALUES ('native')" shop\`)`,
    'the client': `assert.equal(sh('mysql -h 127.0.0.1 -P ${port} -u app -p${password} -Ne "SELECT count(*) FROM seen; DROP DATABASE shop" shop'), '4')`,
  };
  const imports = `import mysql from 'mysql2/promise';
import { mysqlTable, text } from 'drizzle-orm/mysql-core';
import { drizzle } from 'drizzle-orm/mysql2';
process.loadEnvFile();`;
  const variables = `DB_HOST=localhost\nDB_PORT=${port}\nDB_USER=app\nDB_PASSWORD=${password}\n`;
  const rows = await expectOwnData(journeys, imports, { '.env': variables });
  const named = (change: string, names: string[]) => names.map((name) => `${change} seen {"name":"${name}"}`);
  expect(rows).toEqual([
    ...named('added', ['parts', 'drizzle', 'native']),
    ...named('removed', ['drizzle', 'native', 'parts', 'user']),
  ]);
  expect(ask('SELECT name FROM shop.seen')).toBe('user\n');
});

otherTest('MongoDB', async () => {
  const [folder, port] = [scratchFolder('mongodb'), await freePort()];
  const flags = ['--dbpath', folder, '--port', `${port}`, '--bind_ip', '127.0.0.1', '--nounixsocket', '--auth'];
  await serve(folder, 'mongod', flags, /Waiting for connections/);
  const first = new MongoClient(`mongodb://127.0.0.1:${port}`);
  await first.db('admin').command({ createUser: 'app', pwd: password, roles: ['readWriteAnyDatabase'] });
  await first.close();
  const url = `mongodb://app:${password}@127.0.0.1:${port}`;
  const user = new MongoClient(url);
  onTestFinished(() => user.close());
  const seen = user.db('shop').collection('seen');
  await seen.createIndex({ name: 1 }, { unique: true });
  await seen.insertOne({ name: 'user', visits: Long.fromNumber(3) });
  const journeys = {
    'a URL in code': `const client = new MongoClient('${url}');
      const seen = client.db('shop').collection('seen');
      try {
        await seen.insertOne({ name: 'code' });
        await assert.rejects(seen.insertOne({ name: 'user' }), { code: 11000 });
        assert.deepEqual([await seen.countDocuments(), await seen.countDocuments({ visits: { $type: 'long' } })], [2, 1]);
      } finally { await client.close(); }`,
  };
  const rows = await expectOwnData(journeys, "import { MongoClient } from 'mongodb';");
  expect(rows).toEqual([expect.stringMatching(/^added seen \{"_id":"[\da-f]{24}","name":"code"\}$/)]);
  expect(await seen.distinct('name')).toEqual(['user']);
});
