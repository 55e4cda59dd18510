// The map, and what the trials so far have shown of each journey. It gives the judge its input for each mutant.
import { groupBy } from '../base/collections.js';
import { isUnmapped, journeysToTry, type SuiteMap } from '../mapping/map.js';
import type { ReportedJourney } from '../model/report.js';
import { runnerNamed } from '../runners/choose.js';
import { type Journeys, withPrerequisites, withSetupAndTeardown } from '../runners/dependencies.js';
import type { SuiteJourney } from '../runners/runner.js';
import type { AttemptRequest } from '../slot/attempt.js';
import { needsBuild, noCoverage, wasHit } from '../slot/coverage.js';
import { costOf, dependentsAfter, reaching } from '../slot/selection.js';
import type { Site } from '../slot/sites.js';
import { expectedMs } from './expected-cost.js';
import { type MappedSite, neverDiffered } from './first-journeys.js';
import type { Judgement } from './judge.js';
import { type JudgeInput, longestJourneyMs } from './mutant-attempts.js';
import type { TrackRecord, TrackRecords } from './policy.js';
import { realmWithNoProbe } from './unreached.js';

/** By mutant id, the ids of journeys. */
export type Killers = Readonly<Record<string, readonly string[]>>;

export interface HistorySettings {
  readonly exact?: boolean;
  /** The project says that no journey depends on state that another leaves. */
  readonly independentJourneys?: boolean;
  readonly killers?: Killers;
  /** What earlier runs saw of the journeys. */
  readonly earlier?: TrackRecords;
}

export class JourneyHistory {
  /** The journeys that trials choose from. Where the run has several suites, the cheapest comes first. */
  readonly suite: Journeys;
  readonly #inOwnOrder: Journeys;
  readonly #trackRecords: Map<string, TrackRecord>;
  readonly #usualTimes: JudgeInput['usualTimes'];
  readonly #hasUnprobedCode: boolean;
  readonly #orderDependent = new Set<string>();
  readonly #costs = new Map<number, number>();
  readonly #killedSites = new Set<number>();

  constructor(
    readonly map: SuiteMap,
    private readonly settings: HistorySettings,
  ) {
    const mapped = journeysToTry(map);
    this.#hasUnprobedCode = realmWithNoProbe(map) !== undefined;
    this.#usualTimes = new Map(mapped.map(({ journey, ms, waits }) => [journey.id, { ms, waits }]));
    this.#trackRecords = new Map(
      mapped.map(({ journey, standing, wasSpared }) => {
        const { passes = 0, needsFreshTwin } = settings.earlier?.get(journey.id) ?? {};
        return [journey.id, { passes: wasSpared ? passes : passes + 1, flaky: standing === 'flaky', needsFreshTwin }];
      }),
    );
    this.#inOwnOrder = mapped.map(({ journey }) => journey);
    this.suite = cheapestSuiteFirst(this.#inOwnOrder, this.#usualTimes);
  }

  /** Every journey of the map, as reports give it. */
  get journeys(): ReportedJourney[] {
    return this.map.journeys.map(({ journey, standing, ms, failure }) => {
      const { id, runner, project, file, line, titlePath, tags } = journey;
      return {
        id,
        runner,
        project,
        file,
        line,
        titlePath,
        tags,
        standing: this.isFlaky(id) ? 'flaky' : standing,
        ms,
        failure,
      };
    });
  }

  get trackRecords(): TrackRecords {
    return this.#trackRecords;
  }

  isFlaky(id: string): boolean {
    return this.#trackRecords.get(id)?.flaky ?? false;
  }

  reaching(site: Site, among: Journeys = this.suite): Journeys {
    const coverage = this.map.sites.get(site.id);
    return wasHit(coverage) ? reaching(among, coverage) : [];
  }

  /** About how many milliseconds its verdict will take. */
  costOf(site: Site): number {
    const cost = this.#costs.get(site.id) ?? (this.reaching(site).length > 0 ? expectedMs(this.inputFor(site)) : 0);
    this.#costs.set(site.id, cost);
    return cost;
  }

