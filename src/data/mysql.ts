// MySQL and MariaDB. Any statement may name any database, so each slot has a server of its own, filled from a dump.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { createReadStream, existsSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { promisify } from 'node:util';
import type { ServerAddress } from '../probe/store-routes.cjs';
import { tablesInDump } from './mysql-rows.js';
import { type CopiedServer, servingCopies, startServer } from './private-server.js';
import { findProgram } from './stand-ins.js';
import { CannotCopy, type DataState, type ServerStore, type StoreContext } from './store.js';
import { digest } from './stores.js';
import { maxRowsRead } from './table.js';

const maxBytes = 128 * 1024 ** 2;
const notSystem = "NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema')";
const settings = ['sql_mode', 'character_set_server', 'collation_server', 'lower_case_table_names'];

export function open(slot: StoreContext): ServerStore {
  return servingCopies(slot, 'MySQL', async (address, what) => {
    const needed = (...names: string[]): string => {
      const program = findProgram(...names);
      if (!program) throw new CannotCopy(what, `${names[0]} is not installed`, 'Install its server and its clients');
      return program;
    };
    const clientAt = ({ host, port }: Pick<ServerAddress, 'host' | 'port'>, user: string, MYSQL_PWD = ''): Client => {
      const flags = port ? ['--protocol=tcp', `--host=${host}`, `--port=${port}`] : [`--socket=${host}`];
      return async (names, args, input) => {
        const all = ['--no-defaults', ...flags, `--user=${user}`, '--default-character-set=utf8mb4', ...args];
        const running = promisify(execFile)(needed(...names), all, { env: { ...slot.env, MYSQL_PWD } });
        if (input && running.child.stdin) input.pipe(running.child.stdin.on('error', () => {}));
        return (await running.catch((error) => Promise.reject(new Error(error.stderr || error.message)))).stdout;
      };
    };
    const [login] = slot.loginsFor(address).toReversed();
    if (!login)
      throw new CannotCopy(what, 'its password was not seen', 'Put the address in a variable, as a mysql:// URL');
    const source = clientAt(address, login.user, login.password);
    const size = `(SELECT sum(data_length) FROM information_schema.tables WHERE table_schema ${notSystem})`;
    const facts = `SELECT @@datadir, @@hostname, @@version, ${size}, ${settings.map((name) => `@@global.${name}`)}`;
    const [[folder = '', machine, version = '', bytes, ...values] = []] = await ask(source, facts);
    if (slot.isTwins(folder)) return undefined;
    if (Number(bytes) > maxBytes) throw new CannotCopy(what, 'it holds more than 128 MB');
    const id = digest(`${machine} ${folder} ${version}`);

    async function make(): Promise<CopiedServer> {
      const isMaria = /mariadb/i.test(version);
      const program = isMaria ? needed('mariadbd') : needed('mysqld');
      const fileOf = (state: DataState): string => join(slot.dir, `mysql-${id}-${state}.sql`);
      const original = join(slot.sharedDir, `mysql-${id}.sql`);
      await slot.once(original, () => dump(source, original, isMaria));

      const [data, socket] = [join(slot.dir, `mysql-${id}`), join(slot.dir, `mysql-${id}.sock`)];
      const own = ['--no-defaults', `--user=${userInfo().username}`, `--datadir=${data}`];
      const same = settings.map((name, index) => `--${name}=${values[index] ?? ''}`);
      const [installer, ...install] = isMaria
        ? [needed('mariadb-install-db'), '--skip-test-db']
        : [program, '--initialize-insecure', ...same];
      await promisify(execFile)(installer as string, [...own, ...install], { env: slot.env });
      // Any user of the machine can reach the proxy, so no account is left without a password.
      const [secret, firstSteps] = [randomUUID(), `${data}.sql`];
      writeFileSync(firstSteps, `${account('waylay', secret)}\nALTER USER root@localhost IDENTIFIED BY '${secret}';\n`);
      const open = [`--socket=${socket}`, '--skip-networking', `--init-file=${firstSteps}`, '--loose-mysqlx=OFF'];
      const light = ['--skip-log-bin', '--innodb-flush-log-at-trx-commit=0', '--innodb-doublewrite=0'];
      const server = await startServer([program, ...own, ...same, ...open, ...light], socket, slot.env);
      const copy = clientAt(server.address, 'waylay', secret);
      const users = new Map<string, Promise<unknown>>();
      return {
        address: server.address,
        async admit() {
          for (const { user, password } of slot.loginsFor(address).toReversed()) {
            // After one login, the server takes the password without TLS or a key, as the user's own server does by now.
            const logIn = (): Promise<unknown> => ask(clientAt(server.address, user, password), 'SELECT 1');
            if (!users.has(user)) users.set(user, ask(copy, account(user, password)).then(logIn));
          }
          await Promise.all(users.values());
        },
        async restore(state) {
          const drops = (await databasesOf(copy)).map((name) => `DROP DATABASE \`${name.replaceAll('`', '``')}\`;`);
          await ask(copy, `SET foreign_key_checks = 0; ${drops.join('')}`);
          const file = [fileOf(state), fileOf('start')].find(existsSync) ?? original;
          await copy(['mysql', 'mariadb'], [], createReadStream(file));
          return true;
        },
        keep: (state) => dump(copy, fileOf(state), isMaria),
        async tables() {
          const databases = await databasesOf(copy);
          const flags = ['--xml', '--no-create-info', '--skip-triggers', '--skip-lock-tables', '--hex-blob'];
          const rows = [...flags, `--where=true LIMIT ${maxRowsRead + 1}`, '--databases', '--', ...databases];
          return databases.length > 0 ? tablesInDump(await copy(['mysqldump', 'mariadb-dump'], rows)) : [];
        },
        close: server.stop,
      };
    }
    return { id, make };
  });
}

/** Runs the first of these programs that is installed, with a file as its input. */
type Client = (names: string[], args: string[], input?: Readable) => Promise<string>;

async function ask(client: Client, sql: string): Promise<string[][]> {
  const text = await client(['mysql', 'mariadb'], ['--batch', '--raw', '--skip-column-names'], Readable.from(sql));
  return text.split('\n').flatMap((line) => (line ? [line.split('\t')] : []));
}

/** A view or a trigger names the account that made it, with either host. */
function account(user: string, password: string): string {
  const quoted = (text: string): string => `'${text.replaceAll('\\', '\\\\').replaceAll("'", "''")}'`;
  const statements = ['localhost', '%'].flatMap((host) => [
    `CREATE USER IF NOT EXISTS ${quoted(user)}@'${host}';`,
    `ALTER USER ${quoted(user)}@'${host}' IDENTIFIED BY ${quoted(password)};`,
    `GRANT ALL ON *.* TO ${quoted(user)}@'${host}' WITH GRANT OPTION;`,
  ]);
  return statements.join('\n');
}

async function databasesOf(client: Client): Promise<string[]> {
  return (
    await ask(client, `SELECT schema_name FROM information_schema.schemata WHERE schema_name ${notSystem}`)
  ).flat();
}

async function dump(client: Client, file: string, isMaria: boolean): Promise<void> {
  const databases = await databasesOf(client);
  if (databases.length === 0) return writeFileSync(file, '');
  const flags = ['--single-transaction', '--routines', '--no-tablespaces', '--hex-blob', `--result-file=${file}`];
  const [names, more] = isMaria ? [['mariadb-dump'], []] : [['mysqldump'], ['--set-gtid-purged=OFF']];
  await client(names, [...flags, ...more, '--databases', '--', ...databases]);
}
