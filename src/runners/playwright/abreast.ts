// Spreads tests over several workers, as Playwright would: one project at a time, and each strand on one worker.
import { groupBy } from '../../report/tally.js';
import type { JourneyRun, RunRequest } from '../runner.js';
import { type Dispatch, dispatch } from './dispatch.js';
import type { Test } from './suite.js';
import type { Workers } from './workers.js';

/** How many workers the tests would keep busy. */
export function widthOf(tests: readonly Test[]): number {
  const widths = [...groupBy(tests, ({ project }) => project)].map(([project, own]) =>
    Math.min(project.workers, new Set(own.map(({ strand }) => strand)).size),
  );
  return Math.max(1, ...widths);
}

/** `pools` has a pool for each worker that may run. Journeys are reported in suite order. */
export async function dispatchAbreast(
  tests: readonly Test[],
  request: RunRequest,
  context: Omit<Dispatch, 'workers'>,
  pools: readonly Workers[],
): Promise<void> {
  const ended = new Map<string, JourneyRun | undefined>();
  let [next, goOn] = [0, true];
  function flush(): boolean {
    for (let test = tests[next]; test && ended.has(test.journey.id); test = tests[++next]) {
      const run = ended.get(test.journey.id);
      if (run) goOn = request.onRun(run) && goOn;
    }
    return goOn;
  }
  function onRun(run: JourneyRun): boolean {
    ended.set(run.journey.id, run);
    return flush();
  }

  for (const [project, own] of groupBy(tests, ({ project }) => project)) {
    const strands = [...groupBy(own, ({ strand }) => strand).values()];
    async function work(workers: Workers): Promise<void> {
      for (let strand = strands.shift(); strand && goOn; strand = strands.shift()) {
        await dispatch(strand, { ...request, onRun }, { ...context, workers, abreast: true });
        // One that the worker did not find must not hold up the rest.
        for (const { journey } of strand) if (!ended.has(journey.id)) ended.set(journey.id, undefined);
        flush();
      }
      await workers.drop((worker) => worker.remembers);
    }
    await Promise.all(pools.slice(0, project.workers).map(work));
  }
}
