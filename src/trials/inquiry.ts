// The attempts made for one mutant, and all that they have shown.
import type { Trial } from '../report/report.js';
import type { JourneyRun, SuiteJourney } from '../runners/runner.js';
import { type Attempt, type AttemptRequest, type Start, wentWrong } from './attempt.js';
import type { Lost } from './lost.js';
import type { TrackRecord } from './policy.js';
import { type Sighting, wasHit } from './sightings.js';
import type { Site } from './sites.js';
import type { Inconclusive } from './verdict.js';

/** All that a slot needs to know to judge one mutant. */
export interface Brief {
  readonly site: Site;
  /** What the map saw of the site. */
  readonly sighting: Sighting;
  /** The journeys that pass with no mutant on, in suite order. */
  readonly suite: readonly SuiteJourney[];
  /** How each of them ran for the map, by id. */
  readonly usual: ReadonlyMap<string, Pick<JourneyRun, 'ms' | 'waits'>>;
  readonly records: ReadonlyMap<string, TrackRecord>;
  /** The ids of the journeys that the ledger names as its killers. */
  readonly killers?: readonly string[];
  /** The ids of the journeys that have failed when others were left out. */
  readonly leaning?: readonly string[];
  /** The journeys that are missing from `suite` through no fault of their own. */
  readonly lost?: Lost;
  /** The twin has realms that no probe can see into. */
  readonly blind: boolean;
  readonly exact: boolean;
}

/** Ends an inquiry that cannot reach a verdict. */
export class Impasse extends Error {
  readonly verdict: Inconclusive;

  constructor(cause: Inconclusive['cause'], detail: string) {
    super(detail);
    this.verdict = { kind: 'inconclusive', cause, detail };
  }
}

export type Attempter = (request: AttemptRequest) => Promise<Attempt>;
type Asked = Pick<AttemptRequest, 'patience' | 'goesOn'> & { readonly start: Start };

const infrastructureTries = 3;

export class Inquiry {
  readonly trials: Trial[] = [];
  /** Journeys that this inquiry has seen both pass and fail with no mutant on. */
  readonly flaky = new Set<string>();
  /** Journeys whose failures say nothing, since they have also passed with the mutant on. */
  readonly excused = new Set<string>();
  readonly leaning: Set<string>;
  /** The mutant is written into the build, for code that a switch cannot reach in time. */
  baked: boolean;
  /** Something that the runner keeps warm has been found to matter. */
  cold: boolean;
  /** The machine has failed, so what the journeys did before says little of what they do now. */
  #troubled = false;

  constructor(
    readonly brief: Brief,
    private readonly attempt: Attempter,
  ) {
    this.baked = brief.sighting.duringBuild || brief.sighting.realms.has('remote');
    this.cold = brief.exact;
    this.leaning = new Set(brief.leaning);
  }

  recordOf(id: string): TrackRecord {
    const { passes = 0, flaky = false } = this.brief.records.get(id) ?? {};
    return { passes: this.#troubled ? 0 : passes, flaky: flaky || this.flaky.has(id) };
  }

  hasPassed(id: string): boolean {
    return this.trials.some(
      ({ journey, control, status }) => journey === id && !control && (status === 'passed' || status === 'skipped'),
    );
  }

  sighting(attempt: Attempt): Sighting | undefined {
    const sighting = attempt.sites.get(this.brief.site.site);
    return wasHit(sighting) ? sighting : undefined;
  }

  trial(journeys: readonly SuiteJourney[], asked: Asked): Promise<Attempt> {
    const { site } = this.brief.site;
    const goesOn = ({ journey }: JourneyRun): boolean => this.excused.has(journey.id);
    const endSpin = !this.brief.exact && !this.brief.sighting.spun;
    return this.#record({
      journeys,
      site,
      goesOn,
      endSpin,
      ...asked,
      sources: this.baked ? { kind: 'baked', site } : undefined,
    });
  }

  /** Only the last of the journeys is in question, so it goes on past the others. */
  control(journeys: readonly SuiteJourney[], asked: Asked): Promise<Attempt> {
    return this.#record({ journeys, goesOn: () => true, ...asked });
  }

  /** Runs journeys again on the warm twin, only to see what they execute. */
  lookAgain(journeys: readonly SuiteJourney[]): Promise<Attempt> {
    const { site } = this.brief.site;
    return this.attempt({ ...this.#limits(), journeys, site, start: 'warm', goesOn: () => true });
  }

  /** Runs journeys from cold, with the mutant written into the plain source. */
  withoutProbes(journeys: readonly SuiteJourney[]): Promise<Attempt> {
    const sources = { kind: 'written', mutant: this.brief.site.mutant } as const;
    return this.attempt({ ...this.#limits(), journeys, sources, start: 'cold' });
  }

  /** The limit is far past any timeout of the suite's own. It is for a runner that is itself stuck. */
  #limits(): Pick<AttemptRequest, 'limitMs' | 'hurry'> {
    const suiteMs = [...this.brief.usual.values()].reduce((sum, { ms }) => sum + ms, 0);
    return { limitMs: 3 * suiteMs + 60_000, hurry: !this.brief.exact };
  }

  async #record(request: AttemptRequest & { journeys: readonly SuiteJourney[] }): Promise<Attempt> {
    let start = request.start === 'fresh' && this.cold ? 'cold' : request.start;
    for (let tries = 1; ; tries++, start = 'cold') {
      const attempt = await this.attempt({ ...this.#limits(), ...request, start });
      const sighting = this.sighting(attempt);
      for (const { journey, status, ms, failure } of attempt.runs) {
        if (status === 'blocked') continue;
        const executed = sighting !== undefined;
        this.trials.push({ journey: journey.id, control: request.site === undefined, status, executed, ms, failure });
      }
      // The twin has started before, so only a mutant that ran can be the cause when it does not.
      const noStart = request.site === undefined || !sighting ? attempt.startFailure : undefined;
      const trouble =
        attempt.runs.find(({ status }) => status === 'infrastructure')?.failure?.message ??
        noStart ??
        shortfall(request, attempt);
      if (!trouble) return attempt;
      this.#troubled = true;
      if (tries === infrastructureTries) throw new Impasse('infrastructure', trouble);
      // What a warm attempt would have shown cannot be had again, and its caller takes a miss as no proof.
      if (request.start === 'warm') return { ...attempt, runs: [] };
    }
  }
}

export const didNotRun = 'A selected journey did not run';

function shortfall({ journeys }: { journeys: readonly SuiteJourney[] }, { runs }: Attempt): string | undefined {
  const ran = new Set(runs.map(({ journey }) => journey.id));
  const missing = runs.some(wentWrong) ? undefined : journeys.find(({ id }) => !ran.has(id));
  return missing && `${didNotRun}: ${missing.titlePath.join(' › ')} (${missing.file}).`;
}
