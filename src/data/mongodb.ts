// MongoDB. Every command names its database, so each slot has a server of its own, filled with the user's documents.
import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BSON, type Document, MongoClient } from 'mongodb';
import type { StoreLogin } from '../probe/store-logins.cjs';
import type { ServerAddress } from '../probe/store-routes.cjs';
import { type CopiedServer, servingCopies, startServer } from './private-server.js';
import { findProgram } from './stand-ins.js';
import { CannotCopy, type DataState, type ServerStore, type StoreContext } from './store.js';
import { digest } from './stores.js';
import { maxRowsRead, type Table } from './table.js';

const maxBytes = 128 * 1024 ** 2;
/** A number keeps its type, and a pattern its flags. */
const asStored = { promoteValues: false, bsonRegExp: true };

type Login = Omit<StoreLogin, 'kind' | 'port'>;
type Address = Pick<ServerAddress, 'host' | 'port'>;

export function open(slot: StoreContext): ServerStore {
  return servingCopies(slot, 'MongoDB', async (address, what) => {
    const atSource = async <T>(work: (source: MongoClient) => Promise<T>): Promise<T> => {
      const source = clientAt(address, slot.loginsFor(address).at(-1));
      return work(source).finally(() => source.close());
    };
    const hello = await atSource((source) => source.db('admin').command({ hello: 1 }));
    const started = await atSource((source) => source.db('admin').command({ getCmdLineOpts: 1 })).catch(
      () => undefined,
    );
    if (slot.isTwins(started?.parsed.storage?.dbPath ?? '')) return undefined;
    // Its members would tell the twin their own addresses, which lead past the proxy.
    if (hello.setName || hello.msg === 'isdbgrid') throw new CannotCopy(what, 'it is a replica set or a cluster');
    const id = digest(String(hello.topologyVersion.processId));

    async function make(): Promise<CopiedServer> {
      const program = findProgram('mongod');
      if (!program)
        throw new CannotCopy(what, 'mongod is not installed', 'Install it: waylay starts one for each slot');
      const file = join(slot.sharedDir, `mongodb-${id}`);
      await slot.once(file, async () => writeFileSync(file, await atSource(contentsOf)));
      const kept = new Map<DataState, string>([['start', readFileSync(file, 'utf8')]]);

      const [data, socket] = [join(slot.dir, `mongodb-${id}`), join(slot.dir, `mongodb-${id}.sock`)];
      mkdirSync(data);
      const flags = [
        '--dbpath',
        data,
        '--bind_ip',
        socket,
        '--unixSocketPrefix',
        slot.dir,
        '--wiredTigerCacheSizeGB=0.25',
      ];
      // Any user of the machine can reach the proxy, so the copy asks for a password if the twin has one.
      if (slot.loginsFor(address).length > 0) flags.push('--auth');
      const server = await startServer([program, ...flags], socket, slot.env);
      const [first, own] = [clientAt(server.address), { user: 'waylay', password: randomUUID(), database: 'admin' }];
      await createUser(first, own).finally(() => first.close());
      const copy = clientAt(server.address, own);
      const users = new Map<string, Promise<unknown>>();
      return {
        address: server.address,
        async admit() {
          for (const login of slot.loginsFor(address)) {
            const key = `${login.database} ${login.user}`;
            if (!users.has(key)) users.set(key, createUser(copy, login));
          }
          await Promise.all(users.values());
        },
        restore: (state) => fill(copy, (kept.get(state) ?? kept.get('start')) as string),
        keep: async (state) => void kept.set(state, await contentsOf(copy)),
        tables: () => tablesOf(copy),
        close: () => copy.close().finally(server.stop),
      };
    }
    return { id, make };
  });
}

function clientAt({ host, port }: Address, login?: Login): MongoClient {
  const place = port ? `${host.includes(':') ? `[${host}]` : host}:${port}` : encodeURIComponent(host);
  const auth = login && { auth: { username: login.user, password: login.password }, authSource: login.database };
  return new MongoClient(`mongodb://${place}`, { directConnection: true, ...auth });
}

function createUser(client: MongoClient, { user, password, database }: Login): Promise<unknown> {
  return client.db(database).command({ createUser: user, pwd: password, roles: [{ role: 'root', db: 'admin' }] });
}

async function databasesOf(client: MongoClient): Promise<string[]> {
  const { databases } = await client.db().admin().listDatabases({ nameOnly: true, authorizedDatabases: true });
  return databases.map(({ name }) => name).filter((name) => !['admin', 'config', 'local'].includes(name));
}

async function contentsOf(client: MongoClient): Promise<string> {
  const collections: Document[] = [];
  let bytes = 0;
  for (const database of await databasesOf(client)) {
    const db = client.db(database);
    bytes += (await db.stats()).dataSize;
    if (bytes > maxBytes) throw new Error('it holds more than 128 MB');
    for await (const { name, type, options } of db.listCollections({}, { nameOnly: false })) {
      if (name.startsWith('system.')) continue;
      const stored = type === 'view' ? undefined : db.collection(name);
      const indexes = (await stored?.indexes())?.filter((index) => index.name !== '_id_' && !index.clustered) ?? [];
      collections.push({
        database,
        name,
        options,
        indexes,
        documents: (await stored?.find({}, asStored).toArray()) ?? [],
      });
    }
  }
  return BSON.EJSON.stringify(collections, { relaxed: false });
}

async function tablesOf(client: MongoClient): Promise<Table[]> {
  const tables: Table[] = [];
  for (const database of await databasesOf(client)) {
    const db = client.db(database);
    for await (const { name } of db.listCollections({ type: 'collection' }))
      tables.push({
        name,
        rows: await db
          .collection(name)
          .find({}, { limit: maxRowsRead + 1 })
          .toArray(),
      });
  }
  return tables;
}

async function fill(client: MongoClient, contents: string): Promise<boolean> {
  for (const database of await databasesOf(client)) await client.db(database).dropDatabase();
  for (const { database, name, options, indexes, documents } of BSON.EJSON.parse(contents, { relaxed: false })) {
    const db = client.db(database);
    await db.command({ create: name, ...options });
    if (indexes.length > 0) await db.command({ createIndexes: name, indexes });
    if (documents.length > 0) await db.collection(name).insertMany(documents, { bypassDocumentValidation: true });
  }
  return true;
}
