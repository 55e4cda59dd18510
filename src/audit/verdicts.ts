// The verdicts of the mutants that make an audit's score. They are those that `run` would give.
import type { Mutant } from '../plan/mutant.js';
import type { Project } from '../project/project.js';
import type { JudgedMutant } from '../report/report.js';
import type { SuiteJourney } from '../runners/runner.js';
import type { Judgement } from '../trials/judge.js';
import type { SuiteMap } from '../trials/map.js';
import type { Progress } from '../trials/progress.js';
import type { Site, Switched } from '../trials/sites.js';
import type { Verdict } from '../trials/verdict.js';
import { witnessesOf } from '../trials/witnesses.js';
import type { Journeys, Lab } from './lab.js';
import type { Matrix } from './matrix.js';
import type { Queued } from './queued.js';
import type { Remit } from './remit.js';

export interface VerdictOptions {
  readonly project: Project;
  readonly lab: Lab;
  readonly matrix: Matrix;
  /** The journeys that take part. */
  readonly suite: Journeys;
  readonly remit: Remit;
  readonly switched: Switched;
  readonly queued?: Queued;
  readonly onProgress: (progress: Progress) => void;
}

export class Verdicts {
  /** By mutant id. They come in the sample's order, unreached or not, so that those of a run cut short are a fair one. */
  readonly judged = new Map<string, JudgedMutant>();
  readonly #sites: ReadonlyMap<string, Site>;
  #unreached: ReadonlyMap<number, Verdict> | undefined;

  constructor(private readonly options: VerdictOptions) {
    const scored = new Set(options.remit.scored);
    const sites = options.switched.sites.filter(({ mutant }) => scored.has(mutant));
    this.#sites = new Map(sites.map((site) => [site.mutant.id, site]));
  }

  get costMs(): number {
    return [...this.#sites.values()].reduce((sum, site) => sum + this.options.lab.docket.costOf(site), 0);
  }

  async judge(): Promise<void> {
    const { lab, remit, onProgress } = this.options;
    this.#unreached ??= await this.#judgeUnreached();
    const open = remit.scored.filter(({ id }) => !this.judged.has(id));
    const [began, total] = [performance.now(), remit.scored.length];
    await lab.slots.each(open, async (mutant) => {
      await this.#judgeOne(mutant);
      const done = this.judged.size;
      const pace = (performance.now() - began) / (done - total + open.length);
      onProgress({ kind: 'judging', done, total, msLeft: pace * (total - done) });
    });
  }

  withdraw({ id }: SuiteJourney): void {
    for (const [mutant, { verdict }] of this.judged) {
      if (verdict.kind === 'killed' && verdict.journey === id) this.judged.delete(mutant);
    }
  }

  async #judgeOne(mutant: Mutant): Promise<void> {
    const { lab, matrix, suite, switched } = this.options;
    const site = this.#sites.get(mutant.id);
    if (!site) {
      const detail = switched.unplaced.get(mutant.id) ?? '';
      return this.#record(mutant, { kind: 'inconclusive', cause: 'instrumentation', detail });
    }
    const unreached = this.#unreached?.get(site.site);
    if (unreached) return this.#record(mutant, unreached);
    const judgement = this.#fromQueue(site) ?? (await lab.judge(site, suite));
    this.#record(mutant, judgement.verdict, this.#reaching(site), judgement.trials);
    await matrix.takeIn(site, judgement);
  }

  /** A kill holds only if its journey is as steady here as it was there. */
  #fromQueue({ mutant }: Site): Judgement | undefined {
    const { lab, suite, queued } = this.options;
    const judgement = queued?.judgements.get(mutant.id);
    if (judgement?.verdict.kind !== 'killed') return judgement;
    const { journey } = judgement.verdict;
    const hasSinceFlaked = lab.isFlaky(journey) && !queued?.flaky.includes(journey);
    return suite.some(({ id }) => id === journey) && !hasSinceFlaked ? judgement : undefined;
  }

  async #judgeUnreached(): Promise<Map<number, Verdict>> {
    const { project, lab, suite, switched } = this.options;
    if (switched.sites.length === 0) return new Map();
    const sites = [...this.#sites.values()].filter((site) => this.#reaching(site).length === 0);
    // What only the journeys that are left out reach is unreached by these.
    const elsewhere = new Set(sites.flatMap((site) => (lab.docket.reaching(site).length > 0 ? site.site : [])));
    const isOut = new Set(lab.docket.suite.filter((journey) => !suite.includes(journey)));
    const map: SuiteMap = {
      ...lab.map,
      journeys: lab.map.journeys.filter(({ journey }) => !isOut.has(journey)),
      sites: new Map([...lab.map.sites].filter(([site]) => !elsewhere.has(site))),
    };
    const paths = switched.files.map(({ path }) => path);
    const witnesses = map.loaded.size > 0 ? [] : await witnessesOf(project, paths);
    return lab.slots.use((lane) => lane.judgeUnreached(sites, map, witnesses));
  }

  #reaching(site: Site): Journeys {
    const reaching = new Set(this.options.lab.docket.reaching(site));
    return this.options.suite.filter((journey) => reaching.has(journey));
  }

  #record(mutant: Mutant, verdict: Verdict, reaching: Journeys = [], trials: Judgement['trials'] = []): void {
    const judged = { ...mutant, verdict, reachedBy: reaching.map(({ id }) => id), trials };
    this.judged.set(mutant.id, judged);
    this.options.onProgress({ kind: 'verdict', mutant: judged });
  }
}
