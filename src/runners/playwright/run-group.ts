// Gives one group of tests to a worker, with the variables that it should inherit, and reads what comes back.
import { isInfrastructure } from '../infrastructure.js';
import type { JourneyRun, RunRequest } from '../runner.js';
import { runOf, wentWrong } from './outcome.js';
import type { EventsByTest, TestEnd, WorkerRecipe } from './protocol.cjs';
import type { Test } from './suite.js';
import type { Workers } from './workers.js';

export interface Dispatch {
  readonly dir: string;
  readonly recipe: WorkerRecipe;
  readonly workers: Workers;
  /** What each project's journeys added to the environment, by its name. Its dependants inherit that. */
  readonly producedEnv: Map<string, NodeJS.ProcessEnv>;
  /** The ids of the journeys that have gone wrong in this run. */
  readonly troubled: Set<string>;
  /** Present if the project's reporters will want to hear how each test went. */
  readonly sentEvents?: EventsByTest;
  /** Whether other workers run beside these. */
  readonly parallel?: boolean;
}

/** One try of a test. It has no `end` if the worker failed first. */
export interface Try {
  readonly test: Test;
  readonly run: JourneyRun;
  readonly end?: TestEnd;
}

/** Reports each test up to the first that goes wrong. Resolves to the tests that the worker did not find. */
export async function runGroup(
  group: readonly Test[],
  retries: ReadonlyMap<Test, number>,
  { repeatTimeout, signal }: RunRequest,
  { dir, recipe, workers, producedEnv, sentEvents, parallel }: Dispatch,
  onTry: (one: Try) => void,
): Promise<readonly Test[]> {
  const { project } = group[0] as Test;
  const sources = [...project.dependencies, `teardown of ${project.name}`];
  const inherited = Object.assign({}, ...sources.map((name) => producedEnv.get(name)));
  const worker = await workers.for(group[0] as Test, recipe, inherited);
  const settings = { repeatTimeout, tag: parallel ? workers.index : undefined, sendsEverything: Boolean(sentEvents) };
  const waiting = new Map(group.map((test) => [test.id, test]));
  let failed = false;

  const result = await worker.run(group, retries, settings, (end, events) => {
    const test = waiting.get(end.testId);
    if (!test || failed) return;
    waiting.delete(test.id);
    const retry = retries.get(test) ?? 0;
    if (sentEvents) sentEvents[test.id] = Object.assign(sentEvents[test.id] ?? [], { [retry]: events });
    const run = runOf(test, end, retry + 1, dir);
    failed = wentWrong(run);
    onTry({ test, run, end });
  });
  const produced = { ...inherited, ...producedEnv.get(project.name), ...result.producedEnv };
  producedEnv.set(project.name, produced);
  if (project.teardown) producedEnv.set(`teardown of ${project.teardown}`, produced);

  const unknown = group.filter(({ id }) => result.unknown.includes(id));
  if (failed || signal.aborted || unknown.length > 0) return unknown;
  const [next] = waiting.values();
  if (!next) {
    if (result.fatal) workers.onFault(result.fatal);
  } else if (result.fatal || waiting.size === group.length) {
    const { message = 'The worker ran nothing.', infrastructure = true } = result.fatal ?? {};
    const status = infrastructure || isInfrastructure(message) ? 'infrastructure' : 'failed';
    const tries = (retries.get(next) ?? 0) + 1;
    onTry({ test: next, run: { journey: next.journey, status, ms: 0, tries, failure: { how: 'crash', message } } });
  }
  return [];
}