  /** It is all but sure to survive. */
  neverDiffered(site: Site): boolean {
    return neverDiffered(this.#mapped(site));
  }

  /** The journeys that could fail on the plain source with the mutant written in, and never on the instrumented one. */
  plainSourceJourneys({ mutant }: Site, among?: Journeys): Journeys {
    const isReadAsText = this.map.environment.some(
      (event) => event.kind === 'source-read' && event.path === mutant.file,
    );
    const unmapped = this.map.journeys.filter(isUnmapped).map(({ journey }) => journey);
    const all = this.map.journeys.map(({ journey }) => journey);
    return withSetupAndTeardown(all, isReadAsText ? [...(among ?? this.suite), ...unmapped] : unmapped);
  }

  inputFor(site: Site, among?: Journeys): JudgeInput {
    const taking = new Set(among);
    return {
      ...this.#mapped(site),
      suite: among ?? this.suite,
      suiteOrder: this.#orderForKills.filter((journey) => !among || taking.has(journey)),
      sharedState: this.map.sharedState,
      reloadsModules: this.reaching(site).some(({ runner }) => runnerNamed(runner).reloadsModules),
      plainSourceJourneys: this.plainSourceJourneys(site, among),
      usualTimes: this.#usualTimes,
      trackRecords: this.#trackRecords,
      killers: this.settings.killers?.[site.mutant.id] ?? [],
      orderDependent: [...this.#orderDependent],
      exact: this.settings.exact ?? false,
    };
  }

  /** For asking whether one journey kills the mutant, whether or not the map saw it reach the line. */
  inputForOne(site: Site, journey: SuiteJourney): JudgeInput {
    const input = this.inputFor(site, withPrerequisites(this.suite, [journey]));
    const journeys = new Map([[journey.id, { count: 1 }], ...input.coverage.journeys]);
    // The suite in its own order has to make the mutant's first kill. Further killers only need to fail by themselves.
    const suiteOrder = this.#killedSites.has(site.id) ? [] : this.#orderForKills;
    return { ...input, coverage: { ...input.coverage, journeys }, suiteOrder, plainSourceJourneys: [] };
  }

  /** How to run journeys with this site on, or with none, outside a judgement. */
  limitsFor(on: Site | undefined): Pick<AttemptRequest, 'limitMs' | 'stopEndlessLoop' | 'sources'> {
    const coverage = (on && this.map.sites.get(on.id)) ?? noCoverage();
    const sources = on && needsBuild(on, coverage) ? ({ kind: 'forced-on', site: on.id } as const) : undefined;
    return { limitMs: longestJourneyMs(this.#usualTimes), stopEndlessLoop: !coverage.loopedLong, sources };
  }

  learn({ verdict, trials, flaky, orderDependent, needFreshTwin = [] }: Judgement, site: Site): void {
    if (verdict.kind === 'killed') this.#killedSites.add(site.id);
    this.countPasses(trials);
    for (const id of needFreshTwin)
      this.#trackRecords.set(id, { ...(this.#trackRecords.get(id) as TrackRecord), needsFreshTwin: true });
    this.learnOf({ flaky, orderDependent });
  }

  learnOf({ flaky = [], orderDependent = [] }: Partial<Pick<Judgement, 'flaky' | 'orderDependent'>>): void {
    for (const id of orderDependent) this.#orderDependent.add(id);
    for (const id of flaky) if (!this.isFlaky(id)) this.#trackRecords.set(id, { passes: 0, flaky: true });
  }

  /** A journey that keeps passing is unlikely to be flaky, so its kills need fewer repeats. */
  countPasses(runs: readonly { readonly journey: string; readonly status: string }[]): void {
    for (const { journey, status } of runs) {
      const record = this.#trackRecords.get(journey);
      if (record && status === 'passed') this.#trackRecords.set(journey, { ...record, passes: record.passes + 1 });
    }
    // Once the machine has failed, earlier passes say little about how a journey will do now.
    if (runs.some(({ status }) => status === 'infrastructure')) {
      for (const [id, record] of this.#trackRecords) this.#trackRecords.set(id, { ...record, passes: 0 });
    }
  }

  /** Whether something that was learned after this judgement could change it. */
  isInDoubt({ verdict, trials, flaky, orderDependent }: Judgement, site: Site, among = this.suite): boolean {
    const isNewlyFlaky = (id: string): boolean => this.isFlaky(id) && !flaky.includes(id);
    const wronglyAssumedIndependence =
      this.#assumesIndependence(orderDependent.length) && !this.#assumesIndependence(this.#orderDependent.size);
    if (verdict.kind === 'killed') return wronglyAssumedIndependence || isNewlyFlaky(verdict.journey);
    if (verdict.kind !== 'survived')
      return trials.some(({ journey, status }) => status === 'failed' && isNewlyFlaky(journey));
    if (verdict.why === 'never-differed') return false;
    const newlyDependent = new Set([...this.#orderDependent].filter((id) => !orderDependent.includes(id)));
    const tried = new Set(trials.map(({ journey }) => journey));
    const dependents = dependentsAfter(among, this.reaching(site, among), newlyDependent, this.map.sharedState);
    return dependents.length > 0 && among.some(({ id }) => !tried.has(id));
  }

  /** The project's word that its journeys are independent holds until the run has seen one that is not. */
  #assumesIndependence(dependentsSeen: number): boolean {
    const { independentJourneys = false, exact } = this.settings;
    return independentJourneys && !exact && dependentsSeen === 0;
  }

  get #orderForKills(): Journeys {
    return this.#assumesIndependence(this.#orderDependent.size) ? [] : this.#inOwnOrder;
  }

  #mapped(site: Site): MappedSite {
    return { site, coverage: this.map.sites.get(site.id) ?? noCoverage(), hasUnprobedCode: this.#hasUnprobedCode };
  }
}

function cheapestSuiteFirst(journeys: Journeys, usualTimes: JudgeInput['usualTimes']): Journeys {
  const bySuite = groupBy(journeys, ({ suite }) => suite);
  const meanMs = (own: Journeys): number => costOf(usualTimes, own) / own.length;
  return [...bySuite.values()].sort((a, b) => meanMs(a) - meanMs(b)).flat();
}
