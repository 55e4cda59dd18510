// The run's side of a queue: it hands each mutant to whichever worker is free, and takes one judgement for it.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Job, Queue } from 'bullmq';
import { WaylayError } from '../../errors.js';
import type { GuardedWorkspace } from '../../jobs/guard.js';
import type { Project } from '../../project/project.js';
import { count } from '../../report/text.js';
import type { Handover } from '../../trials/campaign.js';
import type { Brief } from '../../trials/inquiry.js';
import type { Judgement } from '../../trials/judge.js';
import { usableJourneys } from '../../trials/map.js';
import { fixedPorts, sharedBetweenTwins } from '../../trials/parallel.js';
import type { Judge, Schedule } from '../../trials/schedule.js';
import { within } from '../../twin/processes.js';
import { folderOf, type Manifest, manifestOf, waylayVersion } from '../source.js';
import { Board, type Errand, type Ticket } from './board.js';
import { connect } from './connection.js';

const pollMs = 200;
const batch = 500;
const mostMinutesAlone = 10;
const resumes = 'The verdicts so far are kept, so the same command goes on from here.';

export class Dispatch {
  /** By job id. An answer that is not awaited here is a second one, and is dropped. */
  readonly #awaited = new Map<string, { resolve(judgement: Judgement): void; reject(error: unknown): void }>();
  readonly #unsent: { name: string; data: Ticket; opts: { jobId: string; attempts: number } }[] = [];
  #jobs = 0;
  #closed = false;

  static async open(
    url: string,
    { project, onProgress, trust, veil }: Pick<GuardedWorkspace, 'project' | 'onProgress' | 'trust' | 'veil'>,
    { runner, command, exact }: Errand['choices'],
  ): Promise<Dispatch> {
    if (trust || veil) {
      throw new WaylayError(
        '--queue cannot be used with --trusted or --redact.',
        'Split the run with --shard instead.',
      );
    }
    const manifest = await manifestOf(project);
    const board = new Board(await connect(url, project.dir), randomUUID());
    const note = (message: string): void => onProgress({ kind: 'note', message });
    return new Dispatch(board, project, manifest, { runner, command, exact }, note);
  }

  private constructor(
    private readonly board: Board,
    private readonly project: Project,
    private readonly manifest: Manifest,
    private readonly choices: Errand['choices'],
    private readonly note: (message: string) => void,
  ) {}

  /** Posts the errand, and gives a lane for each mutant, so that all of them wait in the queue at once. */
  async lanes({ planned, survey, sites }: Handover): Promise<Schedule['lanes']> {
    const { board, project, manifest, choices } = this;
    const shared = sharedBetweenTwins(survey, project.config);
    await board.post({
      waylay: waylayVersion,
      folder: folderOf(project),
      manifest,
      choices,
      planned: planned.map(({ path, source, mutants }) => ({ path, source, mutants })),
      usable: usableJourneys(survey.map).map(({ id }) => id),
      shared,
      ports: fixedPorts(survey, project.config),
    });
    const { address } = board.connection;
    this.note(`Queued ${count(sites.length, 'mutant')} at ${address}, for \`npx waylay worker --queue URL\` to try.`);
    if (shared) this.note(`A machine runs one twin at a time, and each machine needs its own: ${shared}.`);
    const queue = board.openQueue();
    this.#watch(queue)
      .catch((error) => {
        if (!this.#closed) for (const { reject } of this.#awaited.values()) reject(error);
      })
      .finally(() => queue.close().catch(() => {}));
    const lane: Judge = { judge: (brief) => this.#ask(brief), standAside: async () => {}, close: async () => {} };
    return [lane, ...sites.slice(1).map(async () => lane)];
  }

  /** Takes the run off the queue, which tells its workers to stop. */
  async close(): Promise<void> {
    this.#closed = true;
    await within(
      5000,
      this.board.remove().catch(() => {}),
    );
    this.board.connection.redis.disconnect();
  }

  #ask({ site, killers = [] }: Brief): Promise<Judgement> {
    const [jobId, mutant] = [`job-${++this.#jobs}`, site.mutant.id];
    this.#unsent.push({ name: mutant, data: { mutant, killers }, opts: { jobId, attempts: 3 } });
    return new Promise((resolve, reject) => this.#awaited.set(jobId, { resolve, reject }));
  }

  /** Asks rather than listens, so that nothing is missed while the connection is down. */
  async #watch(queue: Queue<Ticket>): Promise<void> {
    const { board } = this;
    const { ask, address } = board.connection;
    let [heard, attendedAt] = [0, performance.now()];
    for (await sleep(0); !this.#closed; await sleep(pollMs)) {
      if (this.#closed) return;
      if (!(await board.renew())) throw new WaylayError(`Redis at ${address} has lost the queue.`, resumes);
      while (this.#unsent.length > 0) await ask(queue.addBulk(this.#unsent.splice(0, batch)));
      for (const message of await board.news(heard)) {
        this.note(message);
        heard++;
      }
      for (const job of await ask(queue.getJobs(['completed', 'failed'], 0, batch))) await ask(this.#settle(job));
      if (await board.isAttended()) attendedAt = performance.now();
      if (performance.now() - attendedAt > mostMinutesAlone * 60_000) {
        const cause = `No worker has served the queue at ${address} for ${mostMinutesAlone} minutes.`;
        throw new WaylayError(cause, `Start one with \`npx waylay worker --queue URL\`. ${resumes}`);
      }
    }
  }

  async #settle(job: Job<Ticket, Judgement | null>): Promise<void> {
    const detail = `No worker could finish with it: ${job.failedReason}`;
    const failed: Judgement = {
      verdict: { kind: 'inconclusive', cause: 'infrastructure', detail },
      trials: [],
      flaky: [],
    };
    await job.remove();
    this.#awaited.get(job.id ?? '')?.resolve(job.returnvalue ?? failed);
    this.#awaited.delete(job.id ?? '');
  }
}
