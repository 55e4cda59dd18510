// waylay's own session on a PostgreSQL server. It creates and drops only databases whose names start with `waylay_`.
import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import { promisify } from 'node:util';
import pg from 'pg';
import type { ServerAddress } from '../../probe/store-routes.cjs';
import { connectClient, hostAndPort } from './wire.js';

export interface Login {
  readonly address: ServerAddress;
  readonly user: string;
  readonly password: string;
}

export const copyPrefix = /^waylay_[0-9a-f]{10}(?=_)/;

export interface Database {
  readonly bytes: number;
  readonly otherSessions: number;
  readonly mayClone: boolean;
  /** What `CREATE DATABASE` needs, to give an empty one the same encoding and locale. */
  readonly locale: string;
}

const describe = `
  SELECT pg_database_size(oid)::float AS bytes,
    (SELECT count(*)::int FROM pg_stat_activity WHERE datid = d.oid AND pid <> pg_backend_pid()) AS "otherSessions",
    datistemplate OR pg_has_role(datdba, 'USAGE') AS "mayClone",
    format('ENCODING %L LC_COLLATE %L LC_CTYPE %L', pg_encoding_to_char(encoding), datcollate, datctype) ||
      CASE j ->> 'datlocprovider'
        WHEN 'i' THEN format(' LOCALE_PROVIDER icu ICU_LOCALE %L', coalesce(j ->> 'datlocale', j ->> 'daticulocale'))
        WHEN 'b' THEN format(' LOCALE_PROVIDER builtin BUILTIN_LOCALE %L', j ->> 'datlocale')
        WHEN 'c' THEN ' LOCALE_PROVIDER libc' ELSE '' END AS locale
  FROM pg_database d, to_jsonb(d) j WHERE datname = $1`;

/** A new database has neither the owner, the rights nor the settings of its template. These statements give it them. */
const properties = `
  WITH d AS (SELECT oid, datdba, datacl FROM pg_database WHERE datname = $1)
  SELECT 1 AS step, format('ALTER DATABASE %I OWNER TO %s', $2::text, datdba::regrole) AS sql
    FROM d WHERE current_setting('is_superuser')::bool
  UNION ALL SELECT 2, format('REVOKE ALL ON DATABASE %I FROM PUBLIC', $2) FROM d WHERE datacl IS NOT NULL
  UNION ALL SELECT 3, format('GRANT %s ON DATABASE %I TO %s', privilege_type, $2,
    CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END) FROM d, aclexplode(datacl)
  UNION ALL SELECT 4, format('ALTER %s DATABASE %I SET %s TO %s',
    CASE setrole WHEN 0 THEN '' ELSE format('ROLE %s IN', setrole::regrole) END, $2, option_name,
    CASE option_name WHEN 'search_path' THEN option_value ELSE quote_literal(option_value) END)
    FROM d JOIN pg_db_role_setting ON setdatabase = d.oid, pg_options_to_table(setconfig)
  ORDER BY 1`;

export class Admin {
  hasEnded = false;

  /** While it is open, its name shows other runs that this run's copies are in use. */
  static async open(address: ServerAddress, user: string, ask: () => Promise<string>, runId: string): Promise<Admin> {
    const login = { address, user, password: '' };
    const password = async (): Promise<string> => Object.assign(login, { password: await ask() }).password;
    const config = { user, password, application_name: `waylay_${runId}` };
    const client = await connectClient(address, { ...config, database: 'postgres' }).catch(() =>
      connectClient(address, { ...config, database: 'template1' }),
    );
    await client.query('SET statement_timeout = 0; SET lock_timeout = 0; SET default_transaction_read_only = off');
    const { rows } = await client.query(`
      SELECT extract(epoch FROM pg_postmaster_start_time())::text AS id, rolsuper, rolcreatedb,
        (SELECT setting FROM pg_settings WHERE name = 'data_directory') AS folder
      FROM pg_roles WHERE rolname = current_user`);
    const [{ id, folder, rolsuper, rolcreatedb }] = rows;
    return new Admin(client, login, {
      id,
      folder: folder ?? '',
      isSuperuser: rolsuper,
      mayCreate: rolsuper || rolcreatedb,
    });
  }

