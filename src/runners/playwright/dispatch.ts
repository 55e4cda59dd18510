// Runs tests in order by Playwright's rules: set-up projects, serial groups and retries.
import { groupBy } from '../../base/collections.js';
import type { JourneyRun, RunRequest } from '../runner.js';
import { wentWrong } from './outcome.js';
import { type Dispatch, runGroup, type Try } from './run-group.js';
import type { Test } from './suite.js';

/** Passes runs on in the order of `tests`, whichever ends first. A test with no run must be passed on as undefined. */
export function inSuiteOrder(
  tests: readonly Test[],
  onRun: RunRequest['onRun'],
): (id: string, run: JourneyRun | undefined) => boolean {
  const ended = new Map<string, JourneyRun | undefined>();
  let [next, goOn] = [0, true];
  return (id, run) => {
    if (!ended.has(id)) ended.set(id, run);
    for (let test = tests[next]; test && ended.has(test.journey.id); test = tests[++next]) {
      const due = ended.get(test.journey.id);
      if (due && goOn) goOn = onRun(due);
    }
    return goOn;
  };
}

function mayRetry({ test, run, end }: Try, { repeatTimeout }: RunRequest): boolean {
  const messages = end?.errors.map(({ message = '' }) => message) ?? [run.failure?.message ?? ''];
  const allows = ({ count, condition }: Test['retries'][number]): boolean =>
    run.tries <= count &&
    (!condition || messages.some((text) => new RegExp(condition.source, condition.flags).test(text)));
  return run.status === 'failed' && !repeatTimeout && !end?.hasNonRetriableError && test.retries.some(allows);
}

export async function dispatch(tests: readonly Test[], request: RunRequest, context: Dispatch): Promise<void> {
  const { troubled, workers } = context;
  const report = inSuiteOrder(tests, request.onRun);
  const retries = new Map<Test, number>();
  const settled = new Set<Test>();
  let goOn = true;

  function settle(test: Test, run: JourneyRun | undefined): void {
    if (run && wentWrong(run)) troubled.add(test.journey.id);
    settled.add(test);
    goOn = report(test.journey.id, run);
  }

  /** Runs a group up to its first failure. Resolves to the tests that are to be retried. */
  async function runOnce(group: readonly Test[]): Promise<readonly Test[]> {
    // A serial group is retried whole, so its passes are not final until it has ended.
    const unsettled: Try[] = [];
    const unknown = await runGroup(group, retries, request, context, (one) => {
      if (wentWrong(one.run) || (one.test.serial && one.test.retries.length > 0)) unsettled.push(one);
      else settle(one.test, one.run);
    });
    const failed = unsettled.find((one) => mayRetry(one, request))?.test;
    const again = group.filter((test) => test === failed || (failed?.serial && test.serial === failed.serial));
    for (const test of again) retries.set(test, (retries.get(test) ?? 0) + 1);
    for (const { test, run } of unsettled) if (!again.includes(test)) settle(test, run);
    for (const test of unknown) settle(test, undefined);
    // Playwright gives a retry a new worker, and journeys may count on that.
    if (failed) await workers.drop(() => true);
    return again;
  }

  for (const phase of groupBy(tests, ({ phase }) => phase).values()) {
    const queue: (readonly Test[])[] = [...groupBy(phase, ({ workerGroup }) => workerGroup).values()];
    for (let group = queue.shift(); group && goOn && !request.signal.aborted; group = queue.shift()) {
      for (const test of group) {
        const isBlocked = test.journey.needs.some((id) => troubled.has(id));
        if (isBlocked) settle(test, { journey: test.journey, status: 'blocked', ms: 0, tries: 0 });
      }
      const runnable = group.filter((test) => !settled.has(test));
      const again = runnable.length > 0 && goOn ? await runOnce(runnable) : [];
      const deferred = again.filter(({ defersRetries }) => defersRetries);
      const rest = runnable.filter((test) => !settled.has(test) && !deferred.includes(test));
      if (rest.length > 0) queue.unshift(rest);
      if (deferred.length > 0) queue.push(deferred);
    }
  }
}
