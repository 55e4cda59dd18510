// Keeps verdicts as they are reached, so that a run with the same inputs goes on where the last one ended.
import { join } from 'node:path';
import { z } from 'zod';
import { isUntrusted } from '../base/errors.js';
import { readTextFile } from '../base/files.js';
import { count } from '../base/text.js';
import type { Engine } from '../engine/engine.js';
import type { Verdicts } from '../engine/judge-all.js';
import { fingerprint } from '../mapping/fingerprint.js';
import type { SuiteMap } from '../mapping/map.js';
import type { MappingResult } from '../mapping/map-suite.js';
import { presentOf } from '../mapping/stored/shortcut.js';
import { userOf } from '../mapping/stored/staleness.js';
import type { Mutant } from '../model/mutant.js';
import type { JudgedMutant, ReportedJourney } from '../model/report.js';
import { roleByName } from '../project/conventions.js';
import { repositoryPath } from '../project/paths.js';
import { type Format, readCached, removeStored, writeStored } from '../project/store.js';
import { FailingSteps } from './failing-steps.js';
import { isUntouched } from './untouched-verdicts.js';

const path = 'cache/verdicts.json';
const schema = z.object({
  /** Of all but the files of journeys, each of which has its own hash. */
  fingerprint: z.string(),
  journeyFiles: z.record(z.string(), z.string()),
  exact: z.boolean(),
  /** Less what it says of sites, whose numbers hold for one run only. */
  mapping: z.custom<Omit<MappingResult, 'map'> & { readonly map: Omit<SuiteMap, 'sites' | 'loaded'> }>(Boolean),
  journeys: z.array(z.custom<ReportedJourney>()),
  mutants: z.array(z.custom<JudgedMutant>()),
  /** By the id of a killed mutant, a hash of its killer's file up to the step that failed. */
  failingSteps: z.record(z.string(), z.string().optional()).default({}),
});
type Kept = z.infer<typeof schema>;
const format: Format<Kept> = { version: 1, schema, maxMiB: 256 };

export class VerdictCache {
  /** The last run's, if nothing but files of journeys has changed since. */
  readonly #kept: Kept | undefined;
  readonly #edited: ReadonlySet<string>;
  #inputs: Pick<Kept, 'fingerprint' | 'journeyFiles'> | undefined;
  #failingSteps: FailingSteps | undefined;
  #verdicts: Verdicts = new Map();
  #saving: Promise<void> = Promise.resolve();
  #isQueued = false;
  #savedCount = 0;
  #seenCount = 0;

  constructor(private readonly engine: Engine) {
    const kept = readCached(engine.context.project, path, format);
    const files = Object.keys(kept?.journeyFiles ?? {});
    const now = kept && this.#inputsWith(files);
    this.#kept = kept?.fingerprint === now?.fingerprint ? kept : undefined;
    this.#edited = new Set(files.filter((file) => kept?.journeyFiles[file] !== now?.journeyFiles[file]));
  }

  /** The last run's journeys and start-up, with no sites, if nothing has changed since. */
  get mapping(): MappingResult | undefined {
    const kept = this.#edited.size === 0 ? this.#kept?.mapping : undefined;
    return kept && { ...kept, map: { ...kept.map, sites: new Map(), loaded: new Set() } };
  }