  #last: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly client: pg.Client,
    readonly login: Login,
    readonly server: { id: string; folder: string; isSuperuser: boolean; mayCreate: boolean },
  ) {
    for (const event of ['end', 'error'] as const) client.once(event, () => Object.assign(this, { hasEnded: true }));
  }

  async describe(name: string): Promise<Database | undefined> {
    return (await this.#query<Database>(describe, [name]))[0];
  }

  async exists(name: string): Promise<boolean> {
    return (await this.#query('SELECT FROM pg_database WHERE datname = $1', [name])).length > 0;
  }

  async clone(from: string, to: string): Promise<void> {
    await this.#query(`CREATE DATABASE ${to} TEMPLATE ${pg.escapeIdentifier(from)}`);
    await this.#copyProperties(from, to);
  }

  /** Slower than `clone`, but other sessions do not hinder it. */
  async dump(from: string, to: string, { locale }: Database, file: string, env: NodeJS.ProcessEnv): Promise<void> {
    const { host, port } = hostAndPort(this.login.address);
    const login = { ...env, PGHOST: host, PGPORT: `${port}`, PGUSER: this.login.user, PGPASSWORD: this.login.password };
    const run = (program: string, PGDATABASE: string, ...args: string[]): Promise<unknown> =>
      promisify(execFile)(program, ['--no-password', ...args], { env: { ...login, PGDATABASE } });
    await run('pg_dump', from, '--format=custom', '--compress=0', '--no-subscriptions', `--file=${file}`);
    await this.#query(`CREATE DATABASE ${to} TEMPLATE template0 ${locale}`);
    const owners = this.server.isSuperuser ? [] : ['--no-owner'];
    await run('pg_restore', to, '--single-transaction', ...owners, `--dbname=${to}`, file);
    rmSync(file);
    await this.#copyProperties(from, to);
  }

  /** Writes to a foreign table would go to the server behind it. */
  async hasForeignTables(database: string): Promise<boolean> {
    const { address, user, password } = this.login;
    const client = await connectClient(address, { user, password: () => password, database });
    const { rows } = await client.query('SELECT FROM pg_foreign_table LIMIT 1').finally(() => client.end());
    return rows.length > 0;
  }

  async drop(name: string): Promise<void> {
    if (!copyPrefix.test(name)) throw new Error(`${name} is not one of waylay's copies.`);
    const drop = `DROP DATABASE IF EXISTS ${pg.escapeIdentifier(name)}`;
    // FORCE is refused while autovacuum is at work, unless the user is a superuser. Without it, that is waited for.
    await this.#query(`${drop} WITH (FORCE)`).catch(() => this.#query(drop));
  }

  /** Drops the copies of every run that has no other session left on this server. */
  async dropAbandoned(): Promise<void> {
    const abandoned = await this.#query<{ datname: string }>(
      `SELECT datname FROM pg_database WHERE datname ~ $1 AND pg_has_role(datdba, 'USAGE') AND NOT EXISTS
        (SELECT FROM pg_stat_activity WHERE application_name = substring(pg_database.datname FROM $1))`,
      [copyPrefix.source],
    );
    for (const { datname } of abandoned) await this.drop(datname);
  }

  /** Ends a run's sessions, one of which may still be making a copy, and drops its copies. */
  async dropRun(runId: string): Promise<void> {
    const others = `FROM pg_stat_activity WHERE application_name = $1 AND usename = current_user AND pid <> pg_backend_pid()`;
    for (let tries = 0; tries < 100; tries++) {
      const ended = await this.#query(`SELECT pg_terminate_backend(pid), pg_sleep(0.02) ${others}`, [
        `waylay_${runId}`,
      ]);
      if (ended.length === 0) break;
    }
    const own = 'SELECT datname FROM pg_database WHERE starts_with(datname, $1)';
    for (const { datname } of await this.#query<{ datname: string }>(own, [`waylay_${runId}_`]))
      await this.drop(datname);
  }

  close(): Promise<void> {
    return this.client.end();
  }

  async #copyProperties(from: string, to: string): Promise<void> {
    for (const { sql } of await this.#query<{ sql: string }>(properties, [from, to])) await this.#query(sql);
  }

  /** One at a time, as the driver asks. */
  #query<Row>(sql: string, values?: string[]): Promise<Row[]> {
    const result = this.#last.then(async () => (await this.client.query(sql, values)).rows);
    this.#last = result.catch(() => {});
    return result;
  }
}
