// Loads BullMQ, which is installed only by those who want it, and connects to Redis.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as BullMQ from 'bullmq';
import type { Redis } from 'ioredis';
import { messageOf, WaylayError } from '../../errors.js';

export interface Connection {
  readonly bull: typeof BullMQ;
  readonly redis: Redis;
  /** The server's host and port. The URL itself may hold a password, and is never shown. */
  readonly address: string;
  /** The start of every key. */
  readonly prefix: string;
  /** Makes a failure of Redis one with a remedy. */
  ask<T>(question: Promise<T>): Promise<T>;
}

/** How long an outage is sat out. */
const patienceMs = 60_000;
const retryMs = 1000;

/** A fragment, as in `redis://host#nightly`, names a queue of its own on a server that others use too. */
export async function connect(given: string, projectDir: string): Promise<Connection> {
  const url = URL.canParse(given.trim()) ? new URL(given.trim()) : undefined;
  if (!url || !/^rediss?:$/.test(url.protocol) || !url.hostname || !/^\/?\d*$/.test(url.pathname)) {
    throw new WaylayError('--queue is not the URL of a Redis server.', 'Give one such as redis://localhost:6379.');
  }
  const [address, prefix] = [`${url.hostname}:${url.port || 6379}`, `waylay${url.hash}`];
  url.hash = '';
  const load = createRequire(findBullMQ(projectDir));
  const { Redis: Client }: { Redis: typeof Redis } = load('ioredis');
  const redis = new Client(url.href, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: (tries) => (tries * retryMs < patienceMs ? retryMs : null),
  });
  let refusal: unknown;
  redis.on('error', (error) => {
    refusal ??= error;
  });

  function fail(error: unknown): never {
    if (error instanceof WaylayError) throw error;
    const cause = messageOf(error) || (error as NodeJS.ErrnoException).code;
    throw new WaylayError(
      `Redis at ${address} cannot be used: ${cause}`,
      'Check that it is up, and the URL and password that --queue gives.',
    );
  }

  await redis.connect().catch((error) => {
    refusal ??= error;
  });
  if (refusal) {
    redis.disconnect();
    fail(refusal);
  }
  // Set only now: the timer of a command that a refusal cut off would keep the process from ending.
  redis.options.commandTimeout = patienceMs;
  return { bull: load('bullmq'), redis, address, prefix, ask: (question) => question.catch(fail) };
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
