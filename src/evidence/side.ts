// One suite on one app, from plain source. What goes wrong is run again, until it is known to be the app's doing or not.
import { WaylayError } from '../errors.js';
import { chooseSuites } from '../runners/choose.js';
import type { JourneyRun, SuiteJourney } from '../runners/runner.js';
import type { Attempt } from '../trials/attempt.js';
import type { FirstRunRequest } from '../trials/first-run.js';
import type { Lane } from '../trials/pool.js';
import { withNeeds } from '../trials/selection.js';
import { onStage, type Stage, type StageOptions } from '../trials/stage.js';
import type { Arrangement } from '../twin/arrangement.js';
import { Histories, type SideResult } from './histories.js';

export interface Side {
  /** In suite order. */
  readonly results: readonly SideResult[];
  /** Why the twin or the suite did not come up. There are then no results. */
  readonly startFailure?: string;
  readonly arrangement: Arrangement;
  readonly surroundings: Attempt['surroundings'];
  readonly warnings: readonly string[];
}

export interface SideRequest extends FirstRunRequest {
  readonly arrangement: Arrangement;
  /** The whole suite, as far as it is known beforehand. */
  readonly expected?: readonly SuiteJourney[];
  /** Whether a failure of this journey decides anything, and so is worth seeing again in suite order. */
  readonly matters: (journey: SuiteJourney) => boolean;
}

export class Interrupted extends Error {}

export async function onStageToTheEnd<T>(options: StageOptions, work: (stage: Stage) => Promise<T>): Promise<T> {
  const done = await onStage(options, async (stage) => ({ value: await work(stage) }));
  if (!done) throw new Interrupted();
  return done.value;
}

export function runSide(options: StageOptions, request: SideRequest): Promise<Side> {
  return onStageToTheEnd(options, async (stage): Promise<Side> => {
    const { journeys = 'all', edited, limitMs = Number.POSITIVE_INFINITY, expected = [] } = request;
    const lane = await stage.openLane({ files: [], arrangement: request.arrangement });
    const began = performance.now();
    const { attempt, ...found } = await lane.firstRun({ journeys, edited, limitMs });
    const { startFailure, surroundings, runs } = attempt;
    if (startFailure) return { ...found, surroundings, results: [], startFailure };

    const run = runnerOn(lane, limitMs);
    const histories = new Histories();
    histories.meet(runs);
    // A first run ends at a refusal where there is no server, and any run ends at a hang.
    if (/REFUSED/.test(runs.at(-1)?.failure?.message ?? '')) histories.meet(await run(journeys, 'cold'));
    const known = journeys === 'all' ? expected : journeys;
    for (let more = performance.now() - began > limitMs; more; ) {
      const left = known.filter(({ id }) => !histories.has(id));
      more = histories.meet(await run(withNeeds(known, left), 'cold'));
    }

    await settle(histories, journeys === 'all' ? histories.journeys : expected, request.matters, run);
    return { ...found, surroundings, results: histories.results };
  });
}

/**
 * A side other than the change's, which has shown how the app comes up. Given no suites, it finds its own.
 * A refusal is no fault of the user's here: it is one more way in which a side does not start.
 */
export async function runOtherSide(
  options: StageOptions,
  { arrangement, results }: Side,
  request: Omit<SideRequest, 'arrangement'>,
): Promise<Side> {
  // The fault that the change mends may be a hang.
  const limitMs = results.reduce((most, { ms }) => Math.max(most, 10 * ms), 45_000);
  try {
    const { dir, config } = options.project;
    const suites = options.suites.length > 0 ? options.suites : chooseSuites(dir, config).suites;
    return await runSide({ ...options, suites }, { ...request, arrangement, limitMs });
  } catch (error) {
    if (!(error instanceof WaylayError)) throw error;
    return { results: [], startFailure: error.message, arrangement, surroundings: [], warnings: [] };
  }
}

type Run = (journeys: readonly SuiteJourney[] | 'all', start: 'fresh' | 'cold') => Promise<readonly JourneyRun[]>;

function runnerOn(lane: Lane, limitMs: number): Run {
  return async (journeys, start) => {
    if (journeys.length === 0) return [];
    const { runs, startFailure } = await lane.attempt({ journeys, start, toTheEnd: true, limitMs });
    // This twin has started before, so the machine is to blame.
    return startFailure ? runs.map((run) => ({ ...run, status: 'infrastructure' })) : runs;
  };
}

async function settle(
  histories: Histories,
  suite: readonly SuiteJourney[],
  matters: SideRequest['matters'],
  run: Run,
): Promise<void> {
  for (let round = 0; round < 2; round++) {
    // A server that goes down takes the later journeys with it. So after a crash, each gets a twin of its own.
    const { troubled, hasCrash } = histories;
    for (const group of hasCrash ? troubled.map((journey) => [journey]) : [troubled]) {
      const runs = await run(withNeeds(suite, group), 'fresh');
      histories.add(
        'apart',
        runs.filter(({ journey }) => group.some(({ id }) => id === journey.id)),
      );
    }
  }
  for (let round = 0; round < 2; round++) {
    const open = new Set(histories.unsettled(matters).map(({ id }) => id));
    histories.add('inOrder', await run(suite.slice(0, suite.findLastIndex(({ id }) => open.has(id)) + 1), 'cold'));
  }
}
