// The run's side of a queue: it hands each mutant to whichever worker is free, and takes one judgement for it.

import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Job, Queue } from 'bullmq';
import { orAbort } from '../../base/abort.js';
import { sum } from '../../base/collections.js';
import { WaylayError } from '../../base/errors.js';
import { count } from '../../base/text.js';
import type { Engine } from '../../engine/engine.js';
import type { RemoteSlots } from '../../engine/judge-all.js';
import { fixedPorts, sharedBetweenTwins } from '../../engine/parallel.js';
import type { Judgement } from '../../judge/judge.js';
import { usableJourneys } from '../../mapping/map.js';
import type { Project } from '../../project/project.js';
import type { Site } from '../../slot/sites.js';
import { within } from '../../twin/processes.js';
import type { RunSession } from '../../verifier/run-session.js';
import { type FileHashes, fileHashesOf, folderOf, waylayVersion } from '../source.js';
import { connect } from './connection.js';
import { type MutantJob, RunKeys, type RunSpec } from './run-keys.js';

const pollMs = 200;
const checkEveryMs = 2000;
const batch = 500;
const mostMinutesAlone = 10;
const missedByWorker = {
  kind: 'inconclusive',
  cause: 'unseen',
  detail: "The line ran for the run's map, but not for the worker's.",
} as const;
const resumes = 'The verdicts so far are kept, so the same command goes on from here.';

export interface QueueRequest {
  /** Of a Redis server. */
  readonly url: string;
  readonly choices: RunSpec['choices'];
}

export class QueueClient implements RemoteSlots {
  /** By job id. An answer that is not awaited here is a second one, and is dropped. */
  readonly #awaited = new Map<string, { resolve(judgement: Judgement): void; reject(error: unknown): void }>();
  readonly #unsent: { name: string; data: MutantJob; opts: { jobId: string; attempts: number } }[] = [];
  #jobs = 0;
  #nextCheck = 0;
  #posted: Promise<void> | undefined;
  #closed = false;

  static async open(
    session: Pick<RunSession, 'project' | 'onProgress' | 'trustedVerifier' | 'journeyRedactor'>,
    { url, choices }: QueueRequest,
  ): Promise<QueueClient> {
    const { project, onProgress, trustedVerifier, journeyRedactor } = session;
    if (trustedVerifier || journeyRedactor) {
      throw new WaylayError(
        '--queue cannot be used with --trusted or --redact.',
        'Split the run with --shard instead.',
      );
    }
    const hashes = await fileHashesOf(project);
    const keys = new RunKeys(await connect(url, project.dir), randomUUID());
    const note = (message: string): void => onProgress({ kind: 'note', message });
    return new QueueClient(keys, project, hashes, choices, note);
  }

  private constructor(
    private readonly keys: RunKeys,
    private readonly project: Project,
    private readonly hashes: FileHashes,
    private readonly choices: RunSpec['choices'],
    private readonly note: (message: string) => void,
  ) {}

  async open(engine: Engine, sites: readonly Site[]): Promise<(site: Site) => Promise<Judgement>> {
    this.#posted ??= this.#post(engine, sites.length);
    await this.#posted;
    return (site) => this.#judge(engine, site);
  }

  async #post(engine: Engine, queued: number): Promise<void> {
    const { keys, project, hashes, choices } = this;
    const { mapping } = engine;
    const shared = sharedBetweenTwins(mapping, project.config);
    // A worker on this machine needs the twin's ports and data.
    await engine.pause();
    await keys.post({
      waylay: waylayVersion,
      folder: folderOf(project),
      hashes,
      choices,
      planned: engine.files,
      killers: engine.setup.killers,
      usable: usableJourneys(mapping.map).map(({ id }) => id),
      shared,
      ports: fixedPorts(mapping, project.config),
    });
    const { address } = keys.connection;
    this.note(`Queued ${count(queued, 'mutant')} at ${address}, for \`npx waylay worker --queue URL\` to try.`);
    if (shared) this.note(`A machine runs one twin at a time, and each machine needs its own: ${shared}.`);
    const queue = keys.openQueue();
    this.#watch(queue)
      .catch((error) => {
        if (!this.#closed) for (const { reject } of this.#awaited.values()) reject(error);
      })
      .finally(() => queue.close().catch(() => {}));
  }

