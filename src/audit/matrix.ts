// What each journey does with each mutant on. A cell is first looked at, and becomes a kill only with its proof.
import type { SuiteJourney } from '../runners/runner.js';
import type { Failure } from '../trials/journey.js';
import type { Judgement } from '../trials/judge.js';
import type { Site } from '../trials/sites.js';
import type { Killed } from '../trials/verdict.js';
import type { Cast } from './cast.js';
import type { Journeys, Lab } from './lab.js';
import type { Look, Seen } from './look.js';

/** How a journey failed, and the sites that it had hit by then, if they are known. */
export interface Fall {
  readonly failure: Failure;
  readonly hit?: ReadonlySet<number>;
}

export type Cell =
  | ({ readonly state: 'killed'; readonly proof: Killed } & Fall)
  /** Once, which is no proof. */
  | ({ readonly state: 'failed' } & Fall)
  | { readonly state: 'passed' }
  /** The twin, the journey's file or its set-up failed first. Any journey would, so this one gets no credit. */
  | { readonly state: 'no-start' }
  /** The mutant had already hung or crashed enough others. */
  | { readonly state: 'spared' }
  | { readonly state: 'unsure' };

/** Each costs a timeout or a new twin, and tells little that the first did not. */
const mostWrecks = 3;

export class Matrix {
  readonly #columns = new Map<Site, Map<string, Cell>>();
  readonly #kills = new Map<string, Site[]>();

  constructor(
    private readonly lab: Lab,
    private readonly cast: Cast,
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
    return column ? this.cast.journeys.filter(({ id }) => states.includes(column.get(id)?.state as Cell['state'])) : [];
  }

  reaching(site: Site): Journeys {
    const mapped = new Set(this.lab.docket.reaching(site));
    return this.cast.journeys.filter((one) => mapped.has(one) || this.lab.hitAlone.get(one.id)?.has(site.site));
  }

  /** Takes in a verdict, and looks at the journeys that it did not get to. */
  async takeIn(site: Site, { verdict, trials }: Judgement): Promise<void> {
    for (const { journey, control, status } of trials) {
      if (!control && (status === 'passed' || status === 'skipped')) this.#set(site, journey, { state: 'passed' });
    }
    if (verdict.kind === 'survived')
      for (const { journey } of verdict.passed) this.#set(site, journey, { state: 'passed' });
    const killer = verdict.kind === 'killed' && this.cast.journeys.find(({ id }) => id === verdict.journey);
    const rest = this.reaching(site).filter((journey) => journey !== killer && !this.cell(site, journey));
    const { shared, files } = this.lab.map.sites.get(site.site) ?? {};
    if (rest.length > 0 || shared || files?.size) await this.fill(site, killer ? [killer, ...rest] : rest);
    const seen = killer ? this.cell(site, killer) : undefined;
    if (killer && verdict.kind === 'killed' && seen?.state !== 'no-start') this.#kill(site, verdict);
  }

  /** Runs each of the journeys once with the mutant on. */
  async fill(site: Site, journeys: Journeys, wrecksLeft = mostWrecks): Promise<void> {
    if (journeys.length === 0) return;
    if (this.lab.isHarmless(site)) {
      for (const { id } of journeys) this.#set(site, id, { state: 'passed' });
      return;
    }
    const look = await this.lab.look(journeys, site, undefined, wrecksLeft);
    const failed = journeys.filter((journey) => cellOf(look, journey, this.cast)?.state === 'failed');
    // It may have failed only for want of a journey that it leans on.
    const strangers = failed.filter(({ id }) => !this.lab.companies.has(id));
    await this.lab.slots.each(strangers, (journey) => this.lab.findCompany(journey));
    const leaning = strangers.filter(({ id }) => this.lab.companies.get(id)?.length);

    const left: SuiteJourney[] = [];
    for (const journey of journeys) {
      const cell = leaning.includes(journey) ? undefined : cellOf(look, journey, this.cast);
      if (cell) this.#set(site, journey.id, cell);
      else left.push(journey);
    }
    const hangs = [...look.seen.values()].filter(({ failure }) => failure?.how === 'hang').length;
    const wrecks = Math.max(hangs, leaning.length > 0 ? 0 : 1);
    if (wrecks < wrecksLeft) return this.fill(site, left, wrecksLeft - wrecks);
    for (const { id } of left) this.#set(site, id, { state: look.seen.size > 0 ? 'spared' : 'unsure' });
  }

  /** Resolves to whether the journey kills the mutant. */
  async prove(site: Site, journey: SuiteJourney): Promise<boolean> {
    if (this.cell(site, journey)?.state !== 'failed') return this.cell(site, journey)?.state === 'killed';
    const proof = await this.lab.prove(site, journey, await this.lab.findCompany(journey));
    if (proof.kind === 'killed') this.#kill(site, proof);
    else this.#set(site, journey.id, { state: proof.kind === 'blocked' ? 'no-start' : proof.kind });
    return proof.kind === 'killed';
  }

  /** Makes the journey's kills mere failures again. */
  withdraw({ id }: SuiteJourney): void {
    for (const site of this.#kills.get(id) ?? []) {
      const { failure, hit } = this.cell(site, { id }) as Fall;
      this.#columns.get(site)?.set(id, { state: 'failed', failure, hit });
    }
    this.#kills.delete(id);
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

function cellOf({ seen, attempt }: Look, journey: SuiteJourney, cast: Cast): Cell | undefined {
  const run = seen.get(journey.id);
  if (attempt.startFailure || run?.status === 'blocked') return { state: 'no-start' };
  if (!run) return undefined;
  if (!run.failure) return { state: 'passed' };
  if (!began(run, cast)) return { state: 'no-start' };
  const hit = new Set([...run.hit, ...run.setUp].filter((site) => cast.sightingOf(site).realms.size > 0));
  const { how, step } = run.failure;
  return { state: 'failed', failure: { how, step, message: '' }, hit: hit.size > 0 ? hit : undefined };
}

function began({ journey, hit }: Seen, cast: Cast): boolean {
  const usual = cast.heardFrom(journey);
  return usual.size === 0 || [...usual].some((site) => hit.has(site));
}
