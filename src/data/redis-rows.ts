// Reads the keys of a slot's Redis as rows, with a table for each of its databases.
import type { Redis } from 'ioredis';
import { maxRowsRead, type Table } from './table.js';

const readers: Record<string, (redis: Redis, key: string) => Promise<unknown>> = {
  string: (redis, key) => redis.get(key),
  hash: (redis, key) => redis.hgetall(key),
  list: (redis, key) => redis.lrange(key, 0, maxRowsRead),
  set: async (redis, key) => (await redis.smembers(key)).sort(),
  zset: (redis, key) => redis.zrange(key, 0, maxRowsRead, 'WITHSCORES'),
  stream: (redis, key) => redis.xrange(key, '-', '+', 'COUNT', maxRowsRead),
};

export async function redisTables(redis: Redis): Promise<Table[]> {
  async function rowOf(key: string): Promise<object> {
    const value = await readers[await redis.type(key)]?.(redis, key);
    return { key, value, expires: (await redis.pttl(key)) >= 0 };
  }
  const tables: Table[] = [];
  for (const [, database = '', size] of (await redis.info('keyspace')).matchAll(/^db(\d+):keys=(\d+)/gm)) {
    if (Number(size) > maxRowsRead) continue;
    await redis.select(database);
    tables.push({ name: `Redis ${database}`, rows: await Promise.all((await redis.keys('*')).sort().map(rowOf)) });
  }
  return tables;
}
