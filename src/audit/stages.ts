// Takes an audit through its stages.
import { judgeAll } from '../engine/judge-all.js';
import type { JudgedMutant } from '../model/report.js';
import type { QueueClient } from '../scale/queue/client.js';
import { proveFirstKills, proveOverlaps, searchFurther, searchInMatrix } from './kill-search.js';
import type { AuditState } from './state.js';

/** Each takes up where it left off. */
type Stage = readonly [name: string, shareOfBudgetLeft: number, work: () => Promise<void>];

/** The stages of one round need nothing from each other. Side by side, one uses the slots while another sits out a timeout. */
function roundsOf(state: AuditState): Stage[][] {
  const { assertions, blank, weakenings } = state;
  return [
    [
      ['Trying the mutants', 0.5, () => judgeScored(state)],
      ['Making each assertion fail', 0.3, () => assertions.force()],
      ['Running the journeys against a blank twin', 0.2, () => blank.run()],
      ['Dropping steps and waits', 0.2, () => weakenings.lookForRed(({ assertion }) => !assertion)],
    ],
    [
      ['Finding each journey a kill', 0.5, () => proveFirstKills(state)],
      ['Looking for kills that a weaker journey would lose', 0.5, () => searchInMatrix(state)],
    ],
    [['Trying further mutants on journeys and assertions with no kill', 0.5, () => searchFurther(state)]],
    [
      ['Deleting the assertions that no kill depends on', 0.5, () => weakenings.lookForRed(() => true)],
      ['Proving where journeys overlap', 0.5, () => proveOverlaps(state)],
    ],
  ];
}

/** `endsAt` is the end of the budget, on `performance.now()`. The workers of `queue` judge the mutants of the score. */
export async function runStages(
  state: AuditState,
  endsAt: number | undefined,
  queue: QueueClient | undefined,
): Promise<void> {
  const { engine, matrix, weakenings, scored, planned } = state;
  const { history } = engine;
  const costs = planned.slice(0, scored.length).map((site) => history.costOf(site));
  // An audit makes about three times as many attempts as its verdicts need.
  engine.addSlotsFor([...costs, ...costs, ...costs]);
  if (queue) await judgeOnQueue(state, queue);

  function runStage([message, , work]: Stage): Promise<void> {
    engine.context.signal.throwIfAborted();
    engine.context.onProgress({ kind: 'phase', message });
    return work();
  }

  async function runEachForItsShare(end: number): Promise<void> {
    for (const stage of roundsOf(state).flat()) {
      const [, share] = stage;
      engine.deadline = performance.now() + share * (end - performance.now());
      await runStage(stage);
    }
    engine.deadline = Number.POSITIVE_INFINITY;
  }

  async function runToTheEnd(): Promise<void> {
    for (const round of roundsOf(state)) await Promise.all(round.map(runStage));
  }

  const steady = new Set(history.suite.filter(({ id }) => !history.isFlaky(id)));
  /** What rests on a journey that has since been seen to flake needs more proof. Returns whether there was one. */
  function withdrawFlaky(): boolean {
    const flaky = [...steady].filter((journey) => history.isFlaky(journey.id) && steady.delete(journey));
    for (const journey of flaky) for (const record of [matrix, weakenings]) record.withdraw(journey);
    const stands = ({ verdict }: JudgedMutant): boolean =>
      verdict.kind !== 'killed' || !flaky.some(({ id }) => id === verdict.journey);
    state.verdicts = new Map([...state.verdicts].filter(([, judged]) => stands(judged)));
    return flaky.length > 0;
  }

  // Under a budget, every stage gets some time before any gets all that it needs.
  if (endsAt !== undefined) {
    await runEachForItsShare(endsAt);
    withdrawFlaky();
  }
  do await runToTheEnd();
  while (withdrawFlaky());
  state.finished = true;
}

async function judgeScored(state: AuditState): Promise<void> {
  const { engine, matrix, scored, among, verdicts: known } = state;
  await judgeAll(engine, scored, {
    known,
    among,
    afterTrials: (site, judgement) => matrix.takeIn(site, judgement),
    // An interruption may end the audit through another stage, before this one returns.
    onChange(verdicts) {
      state.verdicts = verdicts;
    },
  });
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
