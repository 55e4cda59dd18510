// One slot's copy of one database. The run copies the user's once, and each slot clones that copy again and again.
import { join } from 'node:path';
import { CannotCopy, type DataState, type StoreContext, type StoreCopy } from '../store.js';
import { digest } from '../stores.js';
import type { Admin } from './admin.js';
import { postgresTables } from './rows.js';

const maxBytes = 1024 ** 3;

export interface DatabaseCopy extends StoreCopy {
  readonly name: string;
}

/** `adminNow` gives a session that is still open. */
export async function copyDatabase(
  original: string,
  what: string,
  adminNow: () => Promise<Admin>,
  slot: StoreContext,
): Promise<DatabaseCopy> {
  // It ends as the original does, since a suite may refuse to empty a database whose name does not end in `_test`.
  const ending = original.toLowerCase().replace(/\W/g, '_').slice(-26);
  const nameOf = (role: string): string => `waylay_${slot.runId}_${role}_${digest(original, 6)}_${ending}`;
  const [start, name] = [nameOf('start'), nameOf(`${slot.slot}`)];
  const first = await adminNow();
  await slot.once(`${first.server.id} ${original}`, () => copyOriginal(original, start, what, first, slot));
  const kept = new Map<DataState, string>();

  /** A database that does not exist is copied as that: the twin may be about to create it. */
  async function replace(admin: Admin, from: string, to: string): Promise<void> {
    await admin.drop(to);
    if (await admin.exists(from)) await admin.clone(from, to);
  }

  return {
    name,
    async restore(state) {
      const admin = await adminNow().catch(() => undefined);
      if (admin?.server.id !== first.server.id) return false;
      await replace(admin, kept.get(state) ?? kept.get('start') ?? start, name);
      return true;
    },
    tables: () => postgresTables(first.login, name),
    async keep(state) {
      const keptAs = nameOf(`${slot.slot}${state}`);
      kept.set(state, keptAs);
      await replace(await adminNow(), name, keptAs);
    },
  };
}

async function copyOriginal(from: string, to: string, what: string, admin: Admin, slot: StoreContext): Promise<void> {
  const { address, user } = admin.login;
  if (!admin.server.mayCreate)
    throw new CannotCopy(what, `the user "${user}" may not create databases`, `Run: ALTER ROLE "${user}" CREATEDB`);
  slot.removeLater(address, admin.login);
  await admin.dropAbandoned();
  await admin.drop(to);
  const database = await admin.describe(from);
  if (!database) return;
  if (database.bytes > maxBytes)
    throw new CannotCopy(what, 'it is larger than 1 GB', 'Give the tests a smaller database');

  // PostgreSQL refuses to clone a database that has other sessions, and one may begin at any moment.
  const mayClone = database.mayClone && database.otherSessions === 0;
  if (mayClone) await admin.clone(from, to).catch(() => admin.drop(to));
  if (!(await admin.exists(to))) {
    await admin.dump(from, to, database, join(slot.dir, `${to}.dump`), slot.env).catch((error) => {
      const why = error.code === 'ENOENT' ? 'pg_dump is not installed' : error.stderr || error.message;
      const orElse = database.mayClone ? ', or close the other sessions on that database' : '';
      throw new CannotCopy(what, why, `Install the pg_dump of the server's version${orElse}`);
    });
  }
  if (await admin.hasForeignTables(to)) throw new CannotCopy(what, 'it has foreign tables, whose rows are elsewhere');
}
