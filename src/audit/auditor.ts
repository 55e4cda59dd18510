// Takes an audit through its stages. What it has found so far can be read at any moment.
import { WaylayError } from '../errors.js';
import type { Kill } from '../ledger/kill.js';
import type { Project } from '../project/project.js';
import { groupBy } from '../report/tally.js';
import type { Progress } from '../trials/progress.js';
import { complete } from '../trials/selection.js';
import { type Site, switchFiles } from '../trials/sites.js';
import type { Stage } from '../trials/stage.js';
import { Assertions } from './assertions.js';
import { Blank } from './blank.js';
import { Cast } from './cast.js';
import { type Ground, huntFurther, huntInMatrix, proveFirstKills, proveOverlaps } from './hunt.js';
import { Lab } from './lab.js';
import { Matrix } from './matrix.js';
import type { Queued } from './queued.js';
import type { SuiteCode } from './reading/suite.js';
import type { SuiteMutant } from './reading/suite-code.js';
import { noneTagged, type Remit, type RemitOptions } from './remit.js';
import { shuffled } from './sample.js';
import { Slots } from './slots.js';
import { Verdicts } from './verdicts.js';
import { Weakenings } from './weakenings.js';

export interface AuditorOptions extends Pick<RemitOptions, 'sample' | 'seed' | 'tags'> {
  readonly project: Project;
  readonly code: SuiteCode;
  readonly remit: Remit;
  readonly ledger: readonly Kill[];
  readonly exact: boolean;
  /** On `performance.now()`. */
  readonly endsAt?: number;
  readonly onProgress: (progress: Progress) => void;
}

export interface Progressing extends Ground {
  readonly verdicts: Verdicts;
  readonly blank: Blank;
}

export class Auditor {
  /** Absent until the map is made. */
  ground: Progressing | undefined;
  /** Whether every search has been taken to its end. */
  finished = false;
  readonly warnings: string[] = [];

  constructor(private readonly options: AuditorOptions) {}

  async run(stage: Stage, queued?: Queued): Promise<void> {
    const ground = await this.#map(stage, queued);
    this.ground = ground;
    const { lab, matrix, verdicts, assertions, blank, weakenings } = ground;
    const { endsAt, onProgress } = this.options;
    await lab.slots.growFor(3 * verdicts.costMs);

    // Each stage takes up where it left off. Under a budget it first gets a share of what is left, so that all get some.
    const stages: [name: string, share: number, work: () => Promise<void>][] = [
      ['Trying the mutants', 0.5, () => verdicts.judge()],
      ['Making each assertion fail', 0.3, () => assertions.force()],
      ['Running the journeys against a blank twin', 0.2, () => blank.run()],
      ['Finding each journey a kill', 0.4, () => proveFirstKills(ground)],
      ['Dropping steps and waits', 0.3, () => weakenings.lookForRed(({ assertion }) => !assertion)],
      ['Looking for kills that a weaker journey would lose', 0.5, () => huntInMatrix(ground)],
      ['Trying further mutants on journeys and assertions with no kill', 0.5, () => huntFurther(ground)],
      ['Deleting the assertions that no kill depends on', 0.5, () => weakenings.lookForRed(() => true)],
      ['Proving where journeys overlap', 0.5, () => proveOverlaps(ground)],
    ];
    const trusted = new Set(lab.docket.suite.filter(({ id }) => !lab.isFlaky(id)));
    for (let [isShared, again] = [endsAt !== undefined, true]; again; isShared = false) {
      for (const [message, share, work] of stages) {
        const now = performance.now();
        lab.slots.deadline = isShared ? now + share * ((endsAt ?? now) - now) : Number.POSITIVE_INFINITY;
        onProgress({ kind: 'phase', message });
        await work();
      }
      // What rests on a journey that has since been seen to flake needs more proof.
      const flaky = [...trusted].filter((journey) => lab.isFlaky(journey.id) && trusted.delete(journey));
      for (const journey of flaky) for (const record of [verdicts, matrix, weakenings]) record.withdraw(journey);
      again = isShared || flaky.length > 0;
    }
    this.finished = true;
  }

  async #map(stage: Stage, queued?: Queued): Promise<Progressing> {
    const { project, code, remit, ledger, exact, sample, tags, onProgress } = this.options;
    const switched = switchFiles(remit.files);
    const files = [...switched.files, ...[...code.files.values()].flatMap((file) => file.switched ?? [])];
    const slots = await Slots.open({ project, stage, files, onProgress });
    this.warnings.push(...stage.tree.warnings, ...slots.survey.warnings);
    const lab = new Lab(slots, slots.survey.map, exact, ledger);
    lab.docket.learn({ trials: [], flaky: queued?.flaky ?? [] });

    const byId = new Map(switched.sites.map((site) => [site.mutant.id, site]));
    const sitesOf = (mutants: Remit['scored']): Site[] => mutants.flatMap(({ id }) => byId.get(id) ?? []);
    const suite = complete(lab.docket.suite, lab.docket.suite.filter(remit.admits));
    if (suite.length === 0 && tags?.length) throw noneTagged(tags);
    if (suite.length === 0)
      throw new WaylayError('No passing journey is in those paths.', 'Name files that hold journeys.');
    const touched = remit.touch?.among(lab.map.journeys.map(({ journey }) => journey.file));
    const concerned = new Set(sitesOf(remit.scored).flatMap((site) => lab.docket.reaching(site)));
    const journeys = suite.filter((one) => !remit.isNarrow || concerned.has(one) || touched?.has(one.file));

    const cast = new Cast(project, code, lab.map, journeys);
    const matrix = new Matrix(lab, cast);
    const recorded = groupBy(
      ledger.filter(({ lossAccepted }) => !lossAccepted),
      ({ journey }) => journey.id,
    );
    return {
      lab,
      cast,
      matrix,
      verdicts: new Verdicts({ project, lab, matrix, suite, remit, switched, queued, onProgress }),
      assertions: new Assertions(lab, cast),
      blank: new Blank(lab, cast),
      weakenings: new Weakenings(lab, cast, matrix, this.#suiteMutants(cast)),
      planned: sitesOf([...remit.scored, ...remit.reserve]),
      spares: sitesOf(remit.spares),
      recorded: new Map([...recorded].map(([id, kills]) => [id, new Set(kills.map(({ mutant }) => mutant.id))])),
      sampled: sample !== undefined && remit.reserve.length > 0,
      exact,
    };
  }

  /** Those in code that an audited journey enters and, for a change, in the files that it edits. */
  #suiteMutants(cast: Cast): SuiteMutant[] {
    const { remit, sample, seed } = this.options;
    const inScope = cast.suiteMutants.filter(
      ({ site, assertion, mutant }) =>
        (remit.touch?.changed.has(mutant.file) ?? true) &&
        (cast.running(site).length > 0 ||
          (cast.sightingOf(site).realms.size === 0 && cast.running(assertion?.owner).length > 0)),
    );
    const taken = new Set(shuffled(inScope, ({ mutant }) => mutant.id, seed).slice(0, sample));
    return inScope.filter((mutant) => taken.has(mutant));
  }
}
