// Reads the events of a twin: which journey executed which site, where and when.
import type { ChannelEvent, Realm, SurroundingsEvent } from '../probe/events.cjs';
import type { Step } from './journey.js';

export interface Visit {
  /** How often the journey hit the site, up to a cap. */
  count: number;
  /** The step at which it first did. */
  step?: Step;
  differed?: boolean;
  /** Each of its hits may have been that of a journey in another worker. */
  unsure?: boolean;
}

interface Running {
  readonly id: string;
  readonly worker?: number;
  readonly hit: Set<Sighting>;
  step?: Step;
}

export interface Sighting {
  /** By journey id. */
  readonly journeys: Map<string, Visit>;
  /** Files of journeys whose shared set-up hit it. */
  readonly files: Set<string>;
  readonly realms: Set<Realm>;
  /** Hit on behalf of no journey in particular: at load, in a global set-up, or between journeys. */
  shared: boolean;
  duringBuild: boolean;
  differed: boolean;
  /** Hit millions of times in one journey. */
  spun: boolean;
}

export class Sightings {
  readonly sites = new Map<number, Sighting>();
  /** The indexes of the files that were loaded. */
  readonly loaded = new Set<number>();
  readonly surroundings = new Map<string, SurroundingsEvent>();
  readonly #running = new Map<string, Running>();
  readonly #workers = new Set<number>();
  readonly #openFiles = new Set<string>();
  /** Sites that ran as set-up for the file of a journey, by its id. The file is known once the journey is reported. */
  readonly #setUp = new Map<string, Set<Sighting>>();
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
    for (const sighting of this.#setUp.get(id) ?? []) sighting.files.add(file);
    this.#setUp.delete(id);
  }

  #add(event: ChannelEvent, duringBuild: boolean): void {
    switch (event.kind) {
      case 'enter':
        this.#enter(event.scope, event.workers?.[0]);
        break;
      case 'leave':
        this.#running.delete(event.scope);
        this.#openFiles.delete(event.scope);
        break;
      case 'step':
        this.step = { title: event.title, place: event.file ? { file: event.file, line: event.line ?? 1 } : undefined };
        for (const journey of this.#behind(event)) journey.step = this.step;
        break;
      case 'share':
        for (const { id, hit } of this.#behind(event)) {
          if (event.with === 'file') this.#setUp.set(id, new Set(hit));
          else for (const sighting of hit) sighting.shared = true;
        }
        break;
      case 'load':
        this.loaded.add(event.file);
        break;
      case 'differs':
        this.#differ(this.#site(event.site), this.#behind(event));
        break;
      case 'spin':
        this.#site(event.site).spun = true;
        break;
      case 'hit':
        this.#hit(this.#site(event.site), this.#behind(event), event.realm, duringBuild);
        break;
      case 'page':
      case 'request':
        for (const journey of this.#running.keys())
          this.surroundings.set(`${journey} ${event.kind} ${event.what}`, { ...event, journey });
        break;
      default:
        this.surroundings.set(JSON.stringify(event), event);
    }
  }

  #enter(scope: string, worker: number | undefined): void {
    if (isJourneyId(scope)) this.#running.set(scope, { id: scope, worker, hit: new Set() });
    else this.#openFiles.add(scope);
    if (worker !== undefined) this.#workers.add(worker);
    this.step = undefined;
  }

  /** The running journeys that may have caused an event. With no tag, that is all of them. */
  #behind({ workers }: { readonly workers?: readonly number[] }): Running[] {
    return [...this.#running.values()].filter(
      ({ worker }) => worker === undefined || !workers || workers.includes(worker),
    );
  }

  #hit(sighting: Sighting, journeys: readonly Running[], realm: Realm, duringBuild: boolean): void {
    sighting.realms.add(realm);
    sighting.duringBuild ||= duringBuild;
    for (const { id, worker, hit, step } of journeys) {
      hit.add(sighting);
      const visit = sighting.journeys.get(id) ?? { count: 0, unsure: true };
      visit.count++;
      visit.step ??= step;
      if (worker === undefined || journeys.length === 1) delete visit.unsure;
      sighting.journeys.set(id, visit);
    }
    if (journeys.length > 0) return;
    for (const file of this.#openFiles) sighting.files.add(file);
    sighting.shared ||= this.#openFiles.size === 0;
  }

  #differ(sighting: Sighting, journeys: readonly Running[]): void {
    sighting.differed = true;
    for (const { id } of journeys) {
      const visit = sighting.journeys.get(id);
      if (visit) visit.differed = true;
    }
  }

  #site(site: number): Sighting {
    const sighting = this.sites.get(site) ?? noSighting();
    this.sites.set(site, sighting);
    return sighting;
  }
}

function isJourneyId(scope: string): boolean {
  return /^[0-9a-f]{12}$/.test(scope);
}

export function noSighting(): Sighting {
  return {
    journeys: new Map(),
    files: new Set(),
    realms: new Set(),
    shared: false,
    duringBuild: false,
    differed: false,
    spun: false,
  };
}

export function wasHit(sighting: Sighting | undefined): sighting is Sighting {
  return sighting !== undefined && sighting.realms.size > 0;
}

/** What either saw. */
export function unite(a: Sighting, b: Sighting): Sighting {
  return {
    journeys: new Map([...b.journeys, ...a.journeys]),
    files: new Set([...a.files, ...b.files]),
    realms: new Set([...a.realms, ...b.realms]),
    shared: a.shared || b.shared,
    duringBuild: a.duringBuild || b.duringBuild,
    differed: a.differed || b.differed,
    spun: a.spun || b.spun,
  };
}
