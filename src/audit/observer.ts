// Runs journeys once to see what they do, and has the engine prove the failures that are worth a kill.
import type { Engine } from '../engine/engine.js';
import type { Killed } from '../model/verdict.js';
import { type Journeys, withPrerequisites } from '../runners/dependencies.js';
import type { JourneyRun, SuiteJourney } from '../runners/runner.js';
import { type Attempt, isGreen } from '../slot/attempt.js';
import { type SitesHit, sitesHitIn } from '../slot/coverage.js';
import type { RunOnceRequest } from '../slot/run-once.js';
import { before } from '../slot/selection.js';
import type { Site } from '../slot/sites.js';

/** One run of a journey, with the sites that it hit. */
export type ObservedJourney = JourneyRun & SitesHit;

export interface SingleRun {
  /** By journey id. Those that did not get to run, or ran after a server went down, are absent. */
  readonly seen: ReadonlyMap<string, ObservedJourney>;
  readonly attempt: Attempt;
}

export type Proof =
  | Killed
  | { readonly kind: 'passed' }
  /** A journey that it needs kills the mutant first. */
  | { readonly kind: 'blocked' }
  | { readonly kind: 'unsure'; readonly detail: string };

export class Observer {
  /** By journey id, where that has been tried: the earlier journeys that it needs, although it does not declare them. */
  readonly #needs = new Map<string, Journeys>();
  readonly #searches = new Map<string, Promise<Journeys>>();
  /** The sites that such a journey hits when no other has filled a cache before it. */
  readonly hitAlone = new Map<string, ReadonlySet<number>>();

  constructor(readonly engine: Engine) {}

  /** These, with all that is known to have to run before them, in suite order. */
  withNeeds(journeys: Journeys): Journeys {
    const undeclared = journeys.flatMap(({ id }) => this.#needs.get(id) ?? []);
    return withPrerequisites(this.engine.history.suite, [...journeys, ...undeclared]);
  }

  /** One run of each journey on a fresh twin. It proves nothing, but shows where a proof is worth making. */
  async observe(journeys: Journeys, options: Omit<RunOnceRequest, 'journeys'> = {}): Promise<SingleRun> {
    const all = options.suiteEdits?.prelude ? journeys : this.withNeeds(journeys);
    const attempt = await this.engine.run({ ...options, journeys: all });
    return { seen: journeysIn(attempt), attempt };
  }

  /** Finds what a journey needs in order to pass: nothing, the rest of its file, or the whole suite before it. */
  async findNeeds(journey: SuiteJourney): Promise<Journeys> {
    const search = this.#searches.get(journey.id) ?? this.#searchForNeeds(journey);
    this.#searches.set(journey.id, search);
    const needs = await search;
    this.#needs.set(journey.id, needs);
    return needs;
  }

  /** Whether this one journey kills the mutant, when `needs` run before it. */
  async prove(site: Site, journey: SuiteJourney, needs: Journeys): Promise<Proof> {
    const { suite } = this.engine.history;
    const first = withPrerequisites(suite, needs);
    const { verdict, trials } = await this.engine.judgeBy(site, journey, first);
    if (verdict.kind === 'killed') {
      if (verdict.journey !== journey.id) return { kind: 'blocked' };
      const sequence = suite.filter((one) => first.includes(one) || verdict.sequence.includes(one.id));
      return { ...verdict, sequence: sequence.map(({ id }) => id) as [string, ...string[]] };
    }
    const own = trials.filter((trial) => trial.journey === journey.id && !trial.control);
    if (verdict.kind === 'survived' || (own.length > 0 && own.every(isGreen))) return { kind: 'passed' };
    return { kind: 'unsure', detail: 'detail' in verdict ? verdict.detail : 'It could not be judged.' };
  }

  async #searchForNeeds(journey: SuiteJourney): Promise<Journeys> {
    const earlier = before(this.engine.history.suite, journey);
    for (const tried of earlier.length === 0 ? [] : [[], earlier.filter(({ file }) => file === journey.file)]) {
      const run = (await this.observe([...tried, journey])).seen.get(journey.id);
      if (run?.status !== 'passed') continue;
      this.hitAlone.set(journey.id, run.hit);
      return tried;
    }
    return earlier;
  }
}

function journeysIn({ runs, sites, crash }: Attempt): Map<string, ObservedJourney> {
  const hitBy = sitesHitIn(sites);
  const firstFailure = runs.findIndex(({ status }) => status === 'failed');
  return new Map(
    (crash && firstFailure >= 0 ? runs.slice(0, firstFailure + 1) : runs)
      .filter(({ status }) => status !== 'infrastructure')
      .map((run) => [run.journey.id, { ...run, ...hitBy(run.journey) }]),
  );
}
