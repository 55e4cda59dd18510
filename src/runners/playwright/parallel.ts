// Spreads tests over several workers, as Playwright would: one project at a time, and each group on one worker.
import { groupBy } from '../../base/collections.js';
import type { JourneyRun, RunRequest } from '../runner.js';
import { dispatch, inSuiteOrder } from './dispatch.js';
import type { Dispatch } from './run-group.js';
import type { Test } from './suite.js';
import type { Workers } from './workers.js';

/** How many workers the tests would keep busy. */
export function widthOf(tests: readonly Test[]): number {
  const widths = [...groupBy(tests, ({ project }) => project)].map(([project, own]) =>
    Math.min(project.workers, new Set(own.map(({ workerGroup }) => workerGroup)).size),
  );
  return Math.max(1, ...widths);
}

/** `pools` has a pool for each worker that may run. Journeys are reported in suite order. */
export async function dispatchInParallel(
  tests: readonly Test[],
  request: RunRequest,
  context: Omit<Dispatch, 'workers'>,
  pools: readonly Workers[],
): Promise<void> {
  const report = inSuiteOrder(tests, request.onRun);
  let goOn = true;
  function onRun(run: JourneyRun): boolean {
    goOn = report(run.journey.id, run);
    return goOn;
  }

  for (const [project, own] of groupBy(tests, ({ project }) => project)) {
    const groups = [...groupBy(own, ({ workerGroup }) => workerGroup).values()];
    async function work(workers: Workers): Promise<void> {
      for (let group = groups.shift(); group && goOn; group = groups.shift()) {
        await dispatch(group, { ...request, onRun }, { ...context, workers, parallel: true });
        // A test that the worker did not find must not hold up the reports of the rest.
        for (const { journey } of group) goOn = report(journey.id, undefined);
      }
      await workers.drop((worker) => worker.holdsState);
    }
    await Promise.all(pools.slice(0, project.workers).map(work));
  }
}
