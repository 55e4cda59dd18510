import type { Kill } from '../ledger/kill.js';
import type { Mutant, PlannedFile } from '../plan/mutant.js';
import type { Project } from '../project/project.js';
import type { JudgedMutant, ReportedJourney } from '../report/report.js';
import { count } from '../report/text.js';
import { firstArrangement } from '../twin/arrangement.js';
import { Docket } from './docket.js';
import type { Judgement } from './judge.js';
import { openLanes } from './lanes.js';
import type { KnownMap } from './map.js';
import { mostTellingFirst } from './priority.js';
import type { Progress } from './progress.js';
import { judgeAll, type Schedule } from './schedule.js';
import { checkSensor } from './sensor.js';
import { wasHit } from './sightings.js';
import { type Site, switchFiles } from './sites.js';
import type { Stage } from './stage.js';
import type { Survey } from './survey.js';
import type { Verdict } from './verdict.js';
import { witnessesOf } from './witnesses.js';

export interface CampaignOptions {
  readonly project: Project;
  readonly exact: boolean;
  /** What the ledger holds, so that known killers can be tried first. */
  readonly kills?: readonly Kill[];
  readonly onProgress: (progress: Progress) => void;
  /** Called when a verdict has been added or withdrawn. */
  readonly onChange?: () => void;
  /** There may not be time for every mutant. */
  readonly budgeted?: boolean;
  /** Gives lanes to slots on other machines, which then judge in place of this one's. */
  readonly elsewhere?: (handover: Handover) => Promise<Schedule['lanes']>;
}

export interface Handover {
  readonly planned: readonly PlannedFile[];
  readonly survey: Survey;
  readonly sites: readonly Site[];
}

export class Campaign {
  /** By mutant id. */
  readonly judged = new Map<string, JudgedMutant>();
  readonly warnings: string[] = [];
  #docket: Docket | undefined;
  #earlierJourneys: readonly ReportedJourney[] = [];

  constructor(private readonly options: CampaignOptions) {}

  get journeys(): ReportedJourney[] {
    if (!this.#docket) return [...this.#earlierJourneys];
    return this.#docket.map.journeys.map(({ journey, standing, ms, failure }) => {
      const { id, runner, project, file, line, titlePath, tags } = journey;
      const flaky = this.#docket?.records.get(id)?.flaky;
      return { id, runner, project, file, line, titlePath, tags, standing: flaky ? 'flaky' : standing, ms, failure };
    });
  }

  /** Takes over verdicts from a run with the same inputs. */
  resume(journeys: readonly ReportedJourney[], mutants: readonly JudgedMutant[]): void {
    this.#earlierJourneys = journeys;
    for (const mutant of mutants) this.judged.set(mutant.id, mutant);
    const message = `Nothing has changed since the last run, so ${count(mutants.length, 'verdict')} of it still ${mutants.length === 1 ? 'holds' : 'hold'}.`;
    if (mutants.length > 0) this.options.onProgress({ kind: 'note', message });
  }

  async run(stage: Stage, planned: readonly PlannedFile[], known?: KnownMap): Promise<void> {
    const { project, exact, kills, onProgress } = this.options;
    if (planned.every(({ mutants }) => mutants.every(({ id }) => this.judged.has(id)))) return;
    const switched = switchFiles(planned);
    for (const mutant of planned.flatMap(({ mutants }) => mutants)) {
      const detail = switched.unplaced.get(mutant.id);
      if (detail) this.#record(mutant, { kind: 'inconclusive', cause: 'instrumentation', detail });
    }

    const paths = planned.map(({ path }) => path);
    const lane = await stage.openLane({ files: switched.files, arrangement: firstArrangement(project, paths) });
    const open = switched.sites.filter(({ mutant }) => !this.judged.has(mutant.id));
    let survey = await lane.survey({ known, abreast: !exact });
    // That no journey reaches a line is only ever said of the whole suite, freshly run.
    if (survey.map.recalled && open.some(({ site }) => !wasHit(survey.map.sites.get(site))))
      survey = await lane.survey({ abreast: !exact });
    const { recalled, journeys } = survey.map;
    if (recalled)
      onProgress({
        kind: 'note',
        message: `The stored map spared ${recalled} of ${count(journeys.length, 'journey')}.`,
      });
    this.warnings.push(...stage.tree.warnings, ...survey.warnings);
    const docket = new Docket(survey.map, exact, kills);
    this.#docket = docket;

    const reached = open.filter((site) => docket.reaching(site).length > 0);
    const rest = open.filter((site) => docket.reaching(site).length === 0);
    const witnesses = survey.map.loaded.size > 0 ? [] : await witnessesOf(project, paths);
    const verdicts = await lane.judgeUnreached(rest, survey.map, witnesses);
    for (const { site, mutant } of rest) this.#record(mutant, verdicts.get(site) as Verdict);

    const { budgeted, elsewhere } = this.options;
    const sites = budgeted ? mostTellingFirst(reached, planned, (site) => docket.costOf(site)) : reached;
    const lanes = await (elsewhere && sites.length > 0
      ? lane.close().then(() => elsewhere({ planned, survey, sites }))
      : openLanes(
          lane,
          { stage, files: switched.files, survey, costs: sites.map((site) => docket.costOf(site)) },
          this.options,
        ));
    await judgeAll(sites, { docket, lanes, onJudgement: this.#follow(reached, docket) });

    // A journey that was taken on trust from the stored map may be what stood in the way.
    const doubtful = recalled
      ? reached.filter(({ mutant }) => this.judged.get(mutant.id)?.verdict.kind === 'inconclusive')
      : [];
    if (doubtful.length > 0) {
      const anew = new Docket((await lane.survey()).map, exact, kills);
      const again = doubtful.filter((site) => anew.reaching(site).length > 0);
      this.#docket = anew;
      await judgeAll(again, { docket: anew, lanes: [lane], onJudgement: this.#follow(again, anew) });
    }
    checkSensor(reached.map(({ mutant }) => this.judged.get(mutant.id)?.verdict));
  }

  /** Records each judgement, and tells how far the run has come. */
  #follow(sites: readonly Site[], docket: Docket): Schedule['onJudgement'] {
    const began = performance.now();
    const costs = new Map(sites.map((site) => [site, docket.costOf(site)]));
    const totalCost = [...costs.values()].reduce((sum, cost) => sum + cost, 0);
    let [done, doneCost] = [0, 0];
    const tell = (): void => {
      const pace = doneCost > 0 ? (performance.now() - began) / doneCost : 1;
      this.options.onProgress({ kind: 'judging', done, total: sites.length, msLeft: (totalCost - doneCost) * pace });
    };
    tell();
    return (site, judgement) => {
      const step = judgement ? 1 : -1;
      done += step;
      doneCost += step * (costs.get(site) ?? 0);
      if (!judgement) this.judged.delete(site.mutant.id);
      else {
        const reachedBy = docket.reaching(site).map(({ id }) => id);
        this.#record(site.mutant, judgement.verdict, reachedBy, judgement.trials);
      }
      this.options.onChange?.();
      tell();
    };
  }

  #record(mutant: Mutant, verdict: Verdict, reachedBy: string[] = [], trials: Judgement['trials'] = []): void {
    const judged = { ...mutant, verdict, reachedBy, trials };
    this.judged.set(mutant.id, judged);
    this.options.onProgress({ kind: 'verdict', mutant: judged });
  }
}