  /** The verdicts on these mutants, if nothing has changed. */
  restore(mutants: readonly Mutant[]): { verdicts: Verdicts; journeys: readonly ReportedJourney[] } | undefined {
    const held = this.#edited.size === 0 ? this.#firmVerdicts(mutants) : [];
    if (!this.#kept || held.length === 0) return undefined;
    return { verdicts: this.#reuse(held, 'Nothing has changed'), journeys: this.#kept.journeys };
  }

  /** Once the suite is mapped: the verdicts on these mutants in which the edit had no part. */
  async restoreUntouched(mutants: readonly Mutant[]): Promise<Verdicts> {
    if (!this.#kept || this.#edited.size === 0) return new Map();
    const { context, tree, history, instrumented } = this.engine;
    const present = await presentOf(context.project, tree, context.suites);
    if ([...this.#edited].some((file) => userOf(file, history.map.journeys, present))) return new Map();
    const sites = new Map(instrumented.sites.map((site) => [site.mutant.id, site]));
    const held = this.#firmVerdicts(mutants).flatMap((judged) => {
      const site = sites.get(judged.id);
      const before = this.#kept?.failingSteps[judged.id];
      const followsFailingStep = before !== undefined && before === this.#hashUpToFailure(judged);
      if (!site || !isUntouched(judged, site, history, { files: this.#edited, followsFailingStep })) return [];
      return { ...judged, reachedBy: history.reaching(site).map(({ id }) => id) };
    });
    return this.#reuse(held, 'Only journeys have changed');
  }

  /** Takes the latest verdicts. Each save writes them all, so it saves only when there are 5% more, or one was withdrawn. */
  readonly update = (verdicts: Verdicts): void => {
    const isLittleMore = verdicts.size > this.#seenCount && verdicts.size < this.#savedCount * 1.05;
    this.#verdicts = verdicts;
    this.#seenCount = verdicts.size;
    if (!isLittleMore) void this.save();
  };

  /** Calls that come while a save is waiting its turn share that save. */
  save(): Promise<void> {
    if (this.#isQueued || !this.engine.isMapped) return this.#saving;
    this.#isQueued = true;
    this.#saving = this.#saving.then(async () => {
      this.#isQueued = false;
      this.#savedCount = this.#verdicts.size;
      const { context, history, mapping, setup } = this.engine;
      const { sites: _, loaded: __, ...map } = mapping.map;
      this.#inputs ??= this.#inputsWith(history.journeys.map(({ file }) => file));
      const mutants = [...this.#verdicts.values()];
      const kept = {
        ...this.#inputs,
        exact: Boolean(setup.exact),
        mapping: { ...mapping, map },
        journeys: history.journeys,
        mutants,
        failingSteps: Object.fromEntries(mutants.map((judged) => [judged.id, this.#hashUpToFailure(judged)])),
      };
      // The cache only ever saves time, so a disk that refuses it stops nothing.
      await writeStored(context.project, path, format, kept).catch(() => {});
    });
    return this.#saving;
  }

  /** The verdicts of a run that cannot be trusted must not be reused. After any other error, they may. */
  async closeAfter(error: unknown): Promise<void> {
    await this.save();
    if (isUntrusted(error)) removeStored(this.engine.context.project, path);
  }

  /** One that was inconclusive gets another try. */
  #firmVerdicts(mutants: readonly Mutant[]): JudgedMutant[] {
    if (this.#kept?.exact !== Boolean(this.engine.setup.exact)) return [];
    const wanted = new Set(mutants.map(({ id }) => id));
    return this.#kept.mutants.filter(({ id, verdict }) => wanted.has(id) && verdict.kind !== 'inconclusive');
  }

  #hashUpToFailure({ verdict }: JudgedMutant): string | undefined {
    if (verdict.kind !== 'killed') return undefined;
    const { context, tree, history } = this.engine;
    this.#failingSteps ??= new FailingSteps((file) => {
      const path = repositoryPath(context.project, file);
      // A file that the build makes is not in the tree.
      return tree.hashes.has(path) ? readTextFile(join(tree.dir, path)) : '';
    }, history.journeys);
    return this.#failingSteps.hashUpTo(verdict.journey, verdict.step?.place);
  }

  #reuse(held: readonly JudgedMutant[], because: string): Verdicts {
    const message = `${because} since the last run, so ${count(held.length, 'verdict')} of it still ${held.length === 1 ? 'holds' : 'hold'}.`;
    if (held.length > 0) this.engine.context.onProgress({ kind: 'note', message });
    return new Map(held.map((mutant) => [mutant.id, mutant]));
  }

  #inputsWith(journeyFiles: readonly string[]): Pick<Kept, 'fingerprint' | 'journeyFiles'> {
    const { tree, context } = this.engine;
    // `suites` has all that the choice of a runner comes to.
    const { failOn: _, workers: __, runner: ___, ...config } = context.project.config;
    // A journey may be the app's own file, as with a command or a test beside the code.
    const paths = journeyFiles
      .filter((file) => roleByName(file)?.kind === 'journey')
      .map((file) => [file, repositoryPath(context.project, file)] as const);
    return {
      fingerprint: fingerprint(tree, { config, suites: context.suites }, new Set(paths.map(([, path]) => path))),
      journeyFiles: Object.fromEntries(paths.map(([file, path]) => [file, tree.hashes.get(path) ?? ''])),
    };
  }
}
