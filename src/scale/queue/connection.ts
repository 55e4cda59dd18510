// Loads BullMQ, which is installed only by those who want it, and connects to Redis.
import { createRequire } from 'node:module';
import { isIP } from 'node:net';
import { join } from 'node:path';
import type * as BullMQ from 'bullmq';
import type { Redis } from 'ioredis';
import { messageOf, WaylayError } from '../../base/errors.js';

export interface Connection {
  readonly bull: typeof BullMQ;
  readonly redis: Redis;
  /** The server's host and port. The URL itself may hold a password, and is never shown. */
  readonly address: string;
  /** The start of every key. */
  readonly prefix: string;
  /** Turns a failure of Redis into an error with a remedy. */
  ask<T>(question: Promise<T>): Promise<T>;
}

const longestOutageMs = 60_000;
const retryMs = 1000;

/** A fragment, as in `redis://host#nightly`, names a queue of its own on a server that others use too. */
export async function connect(given: string, projectDir: string): Promise<Connection> {
  const url = URL.canParse(given.trim()) ? new URL(given.trim()) : undefined;
  if (!url || !/^rediss?:$/.test(url.protocol) || !url.hostname || !/^\/?\d*$/.test(url.pathname)) {
    throw new WaylayError('--queue is not the URL of a Redis server.', 'Give one such as redis://localhost:6379.');
  }
  // A cluster keeps keys with the same text in braces on one node, which BullMQ's scripts need.
  const [address, prefix] = [`${url.hostname}:${url.port || 6379}`, `waylay:{queue${url.hash}}`];
  url.hash = '';
  const load = createRequire(findBullMQ(projectDir));
  const { Redis: Client }: { Redis: typeof Redis } = load('ioredis');

  function fail(error: unknown): never {
    if (error instanceof WaylayError) throw error;
    const cause = messageOf(error) || (error as NodeJS.ErrnoException).code;
    throw new WaylayError(
      `Redis at ${address} cannot be used: ${cause}`,
      'Check that it is up, and the URL and password that --queue gives.',
    );
  }

  const redis = await open(Client, url, prefix, serverNameOf(url))
    .catch((error) => {
      const node = redirectOf(error, url);
      if (!node) throw error;
      return open(Client, node, prefix, serverNameOf(node) ?? serverNameOf(url));
    })
    .catch(fail);
  return { bull: load('bullmq'), redis, address, prefix, ask: (question) => question.catch(fail) };
}

/** Connects, and checks that this server is the one that holds the keys with the prefix. */
async function open(Client: typeof Redis, url: URL, prefix: string, servername: string | undefined): Promise<Redis> {
  const redis = new Client(url.href, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: (tries) => (tries * retryMs < longestOutageMs ? retryMs : null),
    tls: url.protocol === 'rediss:' ? { servername } : undefined,
  });
  // The event has the cause, where `connect` only says that the connection closed.
  let refusal: unknown;
  const refuse = (error: unknown): void => {
    refusal ??= error;
  };
  await redis.on('error', refuse).connect().catch(refuse);
  if (!refusal) await redis.exists(prefix).catch(refuse);
  if (refusal) {
    redis.disconnect();
    throw refusal;
  }
  // Set only now: the timer of a command that a refusal cut off would keep the process from ending.
  redis.options.commandTimeout = longestOutageMs;
  return redis;
}

/** Hosted servers choose their certificate and database by this name. TLS allows no address in its place. */
function serverNameOf({ hostname }: URL): string | undefined {
  return hostname.startsWith('[') || isIP(hostname) ? undefined : hostname;
}

/** A cluster answers `MOVED SLOT HOST:PORT` for a key of another node. With no host, it means the same one. */
function redirectOf(error: unknown, from: URL): URL | undefined {
  const [, host = '', port] = messageOf(error).match(/^MOVED \d+ (\S*):(\d+)$/) ?? [];
  if (!port) return undefined;
  return Object.assign(new URL(from), { hostname: isIP(host) === 6 ? `[${host}]` : host || from.hostname, port });
}

function findBullMQ(projectDir: string): string {
  for (const from of [join(projectDir, 'package.json'), import.meta.url]) {
    try {
      return createRequire(from).resolve('bullmq');
    } catch {}
  }
  throw new WaylayError(
    'A queue needs the package bullmq, which is not installed.',
    'Run `npm install --save-dev bullmq@5`, or split the run with --shard, which needs no server.',
  );
}