  async #judge({ history, context }: Engine, site: Site): Promise<Judgement> {
    const { orderDependent, trackRecords } = history.inputFor(site);
    const flaky = [...trackRecords.keys()].filter((id) => history.isFlaky(id));
    const asked = this.#ask({ mutant: site.mutant.id, flaky, orderDependent });
    const judgement = await orAbort(asked, context.signal);
    history.learn(judgement, site);
    const isMissed = judgement.verdict.kind === 'unreached' && history.reaching(site).length > 0;
    return isMissed ? { ...judgement, verdict: missedByWorker } : judgement;
  }

  /** Takes the run off the queue, which tells its workers to stop. */
  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    await within(
      5000,
      this.keys.remove().catch(() => {}),
    );
    this.keys.connection.redis.disconnect();
  }

  #ask(data: MutantJob): Promise<Judgement> {
    const jobId = `job-${++this.#jobs}`;
    this.#unsent.push({ name: data.mutant, data, opts: { jobId, attempts: 3 } });
    return new Promise((resolve, reject) => this.#awaited.set(jobId, { resolve, reject }));
  }

  /** Polls, and does not subscribe, so that nothing is missed while the connection is down. */
  async #watch(queue: Queue<MutantJob>): Promise<void> {
    const { keys } = this;
    const { ask, address } = keys.connection;
    let [notesRead, workerSeenAt] = [0, performance.now()];
    for (await sleep(0); !this.#closed; await sleep(pollMs)) {
      if (this.#closed) return;
      if (!(await keys.renew()) || !(await this.#holdsEveryJob(queue))) {
        const remedy = `If it ran short of memory, set its maxmemory-policy to noeviction. ${resumes}`;
        throw new WaylayError(`Redis at ${address} has lost the queue, or a part of it.`, remedy);
      }
      while (this.#unsent.length > 0) await ask(queue.addBulk(this.#unsent.splice(0, batch)));
      for (const message of await keys.notes(notesRead)) {
        this.note(message);
        notesRead++;
      }
      // A job that was evicted a moment ago is listed as undefined.
      const finished = await ask(queue.getJobs(['completed', 'failed'], 0, batch));
      for (const job of finished.filter(Boolean)) await ask(this.#settle(job));
      if (await keys.hasWorker()) workerSeenAt = performance.now();
      if (performance.now() - workerSeenAt > mostMinutesAlone * 60_000) {
        const cause = `No worker has served the queue at ${address} for ${mostMinutesAlone} minutes.`;
        throw new WaylayError(cause, `Start one with \`npx waylay worker --queue URL\`. ${resumes}`);
      }
    }
  }

  /**
   * A server that evicts keys can drop a job, or the list that it waits in, and no answer would ever come. Jobs leave only
   * through `#settle`, so each one that was sent and is still awaited must be there.
   */
  async #holdsEveryJob(queue: Queue<MutantJob>): Promise<boolean> {
    if (performance.now() < this.#nextCheck) return true;
    this.#nextCheck = performance.now() + checkEveryMs;
    const { redis, ask } = this.keys.connection;
    const unsent = new Set(this.#unsent.map(({ opts }) => opts.jobId));
    const sent = [...this.#awaited.keys()].filter((id) => !unsent.has(id)).map((id) => queue.toKey(id));
    if (sent.length === 0) return true;
    const listed = sum(Object.values(await ask(queue.getJobCounts())));
    return listed >= sent.length && (await ask(redis.exists(sent))) === sent.length;
  }

  async #settle(job: Job<MutantJob, Judgement | null>): Promise<void> {
    const detail = `No worker could finish with it: ${job.failedReason}`;
    const failed: Judgement = {
      verdict: { kind: 'inconclusive', cause: 'infrastructure', detail },
      trials: [],
      flaky: [],
      orderDependent: [],
    };
    await job.remove();
    this.#awaited.get(job.id ?? '')?.resolve(job.returnvalue ?? failed);
    this.#awaited.delete(job.id ?? '');
  }
}
