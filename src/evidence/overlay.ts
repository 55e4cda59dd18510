// The change's journeys on the base's app. They were not written for it, so some may not even load there.

import type { EngineContext } from '../engine/sandbox.js';
import { projectPath, repositoryPath } from '../project/paths.js';
import { withPrerequisites } from '../runners/dependencies.js';
import type { SuiteJourney } from '../runners/runner.js';
import type { Swap } from '../verifier/swap.js';
import { isLoadFailure, type JourneyResult } from './histories.js';
import { runOnOtherApp, type SuiteResults } from './suite-results.js';

/** `swap` has been applied to the project of `options`. */
export async function runOverlaid(options: EngineContext, swap: Swap, change: SuiteResults): Promise<SuiteResults> {
  const { repository } = options.project;
  const expected = change.results.map(({ journey }) => journey);
  const passing = new Set(change.results.flatMap(({ journey, status }) => (status === 'passed' ? journey.id : [])));
  const run = (journeys: readonly SuiteJourney[] | 'all') =>
    runOnOtherApp(options, change, { journeys, expected, record: 'passive', matters: ({ id }) => passing.has(id) });
  const cannotLoad = ({ startFailure = '', results }: SuiteResults): boolean =>
    isLoadFailure(startFailure) || results.some(({ status }) => status === 'unloadable');

  let whole = await run(change.startFailure ? 'all' : expected);
  if (whole.startFailure && swap.settings.length > 0) {
    // The runner's config also says how the app is started, and the change's may not suit the base.
    swap.undo(repository, swap.settings);
    const retried = await run(change.startFailure ? 'all' : expected);
    if (!retried.startFailure || !cannotLoad(whole)) whole = retried;
    else swap.apply(repository, swap.settings);
  }
  const changed = swap.suite.filter((path) => expected.some(({ file }) => file === projectPath(options.project, path)));
  if (!cannotLoad(whole) || changed.length === 0) return whole;

  // Some runners run nothing once one file fails to load. So each changed file is tried without the others.
  const results = new Map(whole.results.map((result) => [result.journey.id, result]));
  const open = expected.filter(({ id }) => (results.get(id)?.status ?? 'unloadable') === 'unloadable');
  const pathOf = ({ file }: SuiteJourney) => changed.find((path) => path === repositoryPath(options.project, file));
  for (const path of new Set(open.map(pathOf))) {
    const others = changed.filter((other) => other !== path);
    const journeys = open.filter((journey) => pathOf(journey) === path);
    swap.undo(repository, others);
    const side = others.length > 0 ? await run(withPrerequisites(expected, journeys)) : whole;
    swap.apply(repository, others);
    if (side.startFailure && !(path && isLoadFailure(side.startFailure))) return side;
    const failure = side.startFailure
      ? ({ how: 'crash', message: side.startFailure } as const)
      : side.results[0]?.failure;
    for (const journey of journeys) {
      const unloaded: JourneyResult = { journey, status: 'unloadable', runs: 1, ms: 0, failure };
      results.set(journey.id, side.results.find((result) => result.journey.id === journey.id) ?? unloaded);
    }
  }
  return { ...whole, startFailure: undefined, results: expected.flatMap(({ id }) => results.get(id) ?? []) };
}
