// Reads the rows of a SQLite file that the twin may have open.
import { copyFileSync, existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { maxRowsRead, type Table } from './table.js';

const maxBytes = 32 * 1024 ** 2;
const ownTables = `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND sql NOT LIKE 'CREATE VIRTUAL%'`;

/** It reads a copy in `scratch`, so that the twin never meets a lock. */
export async function sqliteTables(file: string, scratch: string): Promise<Table[]> {
  if (!existsSync(file) || statSync(file).size > maxBytes) return [];
  const { Database } = (await import('node-sqlite3-wasm')).default;
  const folder = mkdtempSync(join(scratch, 'rows-'));
  let database: InstanceType<typeof Database> | undefined;
  try {
    for (const suffix of ['', '-wal', '-journal'])
      if (existsSync(file + suffix)) copyFileSync(file + suffix, join(folder, `copy${suffix}`));
    database = new Database(join(folder, 'copy'));
    // Without shared memory, a write-ahead log can be read only under this lock.
    database.exec('PRAGMA locking_mode = EXCLUSIVE');
    const rowsOf = (name: string): object[] =>
      database?.all(`SELECT * FROM "${name.replaceAll('"', '""')}" LIMIT ${maxRowsRead + 1}`) ?? [];
    return database.all(ownTables).map(({ name }) => ({ name: String(name), rows: rowsOf(String(name)) }));
  } finally {
    database?.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
