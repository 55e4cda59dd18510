// Reads the events of a twin: which journey executed which site, where and when.

import type { Journey, Step } from '../model/journey.js';
import {
  type ChannelEvent,
  type EnvironmentEvent,
  isJourneyId,
  mayHaveCaused,
  type ProbeEvent,
  type Realm,
  type Tagged,
} from '../probe/events.cjs';
import type { Site } from './sites.js';

export interface JourneyHits {
  /** How often the journey hit the site, up to a cap. */
  count: number;
  /** The step at which it first did. */
  step?: Step;
  differed?: boolean;
  /** Another journey ran at the same time, and every one of these hits may have been that one's. */
  unsure?: boolean;
}

interface Running {
  readonly id: string;
  readonly worker?: number;
  readonly hit: Set<SiteCoverage>;
  step?: Step;
}

interface OpenFile {
  readonly path: string;
  readonly worker?: number;
}

export interface SiteCoverage {
  /** By journey id. */
  readonly journeys: Map<string, JourneyHits>;
  /** Files of journeys whose shared set-up hit it. */
  readonly files: Set<string>;
  readonly realms: Set<Realm>;
  /** Hit on behalf of no journey in particular: at load, in a global set-up, or between journeys. */
  hitOutsideJourneys: boolean;
  duringBuild: boolean;
  differed: boolean;
  /** Hit millions of times in one journey. */
  loopedLong: boolean;
}

export class CoverageCollector {
  readonly sites = new Map<number, SiteCoverage>();
  /** The indexes of the files that were loaded. */
  readonly loaded = new Set<number>();
  readonly environment = new Map<string, EnvironmentEvent>();
  readonly #running = new Map<string, Running>();
  readonly #workers = new Set<number>();
  /** By worker and path. */
  readonly #openFiles = new Map<string, OpenFile>();
  /** Sites that ran as set-up for the file of a journey, by its id. The file is known once the journey is reported. */
  readonly #setUp = new Map<string, Set<SiteCoverage>>();
  /** By file, the sites that ran while its set-up did, but perhaps for another worker. */
  readonly #perhapsSetUp = new Map<string, Set<SiteCoverage>>();
  /** The step that began last. */
  step: Step | undefined;

