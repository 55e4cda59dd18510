// Makes the attempts for one mutant, and keeps what they have shown.
// An attempt runs some journeys once. It is a trial if the mutant is on, and a control if it is off.
import { sumBy } from '../base/collections.js';
import { journeyName } from '../model/journey.js';
import type { JourneyResult } from '../model/report.js';
import type { Inconclusive } from '../model/verdict.js';
import { blankSite } from '../probe/suite-terms.cjs';
import type { Journeys } from '../runners/dependencies.js';
import type { JourneyRun, SuiteJourney } from '../runners/runner.js';
import { type Attempt, type Attempter, type AttemptRequest, isGreen, wentWrong } from '../slot/attempt.js';
import { needsBuild, type SiteCoverage, type SitesHit, sitesHitIn, wasHit } from '../slot/coverage.js';
import { plainSources, type Site, type Sources } from '../slot/sites.js';
import type { TrackRecord, TrackRecords } from './policy.js';

/** All that a slot needs to know to judge one mutant. */
export interface JudgeInput {
  readonly site: Site;
  /** What the map saw of the site. */
  readonly coverage: SiteCoverage;
  /** The journeys to choose from. Each has passed with no mutant on, though some may be flaky. */
  readonly suite: Journeys;
  /** The journeys as the suite itself runs them. A kill has to happen in this order too. */
  readonly suiteOrder: Journeys;
  /** Whether journeys in different processes of the runner could meet, as in a server, a database or a file. */
  readonly sharedState: boolean;
  /** The runner loads the journeys' helpers anew for each attempt, so a warm repeat cannot show what they have cached. */
  readonly reloadsModules: boolean;
  /** Journeys that must also run on the plain source: they read it as text, or the probes break them. */
  readonly plainSourceJourneys: Journeys;
  /** How long each journey and its steps took for the map, by id. */
  readonly usualTimes: ReadonlyMap<string, Pick<JourneyRun, 'ms' | 'waits'>>;
  readonly trackRecords: TrackRecords;
  /** The ids of the journeys that the ledger names as its killers. */
  readonly killers: readonly string[];
  /** The ids of the journeys that have been seen to end differently when earlier ones were left out. */
  readonly orderDependent: readonly string[];
  /** Some of the app's code runs where no probe can report or switch, such as in a worklet. */
  readonly hasUnprobedCode: boolean;
  readonly exact: boolean;
}

/** Ends the judging of a mutant that can get no firm verdict. */
export class InconclusiveError extends Error {
  readonly verdict: Inconclusive;

  constructor(cause: Inconclusive['cause'], detail: string) {
    super(detail);
    this.verdict = { kind: 'inconclusive', cause, detail };
  }
}

type TrialOptions = Pick<AttemptRequest, 'start' | 'repeatTimeout' | 'goesOn'>;

const infrastructureTries = 3;
export const didNotRun = 'A selected journey did not run';

/** Far past any timeout of the suite's own. It is for a runner that is itself stuck. */
export function longestJourneyMs(usualTimes: JudgeInput['usualTimes']): number {
  return 3 * sumBy(usualTimes.values(), ({ ms }) => ms) + 60_000;
}

export class MutantAttempts {
  /** One entry for each journey of each attempt, controls included. */
  readonly results: JourneyResult[] = [];
  /** Journeys that have both passed and failed with no mutant on. */
  readonly flaky: Set<string>;
  /** Journeys whose failures show nothing, since they have also passed with the mutant on. */
  readonly passedWithMutant = new Set<string>();
  readonly orderDependent: Set<string>;
  /** Journeys whose control has just failed on a warm twin. */
  readonly needFreshTwin = new Set<string>();
  /** How the mutant gets into the twin: by its switch, by a build with the switch set, or as plain source. */
  sources: 'switched' | 'forced-on' | 'written';
  /** Whether every trial gets a new runner, and not only a new twin. */
  cold: boolean;
  killerHits: SitesHit | undefined;
  #machineHasFailed = false;

  constructor(
    readonly input: JudgeInput,
    private readonly attempt: Attempter,
  ) {
    this.sources = needsBuild(input.site, input.coverage) ? 'forced-on' : 'switched';
    this.cold = input.exact;
    this.flaky = new Set([...input.trackRecords].flatMap(([id, { flaky }]) => (flaky ? id : [])));
    this.orderDependent = new Set(input.orderDependent);
  }

