// Runs tests in order by Playwright's rules: set-up projects, serial groups and retries.
import { isInfrastructure } from '../infrastructure.js';
import type { JourneyRun, RunRequest } from '../runner.js';
import { runOf } from './outcome.js';
import type { WorkerRecipe } from './protocol.cjs';
import type { Test } from './suite.js';
import type { Workers } from './workers.js';

export interface Dispatch {
  readonly dir: string;
  readonly recipe: WorkerRecipe;
  readonly workers: Workers;
  /** What each project's journeys added to the environment, by its name. Its dependants inherit that. */
  readonly producedEnv: Map<string, NodeJS.ProcessEnv>;
  /** Places at which a journey goes on after a wait has timed out. Such a wait must run its course. */
  readonly unhurried: Set<string>;
  /** The ids of the journeys that have gone wrong in this run. */
  readonly troubled: Set<string>;
  /** Whether other workers run beside these. */
  readonly abreast?: boolean;
}

const wentWrong = ({ status }: JourneyRun): boolean => status !== 'passed' && status !== 'skipped';

export async function dispatch(tests: readonly Test[], request: RunRequest, context: Dispatch): Promise<void> {
  const { troubled } = context;
  const tries = new Map<Test, number>();
  let waiting = [...tests];
  let goOn = true;

  function report(run: JourneyRun): void {
    if (wentWrong(run)) troubled.add(run.journey.id);
    waiting = waiting.filter(({ journey }) => journey !== run.journey);
    goOn = request.onRun(run) && goOn;
  }

  for (let first = waiting[0]; first && goOn && !request.signal.aborted; first = waiting[0]) {
    if (first.journey.needs.some((id) => troubled.has(id))) {
      report({ journey: first.journey, status: 'blocked', ms: 0, tries: 0 });
      continue;
    }
    const retry = tries.get(first) ?? 0;
    const group = groupAt(waiting, (test) => (tries.get(test) ?? 0) === retry);
    // A serial group is retried whole, so its passes are held back until it ends.
    let held: [Test, JourneyRun][] = [];
    const release = (): void => {
      for (const [, run] of held.splice(0)) report(run);
    };
    let again = false;
    const unknown = await runGroup(group, retry, request, context, (test, run) => {
      if (held[0] && held[0][0].serial !== test.serial) release();
      again = run.status === 'failed' && retry < test.retries && !request.patience && !run.overtaken;
      if (again) {
        for (const member of test.serial ? group.filter(({ serial }) => serial === test.serial) : [test])
          tries.set(member, retry + 1);
        held = [];
        return;
      }
      held.push([test, run]);
      if (!test.serial || test.retries === 0) release();
    });
    release();
    waiting = waiting.filter(({ id }) => !unknown.includes(id));
    // Playwright gives a retry a new worker, and journeys may count on that.
    if (again) await context.workers.drop(() => true);
  }
}

/** The leading tests that one worker runs in one go, sharing their `beforeAll` hooks. */
function groupAt(waiting: readonly Test[], sameTry: (test: Test) => boolean): Test[] {
  const [first] = waiting;
  const end = waiting.findIndex(
    (test) => test.file !== first?.file || test.workerHash !== first.workerHash || !sameTry(test),
  );
  return waiting.slice(0, end < 0 ? undefined : end);
}

/** Reports each test up to the first that goes wrong. Returns the ids that the worker does not know. */
async function runGroup(
  group: readonly Test[],
  retry: number,
  { patience, hurry, signal }: RunRequest,
  { dir, recipe, workers, producedEnv, unhurried, abreast }: Dispatch,
  onRun: (test: Test, run: JourneyRun) => void,
): Promise<readonly string[]> {
  const { project } = group[0] as Test;
  const sources = [...project.dependencies, `teardown of ${project.name}`];
  const inherited = Object.assign({}, ...sources.map((name) => producedEnv.get(name)));
  const worker = await workers.for(group[0] as Test, recipe, inherited);
  let failed = false;
  const pace = { patience, hurryExcept: hurry ? [...unhurried] : undefined, tag: abreast ? workers.index : undefined };
  const result = await worker.run(group, retry, pace, (end) => {
    if (end.overtakenAt) unhurried.add(end.overtakenAt);
    const test = group.find(({ id }) => id === end.testId) as Test;
    const run = runOf(test, end, retry + 1, dir);
    if (!failed) onRun(test, run);
    failed ||= wentWrong(run);
  });
  const produced = { ...inherited, ...producedEnv.get(project.name), ...result.producedEnv };
  producedEnv.set(project.name, produced);
  if (project.teardown) producedEnv.set(`teardown of ${project.teardown}`, produced);

  const next = group.find(({ id }) => !result.ended.has(id));
  if (next && !failed && !signal.aborted && result.unknown.length === 0 && (result.fatal || result.ended.size === 0)) {
    const { message = 'The worker ran nothing.', infrastructure = true } = result.fatal ?? {};
    const status = infrastructure || isInfrastructure(message) ? 'infrastructure' : 'failed';
    onRun(next, { journey: next.journey, status, ms: 0, tries: retry + 1, failure: { how: 'crash', message } });
  }
  return result.unknown;
}
