// What runs and workers leave for each other in Redis. A run posts its spec, and then a job for each mutant.
import type { Queue } from 'bullmq';
import type { Killers } from '../../judge/journey-history.js';
import type { PlannedFile } from '../../model/mutant.js';
import type { RunnerName } from '../../project/config-schema.js';
import type { FileHashes } from '../source.js';
import type { Connection } from './connection.js';

/** All that a worker needs to bring up the same twin. Every version of waylay must be able to read `waylay`. */
export interface RunSpec {
  readonly waylay: string;
  readonly folder: string;
  readonly hashes: FileHashes;
  readonly choices: { readonly runner?: RunnerName; readonly command?: string; readonly exact?: boolean };
  readonly planned: readonly Pick<PlannedFile, 'path' | 'source' | 'mutants'>[];
  readonly killers?: Killers;
  /** The ids of the journeys that passed for the run's own map. */
  readonly usable: readonly string[];
  /** What two twins on one machine would share, if anything. */
  readonly shared?: string;
  /** The ports that a second twin on a machine has to keep off. */
  readonly ports: readonly number[];
}

/** A job's data. Its result is a `Judgement`. */
export interface MutantJob {
  readonly mutant: string;
  /** What the run has learned of its journeys so far. */
  readonly flaky: readonly string[];
  readonly orderDependent: readonly string[];
}

/** A run that has been silent for this long has gone. Its keys are removed once `keptMs` have passed too. */
const aliveMs = 30_000;
const keptMs = 3_600_000;

/** The keys of one run. */
export class RunKeys {
  /** The runs that are waiting for workers. It tidies up after those that died. */
  static async posted(connection: Connection): Promise<RunKeys[]> {
    const { redis, prefix, ask } = connection;
    const live: RunKeys[] = [];
    for (const run of await ask(redis.smembers(`${prefix}:runs`))) {
      const keys = new RunKeys(connection, run);
      if (await keys.isLive()) live.push(keys);
      else await keys.removeIfOver();
    }
    return live;
  }

  constructor(
    readonly connection: Connection,
    readonly run: string,
  ) {}

  openQueue(): Queue<MutantJob> {
    const { bull, redis, prefix } = this.connection;
    const streams = { events: { maxLen: 100 } };
    return new bull.Queue<MutantJob>(this.run, { connection: redis, prefix, streams }).on('error', () => {});
  }

  async post(spec: RunSpec): Promise<void> {
    const { redis, prefix, ask } = this.connection;
    await ask(redis.set(this.#key('spec'), JSON.stringify(spec), 'PX', keptMs));
    await this.renew();
    await ask(redis.sadd(`${prefix}:runs`, this.run));
  }

  /** Resolves to whether Redis still holds the run. */
  async renew(): Promise<boolean> {
    const { redis, ask } = this.connection;
    await ask(redis.set(this.#key('alive'), 1, 'PX', aliveMs));
    return (await ask(redis.pexpire(this.#key('spec'), keptMs))) === 1;
  }

  async isLive(): Promise<boolean> {
    const { redis, ask } = this.connection;
    return (await ask(redis.exists(this.#key('alive')))) === 1;
  }

  async spec(): Promise<RunSpec | undefined> {
    const { redis, ask } = this.connection;
    return JSON.parse((await ask(redis.get(this.#key('spec')))) ?? 'null') ?? undefined;
  }

  /** Leaves a line for the run to print. */
  async addNote(message: string): Promise<void> {
    const { redis, ask } = this.connection;
    await ask(redis.multi().rpush(this.#key('notes'), message).pexpire(this.#key('notes'), keptMs).exec());
  }

  async notes(from: number): Promise<string[]> {
    const { redis, ask } = this.connection;
    return ask(redis.lrange(this.#key('notes'), from, -1));
  }

  /** Adds these to the journeys that are known to be flaky, and gives them all. */
  async shareFlaky(ids: readonly string[]): Promise<string[]> {
    const { redis, ask } = this.connection;
    if (ids.length > 0) await ask(redis.sadd(this.#key('flaky'), ...ids));
    return ask(redis.smembers(this.#key('flaky')));
  }

  /** A worker says that it is there. */
  async reportWorker(): Promise<void> {
    const { redis, ask } = this.connection;
    await ask(redis.set(this.#key('worker'), 1, 'PX', aliveMs));
  }

  async hasWorker(): Promise<boolean> {
    const { redis, ask } = this.connection;
    return (await ask(redis.exists(this.#key('worker')))) === 1;
  }

  /** Removes what is left of a run that is over. A worker writes to the queue until it notices that. */
  async removeIfOver(): Promise<void> {
    const { redis, ask } = this.connection;
    if (!(await ask(redis.exists(this.#key('spec'))))) await this.remove();
  }

  async remove(): Promise<void> {
    const { redis, prefix, ask } = this.connection;
    await ask(redis.del(['alive', 'spec', 'notes', 'flaky', 'worker'].map((name) => this.#key(name))));
    // BullMQ's own way of emptying a queue writes to it first, so two who do that at once would leave keys behind.
    const pattern = `${`${prefix}:${this.run}`.replace(/[*?[\]\\]/g, '\\$&')}:*`;
    let cursor = '0';
    do {
      const [next, keys] = await ask(redis.scan(cursor, 'MATCH', pattern, 'COUNT', 1000));
      if (keys.length > 0) await ask(redis.unlink(keys));
      cursor = next;
    } while (cursor !== '0');
    await ask(redis.srem(`${prefix}:runs`, this.run));
  }

  #key(name: string): string {
    return `${this.connection.prefix}:${name}:${this.run}`;
  }
}
