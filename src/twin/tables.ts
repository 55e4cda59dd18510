// Reads the rows of all the databases that are a twin's own.
import glob from 'fast-glob';
import { groupBy } from '../base/collections.js';
import { sqliteTables } from '../data/sqlite-rows.js';
import { maxRowsRead } from '../data/table.js';
import { looksLikeSqlite } from '../probe/sqlite-files.cjs';
import type { Tables } from '../recording/rows.js';
import type { Twin } from './twin.js';

/** Undefined if the twin has no such database. The reader gives undefined when one cannot be read. */
export function tableReader({ data, channel, dir, folder }: Twin): (() => Promise<Tables | undefined>) | undefined {
  // A native client, such as Prisma's, opens its file where no probe sees it.
  const options = { absolute: true, deep: 3, ignore: ['**/node_modules'], followSymbolicLinks: false };
  const found = [dir, data.sqliteFolder].flatMap((cwd) =>
    glob.sync('**/*.{db,db3,sqlite,sqlite3}', { ...options, cwd }),
  );
  const files = (): string[] => [...new Set([...found.filter(looksLikeSqlite), ...channel.sqliteFiles])].sort();
  if (!data.hasServerCopies && files().length === 0) return undefined;

  async function read(): Promise<Tables> {
    const all = await Promise.all([data.serverTables(), ...files().map((file) => sqliteTables(file, folder))]);
    const small = all.flat().filter(({ rows }) => rows.length <= maxRowsRead);
    const byName = [...groupBy(small, ({ name }) => name)];
    return new Map(byName.map(([name, tables]) => [name, tables.flatMap(({ rows }) => rows.map(asJson))]));
  }
  return () => read().catch(() => undefined);
}

function asJson(row: object): string {
  return JSON.stringify(row, (_, value) => {
    if (value instanceof Uint8Array) return Buffer.from(value).toString('hex');
    return typeof value === 'bigint' ? String(value) : value;
  });
}
