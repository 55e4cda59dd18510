// Runs chosen journeys against a chosen mutant, once to see or as often as a kill's proof needs.
import type { Kill } from '../ledger/kill.js';
import type { SuiteJourney } from '../runners/runner.js';
import { Docket } from '../trials/docket.js';
import type { Judgement } from '../trials/judge.js';
import type { SuiteMap } from '../trials/map.js';
import { neverDiffered } from '../trials/opening.js';
import type { Lane } from '../trials/pool.js';
import { mayBeCrowding } from '../trials/schedule.js';
import { withNeeds } from '../trials/selection.js';
import { noSighting } from '../trials/sightings.js';
import type { Site } from '../trials/sites.js';
import type { Tampering } from '../trials/tampering.js';
import type { Killed } from '../trials/verdict.js';
import { type Look, seenIn } from './look.js';
import type { Slots } from './slots.js';

export type Journeys = readonly SuiteJourney[];

export type Proof =
  | Killed
  | { readonly kind: 'passed' }
  /** A journey that it needs kills the mutant first. */
  | { readonly kind: 'blocked' }
  | { readonly kind: 'unsure'; readonly detail: string };

export class Lab {
  readonly docket: Docket;
  /** The sites that each journey hits when no other has filled a cache before it. Known once its company is. */
  readonly hitAlone = new Map<string, ReadonlySet<number>>();
  /** For the journeys that have been looked into: those that must run first, although it does not declare them. */
  readonly companies = new Map<string, Journeys>();
  readonly #limitMs: number;

  constructor(
    readonly slots: Slots,
    readonly map: SuiteMap,
    private readonly exact: boolean,
    ledger: readonly Kill[],
  ) {
    this.docket = new Docket(map, exact, ledger);
    this.#limitMs = 3 * map.journeys.reduce((sum, { ms }) => sum + ms, 0) + 60_000;
  }

  /** These, with all that must run before them, in suite order. */
  withCompany(journeys: Journeys): Journeys {
    return withNeeds(this.docket.suite, [...journeys, ...journeys.flatMap(({ id }) => this.companies.get(id) ?? [])]);
  }

  /** One run of each journey on a fresh twin. It proves nothing: it shows where a proof is worth making. */
  async look(
    journeys: Journeys,
    site?: Site,
    tampering?: Tampering,
    mostHangs = Number.POSITIVE_INFINITY,
  ): Promise<Look> {
    const sighting = site && this.map.sites.get(site.site);
    const baked = site && (sighting?.duringBuild || sighting?.realms.has('remote'));
    const sources = baked ? ({ kind: 'baked', site: site.site } as const) : undefined;
    const limits = { mostHangs, limitMs: this.#limitMs, endSpin: !sighting?.spun, hurry: !this.exact };
    const screening = { site: site?.site, sources, tampering, ...limits };
    const all = tampering?.prelude ? journeys : this.withCompany(journeys);
    const attempt = await this.slots.use((lane) => lane.screen({ ...screening, journeys: all }));
    // As in `run`, a journey that keeps passing earns trust, and its kills then need fewer repeats.
    const passes = attempt.runs.filter(({ status }) => status === 'passed' && !tampering);
    const pass = { control: !site, status: 'passed', executed: false } as const;
    this.docket.learn({ trials: passes.map(({ journey, ms }) => ({ ...pass, journey: journey.id, ms })), flaky: [] });
    return { seen: seenIn(attempt), attempt };
  }

  /** Finds what a journey needs in order to pass: nothing, the rest of its file, or the whole suite before it. */
  async findCompany(journey: SuiteJourney): Promise<Journeys> {
    const known = this.companies.get(journey.id);
    if (known) return known;
    const before = this.before(journey);
    for (const company of before.length === 0 ? [] : [[], before.filter(({ file }) => file === journey.file)]) {
      const run = (await this.look([...company, journey])).seen.get(journey.id);
      if (run?.status !== 'passed') continue;
      this.hitAlone.set(journey.id, run.hit);
      this.companies.set(journey.id, company);
      return company;
    }
    this.companies.set(journey.id, before);
    return before;
  }

  before({ id }: SuiteJourney): Journeys {
    const { suite } = this.docket;
    return suite.slice(
      0,
      suite.findIndex((journey) => journey.id === id),
    );
  }

  /** Wherever the map saw it run, it would have done just as the original did. */
  isHarmless(site: Site): boolean {
    return !this.exact && neverDiffered(this.docket.briefFor(site));
  }

  /** The verdict that `run` would give, were `suite` the whole suite. */
  judge(site: Site, suite: Journeys): Promise<Judgement> {
    return this.#settle((lane) => lane.judge({ ...this.docket.briefFor(site), suite }));
  }

  /** Whether this one journey kills the mutant, by the same proof as in `run`. */
  async prove(site: Site, journey: SuiteJourney, company: Journeys): Promise<Proof> {
    const suite = withNeeds(this.docket.suite, [journey]);
    const mapped = this.map.sites.get(site.site) ?? noSighting();
    const sighting = { ...mapped, journeys: new Map([[journey.id, { count: 1 }], ...mapped.journeys]) };
    const brief = { ...this.docket.briefFor(site), suite, sighting, lost: undefined };
    const ahead = withNeeds(this.docket.suite, company);
    const { verdict, trials } = await this.#settle((lane) => lane.judgeInCompany(brief, ahead));
    if (verdict.kind === 'killed') {
      if (verdict.journey !== journey.id) return { kind: 'blocked' };
      const sequence = withNeeds(this.docket.suite, [...ahead, journey]).map(({ id }) => id);
      return { ...verdict, sequence: sequence as [string, ...string[]] };
    }
    const own = trials.filter((trial) => trial.journey === journey.id && !trial.control);
    const neverFailed = own.length > 0 && own.every(({ status }) => status === 'passed' || status === 'skipped');
    if (verdict.kind === 'survived' || neverFailed) return { kind: 'passed' };
    return { kind: 'unsure', detail: 'detail' in verdict ? verdict.detail : 'It could not be judged.' };
  }

  isFlaky(id: string): boolean {
    return this.docket.records.get(id)?.flaky ?? false;
  }

  async #settle(judge: (lane: Lane) => Promise<Judgement>): Promise<Judgement> {
    const first = await this.slots.use(judge);
    const judgement =
      this.slots.count > 1 && mayBeCrowding(first, this.docket) ? await this.slots.useAlone(judge) : first;
    this.docket.learn(judgement);
    return judgement;
  }
}
