// The journeys under audit, and which of them runs each part of the suite's code.

import type { SuiteMap } from '../mapping/map.js';
import { blankSite } from '../probe/suite-terms.cjs';
import type { Project } from '../project/project.js';
import { runnerNamed } from '../runners/choose.js';
import { type Journeys, setupJourneysOf } from '../runners/dependencies.js';
import type { SuiteJourney } from '../runners/runner.js';
import { noCoverage, type SiteCoverage } from '../slot/coverage.js';
import { closureOf } from './reading/imports.js';
import type { SuiteCode } from './reading/suite.js';
import type { Assertion, SuiteMutant } from './reading/suite-code.js';

export class AuditedJourneys {
  readonly assertions: readonly Assertion[];
  readonly suiteMutants: readonly SuiteMutant[];
  readonly #byId: ReadonlyMap<string, SuiteJourney>;
  readonly #coverage = new Map<number, SiteCoverage>();
  readonly #setupJourneys: ReadonlySet<string>;
  readonly #sitesHit = new Map<string, Set<number>>();

  constructor(
    project: Project,
    readonly code: SuiteCode,
    map: SuiteMap,
    /** In suite order. */
    readonly journeys: Journeys,
  ) {
    const files = [...code.files.values()];
    this.assertions = files.flatMap(({ assertions }) => assertions);
    this.suiteMutants = files.flatMap(({ mutants }) => mutants);
    this.#byId = new Map(journeys.map((journey) => [journey.id, journey]));
    for (const [site, coverage] of map.sites) if (site > blankSite) this.#coverage.set(site, coverage);
    for (const [site, coverage] of this.#coverage) {
      for (const id of coverage.journeys.keys())
        this.#sitesHit.set(id, (this.#sitesHit.get(id) ?? new Set()).add(site));
    }
    for (const { journey } of map.journeys) if (runnerNamed(journey.runner).flows) this.#addFlow(project, journey);
    this.#setupJourneys = setupJourneysOf(map.journeys.map(({ journey }) => journey));
  }

  has({ id }: SuiteJourney): boolean {
    return this.#byId.has(id);
  }

  /** It belongs to a set-up or teardown project, whose job is not to check anything. */
  isSetupJourney({ id }: SuiteJourney): boolean {
    return this.#setupJourneys.has(id);
  }

  /** Whether its assertions are known. */
  canRead({ file, id }: SuiteJourney): boolean {
    return this.code.files.has(file) || this.#sitesHit.has(id);
  }

  /** The sites of the suite's own code that it hit in the map's run. */
  sitesHitBy({ id }: SuiteJourney): ReadonlySet<number> {
    return this.#sitesHit.get(id) ?? new Set();
  }

  coverageOf(site: number | undefined): SiteCoverage {
    return this.#coverage.get(site ?? -1) ?? noCoverage();
  }

  /** What a file's shared set-up runs is credited to the first journey of that file. */
  running(site: number | undefined): Journeys {
    const { journeys, files } = this.coverageOf(site);
    const firsts = [...files].flatMap((path) => this.journeys.find(({ file }) => file === path) ?? []);
    return [...new Set([...[...journeys.keys()].flatMap((id) => this.#byId.get(id) ?? []), ...firsts])];
  }

  #addFlow(project: Project, journey: SuiteJourney): void {
    for (const path of closureOf(project, journey.file).files) {
      const site = this.code.files.get(path)?.site;
      if (site === undefined) continue;
      const coverage = this.coverageOf(site);
      coverage.journeys.set(journey.id, { count: 1 });
      this.#coverage.set(site, coverage);
    }
  }
}
