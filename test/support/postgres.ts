// A real PostgreSQL server of the test's own, which asks for a password at its port and for none at its socket.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { postgresFolder } from '../../bench/setup/postgres.mjs';
import { freePort } from './redis.js';
import { scratchFolder } from './scratch.js';

export const password = 'made-up-word';
const nobody = 65_534;

export async function startPostgres() {
  const [port, folder] = [await freePort(), scratchFolder('pg')];
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: nobody, gid: nobody } : {};
  if (user.uid) chownSync(folder, nobody, nobody);
  const program = (name: string) => join(postgresFolder() as string, name);
  const options = { ...user, cwd: folder, env: { LC_ALL: 'C' } };
  writeFileSync(join(folder, 'password'), password);
  const access = ['--username=admin', '--pwfile=password', '--auth-host=scram-sha-256', '--auth-local=trust'];
  execFileSync(program('initdb'), ['-D', 'data', '--no-sync', '--encoding=UTF8', ...access], options);
  const settings = ['-D', 'data', '-F', '-h', '127.0.0.1', '-p', String(port), '-k', folder];
  const server = spawn(program('postgres'), settings, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  await new Promise((resolve, reject) => {
    server.stderr.on('data', (text) => /ready to accept/.test(text) && resolve(text));
    server.once('exit', () => reject(new Error('PostgreSQL did not start.')));
  });

  const url = (database: string, role = 'admin') => `postgres://${role}:${password}@127.0.0.1:${port}/${database}`;
  async function connect(database: string) {
    const client = new pg.Client(url(database)).on('error', () => {});
    await client.connect();
    return client;
  }
  async function query(database: string, sql: string) {
    const client = await connect(database);
    return (await client.query(sql).finally(() => client.end())).rows;
  }
  return {
    port,
    folder,
    url,
    connect,
    query,
    databases: async () =>
      (await query('postgres', 'SELECT datname FROM pg_database')).map(({ datname }) => datname).sort(),
    /** Every database and role. A dump has a random key in it, which is left out. */
    dump: () =>
      execFileSync(program('pg_dumpall'), ['-h', folder, '-p', String(port), '-U', 'admin'], {
        encoding: 'utf8',
      }).replace(/^\\(?:un)?restrict .*/gm, ''),
    async stop() {
      server.kill('SIGINT');
      await once(server, 'exit');
    },
  };
}
