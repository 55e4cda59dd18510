// Redis. Channels and scripts belong to a whole server, so each slot has a server of its own, filled with the user's keys.
import { readFileSync, writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { Redis } from 'ioredis';
import type { ServerAddress } from '../probe/store-routes.cjs';
import { startServer } from './private-server.js';
import { redisTables } from './redis-rows.js';
import { ConnectionEnded, join as joinSockets, readSome } from './sockets.js';
import { findProgram } from './stand-ins.js';
import {
  CannotCopy,
  type DataState,
  describeAddress,
  type ServerStore,
  type StoreContext,
  type StoreCopy,
} from './store.js';
import { digest } from './stores.js';

const maxBytes = 256 * 1024 ** 2;
const settings = ['databases', 'notify-keyspace-events', 'maxmemory-policy'];

/** The commands that fill an empty server. */
type Contents = (string | number | Buffer)[][];
type Address = Pick<ServerAddress, 'host' | 'port'>;

export function open(slot: StoreContext): ServerStore {
  return {
    async serve(client: Socket, address: ServerAddress) {
      const what = `Redis at ${describeAddress(address)}`;
      const first = await readSome(client);
      if (first[0] === 0x16) throw new CannotCopy(what, 'the twin insists on TLS', 'Turn TLS off for the local server');
      client.unshift(first);
      const source = await connect(address);
      try {
        // Each client logs in to the user's server through this, so that a wrong password is still wrong.
        const login = loginIn(first.toString());
        const info = await (login.length > 0 ? source.call('AUTH', ...login).catch(ifNeeded) : Promise.resolve())
          .then(() => source.info())
          .catch((error) => void client.end(`-${error.message}\r\n`));
        if (!info) return;
        const field = (name: string): string => info.match(new RegExp(`^${name}:(.*)`, 'm'))?.[1] ?? '';
        if (slot.isTwins((await settingOf(source, 'dir')) ?? '')) {
          slot.reportUncopied(address);
          return await joinSockets(client, address);
        }
        if (/^(?:cluster|sentinel)$/.test(field('redis_mode')))
          throw new CannotCopy(what, `it is a ${field('redis_mode')}`);
        const copy = await slot.use(field('run_id'), what, () => copyServer(source, field, what, slot));
        if (login.length > 0) await copy.admit(login);
        await joinSockets(client, copy.address);
      } finally {
        source.disconnect();
      }
    },
  };
}

/** Some clients send a password to a server that wants none, and go on. */
function ifNeeded(error: Error): void {
  if (!/without any password|no password is set/.test(error.message)) throw error;
}

/** The arguments of `AUTH`, from a client's first command. */
function loginIn(commands: string): string[] {
  const [count = '', ...lines] = commands.split('\r\n');
  const words = lines.filter((_, index) => index % 2 === 1).slice(0, Number(count.slice(1)));
  const at = words.findIndex((word) => /^auth$/i.test(word));
  return at === 0 || (at === 2 && /^hello$/i.test(words[0] ?? '')) ? words.slice(at + 1, at + 3) : [];
}

async function connect({ host, port }: Address): Promise<Redis> {
  const once = { lazyConnect: true, enableReadyCheck: false, disableClientInfo: true, retryStrategy: () => null };
  const redis = new Redis({ ...(port ? { host, port } : { path: host }), ...once });
  let cause = '';
  redis.on('error', (error) => {
    cause = `${(error as NodeJS.ErrnoException).code}`;
  });
  await redis.connect().catch(() => Promise.reject(new ConnectionEnded(cause)));
  return redis;
}

/** Undefined where the user may not ask. */
async function settingOf(redis: Redis, name: string): Promise<string | undefined> {
  return ((await redis.call('CONFIG', 'GET', name).catch(() => [])) as string[])[1];
}

async function copyServer(
  source: Redis,
  field: (name: string) => string,
  what: string,
  slot: StoreContext,
): Promise<StoreCopy & { address: Address; admit(login: string[]): Promise<unknown> }> {
  const program = findProgram('redis-server', 'valkey-server');
  if (!program)
    throw new CannotCopy(what, 'redis-server is not installed', 'Install it: waylay starts one for each slot');
  if (Number(field('used_memory')) > maxBytes) throw new CannotCopy(what, 'it holds more than 256 MB');
  const id = digest(field('run_id'));
  const file = join(slot.sharedDir, `redis-${id}`);
  await slot.once(file, async () => writeFileSync(file, serialize(await contentsOf(source))));
  const kept = new Map<DataState, Contents>([['start', deserialize(readFileSync(file))]]);

  const socket = join(slot.dir, `redis-${id}`);
  // A process that changes its title loses the tag by which the run finds it.
  const flags = ['--port', '0', '--unixsocket', socket, '--dir', slot.dir, '--save', '', '--set-proc-title', 'no'];
  for (const name of settings) {
    const value = await settingOf(source, name);
    if (value) flags.push(`--${name}`, value);
  }
  const server = await startServer([program, ...flags], socket, slot.env);
  const redis = await connect(server.address);
  const wantsPassword = (await settingOf(source, 'requirepass')) !== '';
  return {
    address: server.address,
    async admit([first, second]) {
      const [user, password] = second === undefined ? ['default', first] : [first as string, second];
      if (user !== 'default' || wantsPassword)
        await redis.call('ACL', 'SETUSER', user, 'on', `>${password}`, '~*', '&*', '+@all');
    },
    async restore(state) {
      const commands = [['flushall'], ['script', 'flush'], ...(kept.get(state) ?? kept.get('start') ?? [])];
      const failure = (await redis.pipeline(commands).exec())?.find(([error]) => error)?.[0];
      if (!failure) return true;
      throw new CannotCopy(
        what,
        failure.message,
        `Install a redis-server of version ${field('redis_version')} or later`,
      );
    },
    keep: async (state) => void kept.set(state, await contentsOf(redis)),
    tables: () => redisTables(redis),
    close: () => server.stop().finally(() => redis.disconnect()),
  };
}

/** Each key gets the time to live that it has now, so every trial starts with the same. */
async function contentsOf(redis: Redis): Promise<Contents> {
  const contents: Contents = [];
  for (const [, database = ''] of (await redis.info('keyspace')).matchAll(/^db(\d+):/gm)) {
    await redis.select(database);
    contents.push(['select', database]);
    for await (const keys of redis.scanBufferStream({ count: 1000 }) as AsyncIterable<Buffer[]>) {
      const dumps = await Promise.all(keys.map((key) => Promise.all([key, redis.pttl(key), redis.dumpBuffer(key)])));
      for (const [key, ms, value] of dumps)
        if (value) contents.push(['restore', key, Math.max(ms, 0), value, 'REPLACE']);
    }
  }
  return contents;
}
