// One suite on one app, from plain source. What goes wrong is run again, until it is known to be the app's doing or not.
import { WaylayError } from '../base/errors.js';
import { type Engine, withEngine } from '../engine/engine.js';
import type { EngineContext } from '../engine/sandbox.js';
import type { FirstRunRequest } from '../mapping/first-run.js';
import { chooseSuites } from '../runners/choose.js';
import { withPrerequisites } from '../runners/dependencies.js';
import type { JourneyRun, SuiteJourney } from '../runners/runner.js';
import type { Attempt } from '../slot/attempt.js';
import type { StartupPlan } from '../twin/startup-plan.js';
import { Histories, type JourneyResult } from './histories.js';

export interface SuiteResults {
  /** In suite order. */
  readonly results: readonly JourneyResult[];
  /** Why the twin or the suite did not come up. There are then no results. */
  readonly startFailure?: string;
  readonly startup: StartupPlan;
  readonly environment: Attempt['environment'];
  readonly warnings: readonly string[];
  /** Of the first run, if that was asked for. */
  readonly recordings?: Attempt['recordings'];
}

export interface SuiteRequest extends FirstRunRequest {
  readonly startup: StartupPlan;
  /** The whole suite, as far as it is known beforehand. */
  readonly expected?: readonly SuiteJourney[];
  /** Whether a failure of this journey decides anything, and so is worth seeing again in suite order. */
  readonly matters: (journey: SuiteJourney) => boolean;
}

export function runSuite(options: EngineContext, request: SuiteRequest): Promise<SuiteResults> {
  return withEngine(keepingPhase(options), { startup: request.startup }, async (engine): Promise<SuiteResults> => {
    const { journeys = 'all', edited, record, limitMs = Number.POSITIVE_INFINITY, expected = [] } = request;
    const began = performance.now();
    const { attempt, ...found } = await engine.firstRun({ journeys, edited, limitMs, record });
    const { startFailure, environment, runs, recordings } = attempt;
    if (startFailure) return { ...found, environment, results: [], startFailure };

    const run = runnerOn(engine, limitMs);
    const histories = new Histories();
    histories.meet(runs);
    // A first run ends at a refusal where there is no server, and any run ends at a hang.
    if (/REFUSED/.test(runs.at(-1)?.failure?.message ?? '')) histories.meet(await run(journeys, 'cold'));
    const known = journeys === 'all' ? expected : journeys;
    for (let more = performance.now() - began > limitMs; more; ) {
      const left = known.filter(({ id }) => !histories.has(id));
      more = histories.meet(await run(withPrerequisites(known, left), 'cold'));
    }

    await settle(histories, journeys === 'all' ? histories.journeys : expected, request.matters, run);
    return { ...found, environment, recordings, results: histories.results };
  });
}

/**
 * Runs a suite on another app than the change's, started as the change's was. Given no suites, it finds its own.
 * An error that would refuse a run is reported as a failure to start, since the user cannot mend the base.
 */
export async function runOnOtherApp(
  options: EngineContext,
  change: SuiteResults,
  request: Omit<SuiteRequest, 'startup'>,
): Promise<SuiteResults> {
  const [{ startup }, limitMs] = [change, limitOnOtherApp(change)];
  try {
    const { dir, config } = options.project;
    const suites = options.suites.length > 0 ? options.suites : chooseSuites(dir, config).suites;
    return await runSuite({ ...options, suites }, { ...request, startup, limitMs });
  } catch (error) {
    if (!(error instanceof WaylayError) || options.signal.aborted) throw error;
    return { results: [], startFailure: error.message, startup, environment: [], warnings: [] };
  }
}

/** The engine would name its first step, which would then hide the caller's phase for the whole run. */
export function keepingPhase(options: EngineContext): EngineContext {
  return {
    ...options,
    onProgress: (progress) => (progress.kind === 'phase' ? undefined : options.onProgress(progress)),
  };
}

/** How long a journey may take there. The fault that the change mends may be a hang. */
export function limitOnOtherApp({ results }: SuiteResults): number {
  return results.reduce((most, { ms }) => Math.max(most, 10 * ms), 45_000);
}

type Run = (journeys: readonly SuiteJourney[] | 'all', start: 'fresh' | 'cold') => Promise<readonly JourneyRun[]>;

function runnerOn(engine: Engine, limitMs: number): Run {
  return async (journeys, start) => {
    if (journeys.length === 0) return [];
    const { runs, startFailure } = await engine.run({ journeys, start, limitMs });
    // This twin has started before, so the machine is to blame.
    return startFailure ? runs.map((run) => ({ ...run, status: 'infrastructure' })) : runs;
  };
}

async function settle(
  histories: Histories,
  suite: readonly SuiteJourney[],
  matters: SuiteRequest['matters'],
  run: Run,
): Promise<void> {
  for (let round = 0; round < 2; round++) {
    // A server that goes down takes the later journeys with it. So after a crash, each gets a twin of its own.
    const { troubled, hasCrash } = histories;
    for (const group of hasCrash ? troubled.map((journey) => [journey]) : [troubled]) {
      const runs = await run(withPrerequisites(suite, group), 'fresh');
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
