// The journeys under audit, and which of them runs each part of the suite's code.
import { blankSite } from '../probe/suite-terms.cjs';
import type { Project } from '../project/project.js';
import type { SuiteJourney } from '../runners/runner.js';
import type { SuiteMap } from '../trials/map.js';
import { noSighting, type Sighting } from '../trials/sightings.js';
import type { Journeys } from './lab.js';
import { closureOf } from './reading/imports.js';
import type { SuiteCode } from './reading/suite.js';
import type { Assertion, SuiteMutant } from './reading/suite-code.js';

export class Cast {
  readonly assertions: readonly Assertion[];
  readonly suiteMutants: readonly SuiteMutant[];
  readonly #byId: ReadonlyMap<string, SuiteJourney>;
  readonly #sightings = new Map<number, Sighting>();
  readonly #stagehands = new Set<string>();
  readonly #heard = new Map<string, Set<number>>();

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
    for (const [site, sighting] of map.sites) if (site > blankSite) this.#sightings.set(site, sighting);
    for (const [site, sighting] of this.#sightings) {
      for (const id of sighting.journeys.keys()) this.#heard.set(id, (this.#heard.get(id) ?? new Set()).add(site));
    }
    const projects = new Map(map.journeys.map(({ journey }) => [journey.id, journey.project]));
    for (const { journey } of map.journeys) {
      if (journey.runner === 'maestro') this.#castFlow(project, journey);
      const setUps = journey.needs.filter((id) => projects.get(id) !== journey.project);
      for (const id of [...setUps, ...journey.cleanup]) this.#stagehands.add(id);
    }
  }

  has({ id }: SuiteJourney): boolean {
    return this.#byId.has(id);
  }

  /** It belongs to a set-up or teardown project, whose job is not to check anything. */
  isStagehand({ id }: SuiteJourney): boolean {
    return this.#stagehands.has(id);
  }

  /** Whether its assertions are known. */
  canRead({ file, id }: SuiteJourney): boolean {
    return this.code.files.has(file) || this.#heard.has(id);
  }

  /** The sites of the suite's own code that a probe heard it hit for the map. */
  heardFrom({ id }: SuiteJourney): ReadonlySet<number> {
    return this.#heard.get(id) ?? new Set();
  }

  sightingOf(site: number | undefined): Sighting {
    return this.#sightings.get(site ?? -1) ?? noSighting();
  }

  /** What a file's shared set-up runs is put down to the first journey of that file. */
  running(site: number | undefined): Journeys {
    const { journeys, files } = this.sightingOf(site);
    const firsts = [...files].flatMap((path) => this.journeys.find(({ file }) => file === path) ?? []);
    return [...new Set([...[...journeys.keys()].flatMap((id) => this.#byId.get(id) ?? []), ...firsts])];
  }

  #castFlow(project: Project, journey: SuiteJourney): void {
    for (const path of closureOf(project, journey.file).files) {
      const site = this.code.files.get(path)?.site;
      if (site === undefined) continue;
      const sighting = this.sightingOf(site);
      sighting.journeys.set(journey.id, { count: 1 });
      this.#sightings.set(site, sighting);
    }
  }
}