  /** Once the machine has failed, earlier passes say little about how a journey will do now. */
  trackRecordOf(id: string): TrackRecord {
    const { passes = 0, needsFreshTwin } = this.input.trackRecords.get(id) ?? {};
    return { passes: this.#machineHasFailed ? 0 : passes, flaky: this.flaky.has(id), needsFreshTwin };
  }

  /** What the attempt saw of the mutant's line, if it ran. */
  hitsIn(attempt: Attempt): SiteCoverage | undefined {
    const coverage = attempt.sites.get(this.input.site.id);
    return wasHit(coverage) ? coverage : undefined;
  }

  /** Plain source has no probe, and no switch that could fail to turn the mutant on. */
  wasExecuted(attempt: Attempt): boolean {
    return this.sources === 'written' || this.hitsIn(attempt) !== undefined;
  }

  noteKill({ sites }: Attempt, killer: SuiteJourney): void {
    const ofSuite = [...sites].filter(([site]) => site > blankSite);
    if (ofSuite.length > 0) this.killerHits = sitesHitIn(ofSuite)(killer);
  }

  trial(journeys: Journeys, options: TrialOptions): Promise<Attempt> {
    const { id: site, mutant } = this.input.site;
    const sources: Sources = this.sources === 'written' ? { kind: 'written', mutant } : { kind: this.sources, site };
    const goesOn = ({ journey }: JourneyRun): boolean => this.passedWithMutant.has(journey.id);
    const stopEndlessLoop = !this.input.exact && !this.input.coverage.loopedLong;
    return this.#attemptWithRetries({ journeys, site, sources, goesOn, stopEndlessLoop, ...options });
  }

  /** Only the last of the journeys is in question, so the control goes on past the others. */
  control(journeys: Journeys, options: TrialOptions): Promise<Attempt> {
    const sources = this.sources === 'written' ? plainSources : undefined;
    return this.#attemptWithRetries({ journeys, sources, goesOn: () => true, ...options });
  }

  /** Runs journeys again on the warm twin, only to see what they execute. */
  runAgain(journeys: Journeys): Promise<Attempt> {
    const limitMs = longestJourneyMs(this.input.usualTimes);
    return this.attempt({ journeys, site: this.input.site.id, start: 'warm', limitMs, goesOn: () => true });
  }

  /** Makes the attempt, and makes it again from cold if the machine and not the app was at fault. */
  async #attemptWithRetries(request: AttemptRequest & { journeys: Journeys }): Promise<Attempt> {
    const control = request.site === undefined;
    let start = request.start === 'fresh' && this.cold ? 'cold' : request.start;
    for (let tries = 1; ; tries++, start = 'cold') {
      const attempt = await this.attempt({ ...request, start, limitMs: longestJourneyMs(this.input.usualTimes) });
      const executed = this.wasExecuted(attempt);
      for (const { journey, status, ms, failure } of attempt.runs) {
        if (status !== 'blocked') this.results.push({ journey: journey.id, control, status, executed, ms, failure });
      }
      if (attempt.blockedHosts?.length) throw blocked(attempt.blockedHosts);
      // The twin has started before, so only a mutant that ran can be the cause when it does not.
      const fault =
        attempt.runs.find(({ status }) => status === 'infrastructure')?.failure?.message ??
        (control || !executed ? attempt.startFailure : undefined) ??
        missingJourney(request.journeys, attempt);
      if (!fault) return attempt;
      this.#machineHasFailed = true;
      if (tries === infrastructureTries) throw new InconclusiveError('infrastructure', fault);
      // A retry would lose the warm state. With no runs to go by, the caller falls back to a fresh twin.
      if (request.start === 'warm') return { ...attempt, runs: [] };
    }
  }

  /** Whether each of the journeys has passed with the mutant on, in the results from index `firstResult` on. */
  haveAllPassed(journeys: Journeys, firstResult: number): boolean {
    const passes = this.results.slice(firstResult).filter((result) => !result.control && isGreen(result));
    const passed = new Set(passes.map(({ journey }) => journey));
    return journeys.every(({ id }) => passed.has(id));
  }
}

function blocked(hosts: readonly string[]): InconclusiveError {
  const detail = `With the mutant on, the twin tried to reach ${hosts.join(', ')}, which it never does without it. waylay blocked that.`;
  return new InconclusiveError('blocked-host', detail);
}

function missingJourney(journeys: Journeys, { runs }: Attempt): string | undefined {
  const ran = new Set(runs.map(({ journey }) => journey.id));
  const missing = runs.some(wentWrong) ? undefined : journeys.find(({ id }) => !ran.has(id));
  return missing && `${didNotRun}: ${journeyName(missing)} (${missing.file}).`;
}
