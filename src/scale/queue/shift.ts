// One twin's work for one run: it proves that the journeys pass on this machine, and then judges mutants from the queue.
import type { Job } from 'bullmq';
import { ExitStatus, messageOf, WaylayError } from '../../errors.js';
import type { Workspace } from '../../jobs/workspace.js';
import { oneLine } from '../../report/text.js';
import { journeyName } from '../../report/wording.js';
import { Docket } from '../../trials/docket.js';
import type { Judgement } from '../../trials/judge.js';
import { isUsable, type SuiteMap } from '../../trials/map.js';
import { type Site, switchFiles } from '../../trials/sites.js';
import type { Stage } from '../../trials/stage.js';
import { firstArrangement } from '../../twin/arrangement.js';
import { within } from '../../twin/processes.js';
import type { Board, Errand, Ticket } from './board.js';

export interface Shift extends Pick<Workspace, 'project' | 'redact' | 'onProgress'> {
  readonly board: Board;
  readonly errand: Errand;
  readonly stage: Stage;
  readonly slot: number;
  /** Ends the shift. A mutant that is under way goes back to the queue. */
  readonly signal: AbortSignal;
  readonly onReady: () => Promise<void>;
}

/** A job whose worker has been silent for `lockDuration` goes back to the queue, `maxStalledCount` times at most. */
const stalling = { lockDuration: 6000, lockRenewTime: 2000, stalledInterval: 1000, maxStalledCount: 3 };

export async function workShift(shift: Shift): Promise<void> {
  const { board, signal } = shift;
  const ended = new Promise<undefined>((resolve) => signal.addEventListener('abort', () => resolve(undefined)));
  const judge = await Promise.race([prepare(shift), ended]);
  if (!judge || signal.aborted) return;
  await shift.onReady();

  const { bull, redis, prefix } = board.connection;
  const fault = new AbortController();
  async function take(job: Job<Ticket>, token?: string): Promise<Judgement> {
    const judgement = await Promise.race([judge?.(job.data), ended]).catch((error) => {
      fault.abort(error);
      throw new Error(shift.redact({ message: messageOf(error) }).message);
    });
    // What was seen while the twin was being ended shows nothing.
    if (judgement && !signal.aborted) return judgement;
    await job.moveToWait(token);
    throw new bull.WaitingError();
  }
  const worker = new bull.Worker(board.run, take, { connection: redis, prefix, ...stalling }).on('error', () => {});
  const faulted = new Promise((resolve) => fault.signal.addEventListener('abort', resolve));
  await Promise.race([ended, faulted]);
  await within(5000, worker.close());
  fault.signal.throwIfAborted();
}

/** The twin makes a map of its own, so that its waits and its trust in each journey come from this machine. */
async function prepare(shift: Shift): Promise<(ticket: Ticket) => Promise<Judgement>> {
  const { board, errand, project, slot, redact } = shift;
  const { files, sites } = switchFiles(errand.planned);
  const arrangement = firstArrangement(
    project,
    files.map(({ path }) => path),
  );
  const lane = await shift.stage.openLane({ files, arrangement, slot });
  if (slot > 0) await lane.standAside(errand.ports);
  const { map } = await lane.survey();
  refuseUnfit(map, errand);
  const docket = new Docket(map, errand.choices.exact ?? false);
  const byId = new Map(sites.map((site) => [site.mutant.id, site]));
  const knownFlaky = (): string[] => [...docket.records].flatMap(([id, { flaky }]) => (flaky ? id : []));
  await board.shareFlaky(knownFlaky());

  return async ({ mutant, killers }) => {
    const site = byId.get(mutant) as Site;
    docket.learn({ ...unseen, flaky: await board.shareFlaky([]) });
    const reachedBy = docket.reaching(site).map(({ id }) => id);
    const judgement = reachedBy.length > 0 ? await lane.judge({ ...docket.briefFor(site), killers }) : unseen;
    await board.shareFlaky(docket.learn(judgement));
    shift.onProgress({ kind: 'verdict', mutant: { ...site.mutant, ...judgement, reachedBy } });
    return redact({ ...judgement, flaky: knownFlaky() });
  };
}

const unseen: Judgement = {
  verdict: {
    kind: 'inconclusive',
    cause: 'unseen',
    detail: "The line ran for the run's map, but not for the worker's.",
  },
  trials: [],
  flaky: [],
};

/** A journey that cannot run here would let mutants survive, and one that runs only here is in no report. */
function refuseUnfit({ journeys }: SuiteMap, { usable }: Errand): void {
  const wanted = new Set(usable);
  const odd = journeys.find((mapped) => isUsable(mapped) !== wanted.has(mapped.journey.id));
  if (!odd && journeys.filter(isUsable).length === wanted.size) return;
  const fate = odd?.standing === 'skipped' ? 'is skipped' : `fails (${oneLine(odd?.failure?.message ?? '', 200)})`;
  const contrast = odd && isUsable(odd) ? 'passes here, but not for the run' : `passes for the run, but ${fate} here`;
  throw new WaylayError(
    odd ? `"${journeyName(odd.journey)}" ${contrast}.` : 'The run has journeys that the suite here lacks.',
    "Give the worker the same packages, browsers, services and environment as the run's machine.",
    ExitStatus.untrusted,
  );
}
