// Numbers the twins of one machine, whichever worker runs them, so that no two have the same `{slot}`.
import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import type { Connection } from './connection.js';

export interface SlotLease {
  readonly slot: number;
  /** Resolves to false if the lease lapsed, and another twin has taken it since. */
  renew(): Promise<boolean>;
  release(): Promise<void>;
}

const leaseMs = 20_000;
const hold = `
  if (redis.call('get', KEYS[1]) or ARGV[1]) ~= ARGV[1] then return 0 end
  redis.call('set', KEYS[1], ARGV[1], 'px', ARGV[2])
  return 1`;

/** The lowest free lease among the first `most` slots. */
export async function leaseSlot({ redis, prefix, ask }: Connection, most: number): Promise<SlotLease | undefined> {
  const holder = randomUUID();
  for (let slot = 0; slot < most; slot++) {
    const holdFor = async (ms: number): Promise<boolean> =>
      (await ask(redis.eval(hold, 1, `${prefix}:lease:${hostname()}:${slot}`, holder, ms))) === 1;
    if (await holdFor(leaseMs))
      return { slot, renew: () => holdFor(leaseMs), release: async () => void (await holdFor(1)) };
  }
  return undefined;
}
