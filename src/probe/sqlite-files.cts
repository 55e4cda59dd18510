// Finds the slot's own copy of a SQLite file that lies outside the twin, and makes it on first use.
import fs = require('node:fs');
import path = require('node:path');

import { variablesWithProxyPorts } from './store-ports.cjs';
import { type RouteSettings, withProxyUrls } from './store-routes.cjs';

// Taken now, before the probe redirects them.
const { closeSync, copyFileSync, mkdirSync, mkdtempSync, openSync, readdirSync, readSync, realpathSync } = fs;
const { renameSync, rmSync, statSync } = fs;

const maxBytes = 1024 ** 3;
const sideFiles = ['-wal', '-journal'];
const statOf = (file: string): fs.Stats | undefined => statSync(file, { throwIfNoEntry: false });

/** Each file has a folder of its own below these, which outlasts the file if the twin deletes that. */
export function sqliteFolders({ runDir, data }: RouteSettings): { start: string; own: string } {
  return { start: path.join(runDir, 'data', 'sqlite'), own: path.join(data.dir, 'sqlite') };
}

/** `file` is absolute. */
export function ownSqliteFile(file: string, settings: RouteSettings): string {
  const { runDir, data } = settings;
  if (!data.kinds.includes('sqlite') || file.includes(path.basename(runDir))) return file;
  const real = realPathOf(file);
  if (real.startsWith(`${data.repository}/`) && !real.includes('/node_modules/'))
    return path.join(data.root, path.relative(data.repository, real));
  const id = process.getBuiltinModule('node:crypto').createHash('sha256').update(real).digest('hex').slice(0, 12);
  const { start, own } = sqliteFolders(settings);
  makeOnce(path.join(start, id), (folder) => copyWhileStill(real, folder));
  makeOnce(path.join(own, id), (folder) => {
    for (const name of readdirSync(path.join(start, id)))
      copyFileSync(path.join(start, id, name), path.join(folder, name), fs.constants.COPYFILE_FICLONE);
  });
  return path.join(own, id, path.basename(real));
}

/** For a path that no driver has opened, so that only its name and its first bytes can tell. */
export function looksLikeSqlite(file: string): boolean {
  if (!/\.(?:db3?|sqlite3?)$/.test(file)) return false;
  try {
    const descriptor = openSync(file, 'r');
    try {
      const start = Buffer.alloc(15);
      return readSync(descriptor, start) === 0 || start.toString() === 'SQLite format 3';
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT';
  }
}

/** A variable's value or a file of variables, with each local store in it replaced by the slot's own. */
export function withOwnStores(text: string, settings: RouteSettings, env?: NodeJS.Dict<string>): string {
  return withOwnSqlite(withProxyUrls(text, settings, env), settings);
}

export function withOwnSqlite(text: string, settings: RouteSettings): string {
  return text.replace(
    /(?<=(?:^|[=(] ?)["']?(?:(?:file|sqlite3?):\/*)?)\/(?!\/)[^\n"'?$=:]+\.(?:db3?|sqlite3?)(?=["'?\s]|$)/g,
    (file) => (looksLikeSqlite(file) ? ownSqliteFile(file, settings) : file),
  );
}

export function variablesWithOwnStores(env: NodeJS.Dict<string>, settings: RouteSettings): NodeJS.Dict<string> {
  const own = (value: unknown): unknown => (typeof value === 'string' ? withOwnStores(value, settings, env) : value);
  const withUrls = Object.entries(env).map(([name, value]) => [name, own(value)]);
  return variablesWithProxyPorts(Object.fromEntries(withUrls), settings);
}

function realPathOf(file: string): string {
  return statOf(file) ? realpathSync(file) : path.join(realPathOf(path.dirname(file)), path.basename(file));
}

/** Several processes may try at once. The folder appears whole, and the first to finish wins. */
function makeOnce(folder: string, fill: (draft: string) => void): void {
  if (statOf(folder)) return;
  mkdirSync(path.dirname(folder), { recursive: true });
  const draft = mkdtempSync(`${folder}-`);
  try {
    fill(draft);
    renameSync(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    if (!statOf(folder)) throw error;
  }
}

/** The user's dev server may be writing. To open the file with SQLite could write to it, so it is copied as bytes. */
function copyWhileStill(file: string, folder: string): void {
  if ((statOf(file)?.size ?? 0) > maxBytes) throw new UncopiedFile(file, 'it is larger than 1 GB');
  const parts = ['', ...sideFiles].map((suffix) => file + suffix);
  const stamp = (): string => parts.map((part) => `${statOf(part)?.size} ${statOf(part)?.mtimeMs}`).join();
  for (let tries = 0; tries < 20; tries++) {
    const before = stamp();
    for (const part of parts) {
      const to = path.join(folder, path.basename(part));
      rmSync(to, { force: true });
      if (statOf(part)) copyFileSync(part, to, fs.constants.COPYFILE_FICLONE);
    }
    if (stamp() === before) return;
  }
  throw new UncopiedFile(file, 'another program writes to it without pause');
}

export class UncopiedFile extends Error {
  constructor(
    readonly file: string,
    readonly why: string,
  ) {
    super(`waylay cannot copy ${file}: ${why}.`);
  }
}
