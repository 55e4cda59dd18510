// Reads the rows of a slot's copy.
import pg from 'pg';
import { maxRowsRead, type Table } from '../table.js';
import type { Login } from './admin.js';
import { connectClient } from './wire.js';

const readable = `
  SELECT oid::regclass::text AS name FROM pg_class
  WHERE relkind = 'r' AND relpersistence <> 't' AND has_table_privilege(oid, 'SELECT')
    AND relnamespace::regnamespace::text NOT IN ('pg_catalog', 'information_schema')`;

/** The session is short and waits for no lock, so that it never holds up the twin. */
export async function postgresTables({ address, user, password }: Login, database: string): Promise<Table[]> {
  const client = await connectClient(address, { user, password: () => password, database, lock_timeout: 100 });
  try {
    const { rows: tables } = await client.query<{ name: string }>(readable);
    const selects = tables.map(
      ({ name }) =>
        `SELECT ${pg.escapeLiteral(name)} AS name, (SELECT coalesce(json_agg(waylay_row), '[]')
          FROM (SELECT * FROM ${name} LIMIT ${maxRowsRead + 1}) waylay_row) AS rows`,
    );
    return selects.length > 0 ? (await client.query<Table>(selects.join(' UNION ALL '))).rows : [];
  } finally {
    await client.end();
  }
}
