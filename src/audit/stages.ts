// Takes an audit through its stages.
import { judgeAll } from '../engine/judge-all.js';
import type { JudgedMutant } from '../model/report.js';
import type { QueueClient } from '../scale/queue/client.js';
import type { Site } from '../slot/sites.js';
import { proveFirstKills, proveOverlaps, searchFurther, searchInMatrix } from './kill-search.js';
import type { AuditState } from './state.js';

/** `endsAt` is the end of the budget, on `performance.now()`. The workers of `queue` judge the mutants of the score. */
export async function runStages(
  state: AuditState,
  endsAt: number | undefined,
  queue: QueueClient | undefined,
): Promise<void> {
  const { engine, matrix, assertions, blank, weakenings, scored, planned } = state;
  const { history } = engine;
  const costs = planned.slice(0, scored.length).map((site) => history.costOf(site));
  // An audit makes about three times as many attempts as its verdicts need.
  engine.addSlotsFor([...costs, ...costs, ...costs]);
  if (queue) await judgeOnQueue(state, queue);

  // Each stage takes up where it left off. Under a budget it first gets a share of the time left, so that all get some.
  const stages: [name: string, share: number, work: () => Promise<void>][] = [
    ['Trying the mutants', 0.5, () => judgeScored(state)],
    ['Making each assertion fail', 0.3, () => assertions.force()],
    ['Running the journeys against a blank twin', 0.2, () => blank.run()],
    ['Finding each journey a kill', 0.4, () => proveFirstKills(state)],
    ['Dropping steps and waits', 0.3, () => weakenings.lookForRed(({ assertion }) => !assertion)],
    ['Looking for kills that a weaker journey would lose', 0.5, () => searchInMatrix(state)],
    ['Trying further mutants on journeys and assertions with no kill', 0.5, () => searchFurther(state)],
    ['Deleting the assertions that no kill depends on', 0.5, () => weakenings.lookForRed(() => true)],
    ['Proving where journeys overlap', 0.5, () => proveOverlaps(state)],
  ];
  const steady = new Set(history.suite.filter(({ id }) => !history.isFlaky(id)));
  for (let [isShared, again] = [endsAt !== undefined, true]; again; isShared = false) {
    for (const [message, share, work] of stages) {
      engine.context.signal.throwIfAborted();
      const now = performance.now();
      engine.deadline = isShared ? now + share * ((endsAt ?? now) - now) : Number.POSITIVE_INFINITY;
      engine.context.onProgress({ kind: 'phase', message });
      await work();
    }
    // What rests on a journey that has since been seen to flake needs more proof.
    const flaky = [...steady].filter((journey) => history.isFlaky(journey.id) && steady.delete(journey));
    for (const journey of flaky) for (const record of [matrix, weakenings]) record.withdraw(journey);
    const stands = ({ verdict }: JudgedMutant): boolean =>
      verdict.kind !== 'killed' || !flaky.some(({ id }) => id === verdict.journey);
    state.verdicts = new Map([...state.verdicts].filter(([, judged]) => stands(judged)));
    again = isShared || flaky.length > 0;
  }
  state.finished = true;
}

async function judgeScored(state: AuditState): Promise<void> {
  const { engine, matrix, scored, among, verdicts: known } = state;
  const afterTrials = (site: Site, judged: JudgedMutant): Promise<void> => matrix.takeIn(site, judged);
  state.verdicts = await judgeAll(engine, scored, { known, among, afterTrials });
}

/** The matrix waits until the workers are done, since a worker on this machine needs the twin's ports and data. */
async function judgeOnQueue(state: AuditState, remote: QueueClient): Promise<void> {
  const { engine, matrix, scored, planned } = state;
  const verdicts = await judgeAll(engine, scored, { remote }).finally(() => remote.close());
  // What a worker could not judge gets another try here.
  state.verdicts = new Map([...verdicts].filter(([, { verdict }]) => verdict.kind !== 'inconclusive'));
  const tried = planned.filter(({ mutant }) => state.verdicts.get(mutant.id)?.trials.length);
  await engine.each(tried, (site) => matrix.takeIn(site, verdicts.get(site.mutant.id) as JudgedMutant));
}
