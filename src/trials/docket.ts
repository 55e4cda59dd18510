// The mutants that await a verdict, and what the run has learned of its journeys from those already judged.
import type { Kill } from '../ledger/kill.js';
import type { Trial } from '../report/report.js';
import { groupBy } from '../report/tally.js';
import type { SuiteJourney } from '../runners/runner.js';
import type { Brief } from './inquiry.js';
import type { Judgement } from './judge.js';
import { type Lost, lostIn } from './lost.js';
import { isUsable, type SuiteMap, usableJourneys } from './map.js';
import type { TrackRecord } from './policy.js';
import { complete, costOf, reaching } from './selection.js';
import { noSighting, wasHit } from './sightings.js';
import type { Site } from './sites.js';
import { blindRealm } from './unreached.js';

export class Docket {
  readonly suite: readonly SuiteJourney[];
  readonly records: Map<string, TrackRecord>;
  readonly #usual: Brief['usual'];
  readonly #kills: ReadonlyMap<string, readonly Kill[]>;
  readonly #lost: Lost | undefined;
  readonly #leaning = new Set<string>();

  constructor(
    readonly map: SuiteMap,
    private readonly exact: boolean,
    kills: readonly Kill[] = [],
  ) {
    this.#kills = groupBy(kills, ({ mutant }) => mutant.id);
    const usable = map.journeys.filter(isUsable);
    this.#usual = new Map(usable.map(({ journey, ms, waits }) => [journey.id, { ms, waits }]));
    this.records = new Map(
      usable.map(({ journey, standing }) => [journey.id, { passes: 1, flaky: standing === 'flaky' }]),
    );
    this.#lost = lostIn(map);
    this.suite = cheapestSuiteFirst(usableJourneys(map), this.#usual);
  }

  reaching({ site }: Site): readonly SuiteJourney[] {
    const sighting = this.map.sites.get(site);
    return wasHit(sighting) ? reaching(this.suite, sighting) : [];
  }

  /** A rough cost: one pass of the journeys that reach it, and a restart or a failing wait. */
  costOf(site: Site): number {
    return costOf(this.#usual, complete(this.suite, this.reaching(site))) + 2000;
  }

  briefFor(site: Site): Brief {
    const { suite, records, exact, map } = this;
    const sighting = map.sites.get(site.site) ?? noSighting();
    const killers = this.#kills.get(site.mutant.id)?.map(({ journey }) => journey.id);
    const blind = blindRealm(map) !== undefined;
    const [usual, lost, leaning] = [this.#usual, this.#lost, [...this.#leaning]];
    return { site, sighting, killers, suite, usual, lost, records, leaning, exact, blind };
  }

  /** Returns the journeys that are seen to be flaky for the first time. */
  learn({ trials, flaky, leaning = [] }: Pick<Judgement, 'trials' | 'flaky' | 'leaning'>): string[] {
    for (const id of leaning) this.#leaning.add(id);
    for (const { journey } of trials.filter(isPass)) {
      const record = this.records.get(journey);
      if (record) this.records.set(journey, { ...record, passes: record.passes + 1 });
    }
    // On a machine in trouble, no journey can be trusted for its past.
    if (trials.some(({ status }) => status === 'infrastructure')) {
      for (const [id, record] of this.records) this.records.set(id, { ...record, passes: 0 });
    }
    const news = flaky.filter((id) => !this.records.get(id)?.flaky);
    for (const id of news) this.records.set(id, { passes: 0, flaky: true });
    return news;
  }
}

function isPass({ status }: Trial): boolean {
  return status === 'passed';
}

function cheapestSuiteFirst(journeys: readonly SuiteJourney[], usual: Brief['usual']): SuiteJourney[] {
  const costs = new Map<number | undefined, { ms: number; count: number }>();
  for (const { id, suite } of journeys) {
    const { ms = 0, count = 0 } = costs.get(suite) ?? {};
    costs.set(suite, { ms: ms + (usual.get(id)?.ms ?? 0), count: count + 1 });
  }
  const meanOf = ({ suite }: SuiteJourney): number => (costs.get(suite)?.ms ?? 0) / (costs.get(suite)?.count ?? 1);
  return journeys.toSorted((a, b) => meanOf(a) - meanOf(b) || (a.suite ?? 0) - (b.suite ?? 0));
}
