// What each journey does with each mutant on. One run fills a cell, and a failure becomes a kill only once it is proved.

import { neverDiffered } from '../judge/first-journeys.js';
import type { Judgement } from '../judge/judge.js';
import type { Failure } from '../model/journey.js';
import type { Killed } from '../model/verdict.js';
import { dependentsOf, type Journeys } from '../runners/dependencies.js';
import type { SuiteJourney } from '../runners/runner.js';
import { isGreen } from '../slot/attempt.js';
import type { SitesHit } from '../slot/coverage.js';
import type { Site } from '../slot/sites.js';
import type { AuditedJourneys } from './audited-journeys.js';
import type { Observer, SingleRun } from './observer.js';

/** How a journey failed, and the sites that it had hit by then, if they are known. */
export interface ObservedFailure {
  readonly failure: Failure;
  readonly hit?: ReadonlySet<number>;
}

export type Cell =
  | ({ readonly state: 'killed'; readonly proof: Killed } & ObservedFailure)
  /** It failed once, which is no proof. */
  | ({ readonly state: 'failed' } & ObservedFailure)
  | { readonly state: 'passed' }
  /** The twin, the journey's file or its set-up failed first. Any journey would, so this one gets no credit. */
  | { readonly state: 'no-start' }
  /** The mutant had already hung or crashed enough others. */
  | { readonly state: 'spared' }
  | { readonly state: 'unsure' };

/** For one mutant. Each costs a timeout or a new twin, and shows little that the first did not. */
const mostHangsAndCrashes = 3;

export class Matrix {
  readonly #columns = new Map<Site, Map<string, Cell>>();
  readonly #kills = new Map<string, Site[]>();

  constructor(
    private readonly observer: Observer,
    private readonly audited: AuditedJourneys,
  ) {}

