// A worker's part in one run: it checks that the journeys pass on this machine, and then judges mutants from the queue.
import type { Job } from 'bullmq';
import { orAbort } from '../../base/abort.js';
import { ExitStatus, WaylayError } from '../../base/errors.js';
import { count, oneLine } from '../../base/text.js';
import type { Engine } from '../../engine/engine.js';
import type { Judgement } from '../../judge/judge.js';
import { isUsable, type SuiteMap } from '../../mapping/map.js';
import { journeyName } from '../../model/journey.js';
import type { Site } from '../../slot/sites.js';
import { within } from '../../twin/processes.js';
import type { MutantJob, RunKeys, RunSpec } from './run-keys.js';

export interface QueueWork {
  readonly keys: RunKeys;
  readonly spec: RunSpec;
  readonly slots: number;
  /** The run is over, or the worker is told to stop. A mutant that is under way goes back to the queue. */
  readonly signal: AbortSignal;
  onReady(): Promise<void>;
}

/** A job whose worker has been silent for `lockDuration` goes back to the queue, `maxStalledCount` times at most. */
const stalling = { lockDuration: 6000, lockRenewTime: 2000, stalledInterval: 1000, maxStalledCount: 3 };

/** Resolves, once the signal has fired, to the number of mutants that it judged. */
export async function judgeFromQueue(engine: Engine, work: QueueWork): Promise<number> {
  const { keys, spec, slots, signal } = work;
  const { onProgress } = engine.context;
  const sites = new Map(engine.instrumented.sites.map((site) => [site.mutant.id, site]));
  let judged = 0;

  async function judge({ mutant, flaky, orderDependent }: MutantJob): Promise<Judgement> {
    const { history } = engine;
    const site = sites.get(mutant) as Site;
    history.learnOf({ flaky: await keys.shareFlaky(flaky), orderDependent });
    const reachedBy = history.reaching(site).map(({ id }) => id);
    const judgement = await engine.judge(site);
    await keys.shareFlaky(judgement.flaky);
    onProgress({ kind: 'verdict', mutant: { ...site.mutant, ...judgement, reachedBy } });
    onProgress({ kind: 'phase', message: `Tried ${count(++judged, 'mutant')}` });
    return judgement;
  }

  const { bull, redis, prefix } = keys.connection;
  const fault = new AbortController();
  async function take(job: Job<MutantJob>, token?: string): Promise<Judgement> {
    const judgement = await orAbort(judge(job.data), signal).catch((error) => {
      if (signal.aborted) return undefined;
      fault.abort(error);
      throw error;
    });
    // What was seen while the twin was being ended shows nothing.
    if (judgement && !signal.aborted) return judgement;
    await job.moveToWait(token);
    throw new bull.WaitingError();
  }

  try {
    // The worker makes its own map, so that its timeouts and its trust in each journey come from this machine.
    refuseOtherSuite(await orAbort(engine.map(), signal), spec);
    engine.addSlotsFor(Array.from({ length: slots }, () => 0));
  } catch (error) {
    if (signal.aborted) return judged;
    throw error;
  }
  await work.onReady();
  const worker = new bull.Worker(keys.run, take, { connection: redis, prefix, concurrency: slots, ...stalling });
  worker.on('error', () => {});
  await orAbort(orAbort(new Promise(() => {}), signal), fault.signal).catch(() => {});
  await within(5000, worker.close());
  fault.signal.throwIfAborted();
  return judged;
}

/** A journey that cannot run here would let mutants survive, and one that runs only here is in no report. */
function refuseOtherSuite({ journeys }: SuiteMap, { usable }: RunSpec): void {
  const wanted = new Set(usable);
  const odd = journeys.find((mapped) => isUsable(mapped) !== wanted.has(mapped.journey.id));
  if (!odd && journeys.filter(isUsable).length === wanted.size) return;
  const outcome = odd?.standing === 'skipped' ? 'is skipped' : `fails (${oneLine(odd?.failure?.message ?? '', 200)})`;
  const contrast =
    odd && isUsable(odd) ? 'passes here, but not for the run' : `passes for the run, but ${outcome} here`;
  throw new WaylayError(
    odd ? `"${journeyName(odd.journey)}" ${contrast}.` : 'The run has journeys that the suite here lacks.',
    "Give the worker the same packages, browsers, services and environment as the run's machine.",
    ExitStatus.untrusted,
  );
}
