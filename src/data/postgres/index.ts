// PostgreSQL. The copies are databases in the user's own server, and the proxy leads each session to one of them.
import type { Socket } from 'node:net';
import pg from 'pg';
import type { ServerAddress } from '../../probe/store-routes.cjs';
import { answerFrom } from '../sockets.js';
import { CannotCopy, describeAddress, type ServerStore, type StoreContext } from '../store.js';
import { Admin, type Login } from './admin.js';
import { copyDatabase } from './database-copy.js';
import { confine, ServerWideStatement } from './statements.js';
import { askPassword, errorMessage, forward, openSession, readStartup } from './wire.js';

export function open(slot: StoreContext): ServerStore {
  /** By address. The first user to log in there makes the copies. */
  const admins = new Map<string, Promise<Admin>>();

  function adminAt(address: ServerAddress, user: string, password: () => Promise<string>): Promise<Admin> {
    const key = describeAddress(address);
    const earlier = admins.get(key)?.catch(() => undefined);
    const admin = Promise.resolve(earlier).then((open) =>
      open && !open.hasEnded ? open : Admin.open(address, user, password, slot.runId),
    );
    admins.set(key, admin);
    return admin;
  }

  async function serve(client: Socket, address: ServerAddress): Promise<void> {
    const parameters = await readStartup(client, address, admins.size === 0);
    const { user = '', replication } = parameters;
    const server = `PostgreSQL at ${describeAddress(address)}`;
    if (replication) throw new CannotCopy(server, 'the twin asks for replication');
    let asked: Promise<string> | undefined;
    const password = (): Promise<string> => (asked ??= askPassword(client));
    const admin = await adminAt(address, user, password);
    const adminNow = (): Promise<Admin> => adminAt(address, admin.login.user, async () => admin.login.password);
    const isTwins = slot.isTwins(admin.server.folder);
    if (isTwins) slot.reportUncopied(address);

    async function copyOf(database: string): Promise<string> {
      if (isTwins || database.startsWith(`waylay_${slot.runId}_${slot.slot}_`)) return database;
      const what = `the database "${database}" of ${server}`;
      const make = (): ReturnType<typeof copyDatabase> => copyDatabase(database, what, adminNow, slot);
      return (await slot.use(`${admin.server.id} ${database}`, what, make)).name;
    }

    const database = await copyOf(parameters.database || user);
    const session = await openSession(address, { ...parameters, database }, password);
    client.write(session.greeting);
    answerFrom(session.server, client);
    await forward(client, session.server, async (sql) => (isTwins ? sql : confine(sql, copyOf))).catch((error) => {
      if (!(error instanceof ServerWideStatement)) throw error;
      throw new CannotCopy(server, `the twin runs ${error.message}, which would change the whole server`);
    });
  }

  return {
    serve: (client, address) =>
      serve(client, address).catch((error) => {
        // A wrong password or a missing database is the twin's to hear of.
        if (!(error instanceof pg.DatabaseError)) throw error;
        client.end(errorMessage(error));
      }),
    async close() {
      await Promise.allSettled([...admins.values()].map(async (admin) => (await admin).close()));
    },
  };
}

export async function remove({ address, user, password }: Login, runId: string): Promise<void> {
  const admin = await Admin.open(address, user, async () => password, runId);
  await admin.dropRun(runId).finally(() => admin.close());
}