  get sites(): Site[] {
    return [...this.#columns.keys()];
  }

  cell(site: Site, { id }: Pick<SuiteJourney, 'id'>): Cell | undefined {
    return this.#columns.get(site)?.get(id);
  }

  killsOf({ id }: SuiteJourney): readonly Site[] {
    return this.#kills.get(id) ?? [];
  }

  having(site: Site, ...states: readonly Cell['state'][]): Journeys {
    const column = this.#columns.get(site);
    return column
      ? this.audited.journeys.filter(({ id }) => states.includes(column.get(id)?.state as Cell['state']))
      : [];
  }

  reaching(site: Site): Journeys {
    const mapped = new Set(this.observer.engine.history.reaching(site));
    return this.audited.journeys.filter((one) => mapped.has(one) || this.observer.hitAlone.get(one.id)?.has(site.id));
  }

  /** Those that reach it, and have no cell. */
  untried(site: Site): Journeys {
    return this.reaching(site).filter((journey) => !this.cell(site, journey));
  }

  /** Takes in a verdict, and runs the journeys that its trials did not get to. */
  async takeIn(
    site: Site,
    { verdict, trials, killerHits }: Pick<Judgement, 'verdict' | 'trials' | 'killerHits'>,
  ): Promise<void> {
    const passed = new Set([
      ...trials.flatMap((trial) => (!trial.control && isGreen(trial) ? trial.journey : [])),
      ...(verdict.kind === 'survived' ? verdict.passed.map(({ journey }) => journey) : []),
    ]);
    // A trial may hold journeys that never run the line. They get no cell.
    for (const { id } of this.reaching(site)) if (passed.has(id)) this.#set(site, id, { state: 'passed' });
    if (verdict.kind === 'killed') await this.#takeInKill(site, verdict, killerHits);
    const hangs = verdict.kind === 'killed' && verdict.how === 'hang' ? 1 : 0;
    await this.fill(site, this.untried(site), mostHangsAndCrashes - hangs);
  }

  /** Runs each of the journeys once with the mutant on. */
  async fill(site: Site, journeys: Journeys, allowed = mostHangsAndCrashes): Promise<void> {
    if (journeys.length === 0) return;
    const input = this.observer.engine.history.inputFor(site);
    if (!input.exact && neverDiffered(input)) {
      for (const { id } of journeys) this.#set(site, id, { state: 'passed' });
      return;
    }
    const ran = new Set(this.observer.withNeeds(journeys));
    const single = await this.observer.observe(journeys, { site: site.id, mostHangs: allowed });
    const failed = journeys.filter((journey) => cellOf(single, journey, this.audited)?.state === 'failed');
    // A journey may have failed only because an earlier one that it needs was left out.
    const needs = await Promise.all(failed.map((journey) => this.observer.findNeeds(journey)));
    const orderDependent = failed.filter((_, index) => needs[index]?.some((need) => !ran.has(need)));

    const left: SuiteJourney[] = [];
    for (const journey of journeys) {
      const cell = orderDependent.includes(journey) ? undefined : cellOf(single, journey, this.audited);
      if (cell) this.#set(site, journey.id, cell);
      else left.push(journey);
    }
    const hangs = [...single.seen.values()].filter(({ failure }) => failure?.how === 'hang').length;
    const hangsAndCrashes = Math.max(hangs, orderDependent.length > 0 ? 0 : 1);
    if (hangsAndCrashes < allowed) return this.fill(site, left, allowed - hangsAndCrashes);
    for (const { id } of left) this.#set(site, id, { state: single.seen.size > 0 ? 'spared' : 'unsure' });
  }

  /** Resolves to whether the journey kills the mutant. */
  async prove(site: Site, journey: SuiteJourney): Promise<boolean> {
    if (this.cell(site, journey)?.state !== 'failed') return this.cell(site, journey)?.state === 'killed';
    const proof = await this.observer.prove(site, journey, await this.observer.findNeeds(journey));
    if (proof.kind === 'killed') this.#kill(site, proof);
    else this.#set(site, journey.id, { state: proof.kind === 'blocked' ? 'no-start' : proof.kind });
    return proof.kind === 'killed';
  }

  /** Makes the journey's kills mere failures again. */
  withdraw({ id }: SuiteJourney): void {
    for (const site of this.#kills.get(id) ?? []) {
      const { failure, hit } = this.cell(site, { id }) as ObservedFailure;
      this.#columns.get(site)?.set(id, { state: 'failed', failure, hit });
    }
    this.#kills.delete(id);
  }

  async #takeInKill(site: Site, kill: Killed, hits: SitesHit | undefined): Promise<void> {
    const killer = this.audited.journeys.find(({ id }) => id === kill.journey);
    if (!killer) return;
    // It will be run again when it is weakened, and must not fail then for want of another.
    await this.observer.findNeeds(killer);
    if (kill.stopsStart) this.#set(site, killer.id, { state: 'no-start' });
    else if (hits) this.#set(site, killer.id, failedCell(killer, kill, hits, this.audited));
    else if (this.audited.sitesHitBy(killer).size > 0) await this.fill(site, [killer]);
    if (this.cell(site, killer)?.state !== 'no-start') this.#kill(site, kill);
    for (const { id } of dependentsOf(this.reaching(site), killer)) this.#set(site, id, { state: 'no-start' });
  }

  #kill(site: Site, proof: Killed): void {
    const id = proof.journey;
    const earlier = this.cell(site, { id });
    if (earlier?.state === 'killed') return;
    this.#set(site, id, {
      state: 'killed',
      proof,
      failure: proof,
      hit: earlier && 'hit' in earlier ? earlier.hit : undefined,
    });
    this.#kills.set(id, [...(this.#kills.get(id) ?? []), site]);
  }

  #set(site: Site, id: string, cell: Cell): void {
    if (this.cell(site, { id })?.state === 'killed') return;
    this.#columns.set(site, (this.#columns.get(site) ?? new Map()).set(id, cell));
  }
}

function cellOf({ seen, attempt }: SingleRun, journey: SuiteJourney, audited: AuditedJourneys): Cell | undefined {
  const run = seen.get(journey.id);
  if (attempt.startFailure || run?.status === 'blocked') return { state: 'no-start' };
  if (!run) return undefined;
  return run.failure ? failedCell(journey, run.failure, run, audited) : { state: 'passed' };
}

function failedCell(
  journey: SuiteJourney,
  { how, step }: Failure,
  { hit, setUp }: SitesHit,
  audited: AuditedJourneys,
): Cell {
  const usual = audited.sitesHitBy(journey);
  const began = usual.size === 0 || [...usual].some((site) => hit.has(site));
  if (!began) return { state: 'no-start' };
  const cameTo = new Set([...hit, ...setUp].filter((site) => audited.coverageOf(site).realms.size > 0));
  return { state: 'failed', failure: { how, step, message: '' }, hit: cameTo.size > 0 ? cameTo : undefined };
}
