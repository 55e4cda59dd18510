// Makes SQLite's drivers, and the calls that delete or look for their files, use the slot's own copies.
import fs = require('node:fs');
import path = require('node:path');

import type { Link } from './link.cjs';
import { looksLikeSqlite, ownSqliteFile, UncopiedFile } from './sqlite-files.cjs';
import type { RouteSettings } from './store-routes.cjs';
import { wrap } from './wrap.cjs';

const fileCalls = ['access', 'exists', 'stat', 'rm', 'unlink', 'truncate', 'readFile', 'writeFile', 'copyFile'];
const sqliteName = /^(.*\.(?:db3?|sqlite3?))(-wal|-shm|-journal)?$/;

/** Takes a path or a `file:` address, as SQLite does. */
export function ownDatabase(given: unknown, link: Link, cwd = process.cwd()): unknown {
  const text = given instanceof URL ? given.href : given;
  const [, scheme = '', file, query = ''] =
    (typeof text === 'string' && (text.match(/^(file:)(?:\/\/)?([^?]+)(.*)/) ?? text.match(/^()([^:]+)$/))) || [];
  if (!file || file.startsWith(':') || query.includes('mode=memory')) return given;
  const absolute = path.resolve(cwd, scheme ? decodeURI(file) : file);
  try {
    const own = ownSqliteFile(absolute, link.settings as RouteSettings);
    link.emit({ kind: 'store', what: 'SQLite' });
    link.emit({ kind: 'sqlite-file', path: own });
    return own === absolute ? given : `${scheme}${own}${query}`;
  } catch (error) {
    if (error instanceof UncopiedFile) link.emit({ kind: 'uncopied', what: error.file, why: error.why });
    throw error;
  }
}

/** The first argument of each of these is the database's path, in `better-sqlite3`, `sqlite3`, `libsql` and Node. */
export function redirectSqliteDriver(driver: Record<string, unknown>, link: Link): void {
  const own = ([first, ...rest]: unknown[]): unknown[] => [ownDatabase(first, link), ...rest];
  for (const name of ['Database', 'DatabaseSync', 'databaseOpen']) {
    const original = driver[name];
    if (typeof original !== 'function') continue;
    driver[name] = new Proxy(original, {
      apply: (target, self, args) => Reflect.apply(target, self, own(args)),
      construct: (target, args, newTarget) => Reflect.construct(target, own(args), newTarget),
    });
  }
}

export function watchSqlite(link: Link): void {
  // An import of a built-in module cannot be seen, so it is loaded now, without its warning that it is experimental.
  const { emitWarning } = process;
  process.emitWarning = () => {};
  const builtIn = process.getBuiltinModule?.('node:sqlite');
  process.emitWarning = emitWarning;
  if (builtIn) redirectSqliteDriver(builtIn as Record<string, unknown>, link);

  function own(target: unknown): unknown {
    const [, file, suffix = ''] = (typeof target === 'string' && target.match(sqliteName)) || [];
    if (!file || path.resolve(file).includes(path.basename(link.settings.runDir))) return target;
    return looksLikeSqlite(file) ? `${ownDatabase(file, link)}${suffix}` : target;
  }
  for (const [owner, suffix] of [
    [fs, ''],
    [fs, 'Sync'],
    [fs.promises, ''],
  ] as const) {
    for (const name of fileCalls) {
      const paths = name === 'copyFile' ? 2 : 1;
      wrap(owner, name + suffix, (proceed, args) => proceed(...args.map((arg, at) => (at < paths ? own(arg) : arg))));
    }
  }
}