  get running(): string[] {
    return [...this.#running.keys()];
  }

  /** How many workers have run journeys side by side. */
  get width(): number {
    return Math.max(1, this.#workers.size);
  }

  add(events: readonly ChannelEvent[], duringBuild = false): void {
    for (const event of events) this.#add(event, duringBuild);
  }

  placeJourney(id: string, file: string): void {
    for (const coverage of this.#setUp.get(id) ?? []) coverage.files.add(file);
    this.#setUp.delete(id);
    for (const { journeys } of this.#perhapsSetUp.get(file) ?? [])
      journeys.set(id, journeys.get(id) ?? { count: 1, unsure: true });
  }

  #add(event: ChannelEvent, duringBuild: boolean): void {
    switch (event.kind) {
      case 'enter':
        this.#enter(event.scope, event.workers?.[0]);
        break;
      case 'leave':
        this.#running.delete(event.scope);
        this.#openFiles.delete(`${event.workers?.[0]} ${event.scope}`);
        break;
      case 'step':
        this.step = { title: event.title, place: event.file ? { file: event.file, line: event.line ?? 1 } : undefined };
        for (const journey of this.#causing(event)) journey.step = this.step;
        break;
      case 'share':
        for (const { id, hit } of this.#causing(event)) {
          if (event.with === 'file') this.#setUp.set(id, new Set(hit));
          else for (const coverage of hit) coverage.hitOutsideJourneys = true;
        }
        break;
      case 'load':
        this.loaded.add(event.file);
        break;
      case 'differs':
        this.#differ(this.#site(event.site), this.#causing(event));
        break;
      case 'spin':
        this.#site(event.site).loopedLong = true;
        break;
      case 'hit':
        this.#hit(event, duringBuild);
        break;
      case 'recording':
        break;
      case 'page':
      case 'request':
        for (const journey of this.#running.keys())
          this.environment.set(`${journey} ${event.kind} ${event.what}`, { ...event, journey });
        break;
      default:
        if (event.kind === 'listen' && this.#running.size + this.#openFiles.size === 0)
          this.environment.set('shared-server', { kind: 'shared-server' });
        this.environment.set(JSON.stringify(event), event);
    }
  }

  #enter(scope: string, worker: number | undefined): void {
    if (isJourneyId(scope)) this.#running.set(scope, { id: scope, worker, hit: new Set() });
    else this.#openFiles.set(`${worker} ${scope}`, { path: scope, worker });
    if (worker !== undefined) this.#workers.add(worker);
    this.step = undefined;
  }

  #causing(event: Tagged): Running[] {
    return [...this.#running.values()].filter((journey) => mayHaveCaused(journey, event));
  }

  /** A worker that is in a file, and in none of its journeys, is running their shared set-up. */
  #hit(event: ProbeEvent & Tagged & { readonly site: number }, duringBuild: boolean): void {
    const coverage = this.#site(event.site);
    const journeys = this.#causing(event);
    const files = [...this.#openFiles.values()].filter(
      (file) => mayHaveCaused(file, event) && !journeys.some(({ worker }) => worker === file.worker),
    );
    const isSure = new Set([...journeys, ...files].map(({ worker }) => worker)).size === 1;
    coverage.realms.add(event.realm);
    coverage.duringBuild ||= duringBuild;
    coverage.hitOutsideJourneys ||= journeys.length + files.length === 0;
    for (const { id, hit, step } of journeys) {
      hit.add(coverage);
      const visit = coverage.journeys.get(id) ?? { count: 0, unsure: true };
      visit.count++;
      visit.step ??= step;
      if (isSure) delete visit.unsure;
      coverage.journeys.set(id, visit);
    }
    for (const { path } of files) {
      if (isSure) coverage.files.add(path);
      else this.#perhapsSetUp.set(path, (this.#perhapsSetUp.get(path) ?? new Set()).add(coverage));
    }
  }

  #differ(coverage: SiteCoverage, journeys: readonly Running[]): void {
    coverage.differed = true;
    for (const { id } of journeys) {
      const visit = coverage.journeys.get(id);
      if (visit) visit.differed = true;
    }
  }

  #site(site: number): SiteCoverage {
    const coverage = this.sites.get(site) ?? noCoverage();
    this.sites.set(site, coverage);
    return coverage;
  }
}

export function noCoverage(): SiteCoverage {
  return {
    journeys: new Map(),
    files: new Set(),
    realms: new Set(),
    hitOutsideJourneys: false,
    duringBuild: false,
    differed: false,
    loopedLong: false,
  };
}

export function wasHit(coverage: SiteCoverage | undefined): coverage is SiteCoverage {
  return coverage !== undefined && coverage.realms.size > 0;
}

/** The sites that one run of a journey hit. */
export interface SitesHit {
  readonly hit: ReadonlySet<number>;
  /** Those that the shared set-up of its file hit. */
  readonly setUp: ReadonlySet<number>;
}

/** Gives a function that says what each journey hit, of the sites that an attempt saw. */
export function sitesHitIn(sites: Iterable<[number, SiteCoverage]>): (journey: Journey) => SitesHit {
  const hits = new Map<string, Set<number>>();
  for (const [site, { journeys, files }] of sites) {
    for (const key of [...journeys.keys(), ...files]) hits.set(key, (hits.get(key) ?? new Set()).add(site));
  }
  return ({ id, file }) => ({ hit: hits.get(id) ?? new Set(), setUp: hits.get(file) ?? new Set() });
}

/** The line has no switch, or runs where none can be set: in the build, or in a web worker. */
export function needsBuild(site: Site, { duringBuild, realms }: SiteCoverage): boolean {
  return Boolean(site.needsBuild) || duringBuild || realms.has('web-worker');
}

/** What either saw. */
export function unite(a: SiteCoverage, b: SiteCoverage): SiteCoverage {
  return {
    journeys: new Map([...b.journeys, ...a.journeys]),
    files: new Set([...a.files, ...b.files]),
    realms: new Set([...a.realms, ...b.realms]),
    hitOutsideJourneys: a.hitOutsideJourneys || b.hitOutsideJourneys,
    duringBuild: a.duringBuild || b.duringBuild,
    differed: a.differed || b.differed,
    loopedLong: a.loopedLong || b.loopedLong,
  };
}
