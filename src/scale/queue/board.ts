// What runs and workers leave for each other in Redis. A run posts one errand, and then a job for each mutant.
import type { Queue } from 'bullmq';
import type { PlannedFile } from '../../plan/mutant.js';
import type { RunnerName } from '../../project/config-schema.js';
import type { Manifest } from '../source.js';
import type { Connection } from './connection.js';

/** All that a worker needs to bring up the same twin. Every version of waylay must be able to read `waylay`. */
export interface Errand {
  readonly waylay: string;
  readonly folder: string;
  readonly manifest: Manifest;
  readonly choices: { readonly runner?: RunnerName; readonly command?: string; readonly exact?: boolean };
  readonly planned: readonly Pick<PlannedFile, 'path' | 'source' | 'mutants'>[];
  /** The ids of the journeys that passed for the run's own map. */
  readonly usable: readonly string[];
  /** What two twins on one machine would share, if anything. */
  readonly shared?: string;
  /** The ports that a second twin on a machine has to keep off. */
  readonly ports: readonly number[];
}

/** A job's data. Its result is a `Judgement`. */
export interface Ticket {
  readonly mutant: string;
  readonly killers: readonly string[];
}

/** A run that has been silent for this long has gone. Its keys are removed once `keptMs` have passed too. */
const aliveMs = 30_000;
const keptMs = 3_600_000;

/** The keys of one run. */
export class Board {
  /** The runs that are waiting for workers. It tidies up after those that died. */
  static async posted(connection: Connection): Promise<Board[]> {
    const { redis, prefix, ask } = connection;
    const live: Board[] = [];
    for (const run of await ask(redis.smembers(`${prefix}:runs`))) {
      const board = new Board(connection, run);
      if (await board.isLive()) live.push(board);
      else await board.tidy();
    }
    return live;
  }

  constructor(
    readonly connection: Connection,
    readonly run: string,
  ) {}

  openQueue(): Queue<Ticket> {
    const { bull, redis, prefix } = this.connection;
    const streams = { events: { maxLen: 100 } };
    return new bull.Queue<Ticket>(this.run, { connection: redis, prefix, streams }).on('error', () => {});
  }

  async post(errand: Errand): Promise<void> {
    const { redis, prefix, ask } = this.connection;
    await ask(redis.set(this.#key('errand'), JSON.stringify(errand), 'PX', keptMs));
    await this.renew();
    await ask(redis.sadd(`${prefix}:runs`, this.run));
  }

  /** Resolves to whether Redis still holds the run. */
  async renew(): Promise<boolean> {
    const { redis, ask } = this.connection;
    await ask(redis.set(this.#key('alive'), 1, 'PX', aliveMs));
    return (await ask(redis.pexpire(this.#key('errand'), keptMs))) === 1;
  }

  async isLive(): Promise<boolean> {
    const { redis, ask } = this.connection;
    return (await ask(redis.exists(this.#key('alive')))) === 1;
  }

  async errand(): Promise<Errand | undefined> {
    const { redis, ask } = this.connection;
    return JSON.parse((await ask(redis.get(this.#key('errand')))) ?? 'null') ?? undefined;
  }

  /** Leaves a line for the run to print. */
  async tell(message: string): Promise<void> {
    const { redis, ask } = this.connection;
    await ask(redis.multi().rpush(this.#key('news'), message).pexpire(this.#key('news'), keptMs).exec());
  }

  async news(from: number): Promise<string[]> {
    const { redis, ask } = this.connection;
    return ask(redis.lrange(this.#key('news'), from, -1));
  }

  /** Adds these to the journeys that are known to be flaky, and gives them all. */
  async shareFlaky(ids: readonly string[]): Promise<string[]> {
    const { redis, ask } = this.connection;
    if (ids.length > 0) await ask(redis.sadd(this.#key('flaky'), ...ids));
    return ask(redis.smembers(this.#key('flaky')));
  }

  /** A worker says that it is there. */
  async attend(): Promise<void> {
    const { redis, ask } = this.connection;
    await ask(redis.set(this.#key('attended'), 1, 'PX', aliveMs));
  }

  async isAttended(): Promise<boolean> {
    const { redis, ask } = this.connection;
    return (await ask(redis.exists(this.#key('attended')))) === 1;
  }

  /** Removes what is left of a run that is over. A worker writes to the queue until it notices that. */
  async tidy(): Promise<void> {
    const { redis, ask } = this.connection;
    if (!(await ask(redis.exists(this.#key('errand'))))) await this.remove();
  }

  async remove(): Promise<void> {
    const { redis, prefix, ask } = this.connection;
    await ask(redis.del(['alive', 'errand', 'news', 'flaky', 'attended'].map((name) => this.#key(name))));
    // BullMQ's own way of emptying a queue writes to it first, so two who tidy at once would leave keys behind.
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
