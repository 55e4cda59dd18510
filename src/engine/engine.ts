// The engine maps the suite, runs journeys and judges mutants. Every command uses it, and nothing else makes a kill.
import { groupBy } from '../base/collections.js';
import { count } from '../base/text.js';
import { JourneyHistory, type Killers } from '../judge/journey-history.js';
import type { Judgement } from '../judge/judge.js';
import type { JudgeInput } from '../judge/mutant-attempts.js';
import type { FirstRunRequest } from '../mapping/first-run.js';
import { loadCheckFiles } from '../mapping/load-checks.js';
import { countSpared, reachedHosts, type SuiteMap } from '../mapping/map.js';
import type { MappingResult } from '../mapping/map-suite.js';
import { knownMap } from '../mapping/stored/shortcut.js';
import type { PlannedFile } from '../model/mutant.js';
import type { Verdict } from '../model/verdict.js';
import type { Journeys } from '../runners/dependencies.js';
import type { SuiteJourney } from '../runners/runner.js';
import type { Attempt } from '../slot/attempt.js';
import { wasHit } from '../slot/coverage.js';
import type { RunOnceRequest } from '../slot/run-once.js';
import type { InstrumentedFiles, Site } from '../slot/sites.js';
import type { SlotSetup } from '../slot/slot.js';
import type { SourceTree } from '../twin/source-tree.js';
import { firstStartupPlan, type StartupPlan } from '../twin/startup-plan.js';
import { mayBeContention } from './contention.js';
import { uncopiedStores } from './data-lock.js';
import { fixedPorts, sharedBetweenTwins, usedOutside } from './parallel.js';
import { Pool } from './pool.js';
import { type EngineContext, type Sandbox, withSandbox } from './sandbox.js';
import { Scheduler } from './scheduler.js';
import { assertPassesAgain } from './second-run.js';
import type { Tasks } from './slot-thread.js';
import { openStoredRecords, type StoredRecords } from './stored-records.js';
import type { SlotHandle } from './threads.js';

export interface EngineSetup extends Pick<SlotSetup, 'headed' | 'tracesTo' | 'explains'> {
  /** Default: the project's own files, with no probe. */
  readonly instrumented?: InstrumentedFiles;
  /** How the twin is built and started, where an earlier engine has worked that out. */
  readonly startup?: StartupPlan;
  /** The map that an earlier engine made of the same instrumented files. */
  readonly mapping?: MappingResult;
  /** Take no shortcut that could change a verdict. */
  readonly exact?: boolean;
  /** By mutant id, the journeys that have killed it before. They are tried on it first. */
  readonly killers?: Killers;
  /** Where other processes of this machine run twins too: the slot numbers that are this engine's, and the ports to keep off. */
  readonly leased?: { readonly slots: readonly number[]; readonly ports: readonly number[] };
}

interface MapOptions {
  /** Skip the journeys that a stored map shows to reach no site. */
  readonly stored?: boolean;
  /** Start each journey from its track record of earlier runs. Default: as `stored`. */
  readonly records?: boolean;
  /** Use as many workers as the suite does. */
  readonly parallel?: boolean;
}

/** Rejects with the signal's reason if that ends the work. Either way, no twin is left afterwards. */
export function withEngine<T>(
  context: EngineContext,
  setup: EngineSetup,
  work: (engine: Engine) => Promise<T>,
): Promise<T> {
  // The app's data is locked against other runs, unless this is a worker of a queue, whose main run holds that lock.
  const locksData = setup.leased === undefined;
  return withSandbox(context, (sandbox) => work(new Engine(context, setup, sandbox)), { locksData });
}

export class Engine {
  readonly instrumented: InstrumentedFiles;
  /** Past this time on `performance.now()`, `each` takes up no more work. */
  deadline = Number.POSITIVE_INFINITY;
  /** How long mapping has taken: the journeys themselves, and all that it took to get a slot ready for them. */
  readonly spent = { mappingMs: 0, setUpMs: 0 };
  readonly #pool = new Pool(() => this.#openSlot(0, this.setup.leased?.slots[0] ? this.setup.leased.ports : []));
  readonly #scheduler = new Scheduler(this.#pool);
  #mapped: { readonly mapping: MappingResult; readonly history: JourneyHistory } | undefined;
  #storedRecords: StoredRecords | undefined;
  #hasGrown = false;
  #lastIndex = 0;

  constructor(
    readonly context: EngineContext,
    readonly setup: EngineSetup,
    private readonly sandbox: Sandbox,
  ) {
    this.instrumented = setup.instrumented ?? { files: [], sites: [], unplaced: new Map() };
    if (setup.mapping) this.adopt(setup.mapping);
  }

  /** The project's files, as they were when the engine started. */
  get tree(): SourceTree {
    return this.sandbox.tree;
  }

  /** The files that have mutants. */
  get files(): Pick<PlannedFile, 'path' | 'source' | 'mutants'>[] {
    const { files, sites } = this.instrumented;
    return [...groupBy(sites, ({ file }) => file)].map(([index, own]) => ({
      path: own[0].mutant.file,
      source: files[index]?.source as string,
      mutants: own.map(({ mutant }) => mutant),
    }));
  }

  get isMapped(): boolean {
    return this.#mapped !== undefined;
  }

  get mapping(): MappingResult {
    return this.#afterMap().mapping;
  }

  /** The map, with what the trials since have shown of each journey. */
  get history(): JourneyHistory {
    return this.#afterMap().history;
  }

  /** Whether the map shows the twin using its slot's own copy of a store, and nothing else that it could write to. */
  get usesOnlyCopiedData(): boolean {
    const { environment } = this.mapping.map;
    const has = (kind: string): boolean => environment.some((event) => event.kind === kind);
    const others = [...usedOutside(environment), ...uncopiedStores(this.context.project)];
    return has('store') && !has('host') && !has('no-probe') && others.length === 0;
  }

  get warnings(): string[] {
    return [...this.tree.warnings, ...(this.#mapped?.mapping.warnings ?? [])];
  }

  /** Runs the suite once with no mutant on. */
  async map({ stored = false, records = stored, parallel = !this.setup.exact }: MapOptions = {}): Promise<SuiteMap> {
    const { project, suites } = this.context;
    const say = (message: string): void => this.#note(message);
    const mayUseStored = stored && !this.setup.exact;
    const began = performance.now();
    const known = mayUseStored ? await knownMap(project, this.tree, suites, this.files, say) : undefined;
    const mapping = await this.#pool.use((slot) => slot.mapSuite({ known, parallel }));
    this.spent.mappingMs += mapping.journeysMs;
    this.spent.setUpMs += performance.now() - began - mapping.journeysMs;
    const listed = mapping.map.journeys.map(({ journey }) => journey);
    if (records && !this.setup.exact) this.#storedRecords = openStoredRecords(this.context, this.tree, listed);
    const { sites, journeys } = mapping.map;
    const spared = countSpared(mapping.map);
    // Only a fresh run of the whole suite can show that no journey reaches a line.
    if (spared > 0 && this.instrumented.sites.some(({ id }) => !wasHit(sites.get(id)))) return this.map();
    if (spared > 0) this.#note(`The stored map spared ${spared} of ${count(journeys.length, 'journey')}.`);
    await assertPassesAgain(mapping, project.config, (request) => this.run(request));
    this.adopt(mapping);
    await this.sandbox.dataLock?.releaseIfUnused(mapping.map.environment);
    return mapping.map;
  }

  /** In place of `map`, where an earlier engine has mapped the same files. */
  adopt(mapping: MappingResult): void {
    const { exact, killers } = this.setup;
    const { independentJourneys } = this.context.project.config;
    const settings = { exact, killers, independentJourneys, earlier: this.#storedRecords?.earlier };
    this.#mapped = { mapping, history: new JourneyHistory(mapping.map, settings) };
  }

  /** Saves each journey's track record for the next run, if this run loaded the earlier ones. */
  async storeRecords(): Promise<void> {
    if (this.#mapped) await this.#storedRecords?.save(this.history.trackRecords);
  }

  /** In place of `map`, where the suite may be red and the twin may not start. */
  firstRun(request: FirstRunRequest): ReturnType<Tasks['firstRun']> {
    return this.#pool.use((slot) => slot.firstRun(request));
  }

  /** Runs the journeys once on a fresh twin, and goes on past those that fail. It concludes nothing. */
  async run(request: RunOnceRequest): Promise<Attempt> {
    const history = this.#mapped?.history;
    const limits = history?.limitsFor(this.instrumented.sites.find(({ id }) => id === request.site));
    const attempt = await this.#pool.use((slot) => slot.runOnce({ ...limits, ...request }));
    if (!request.suiteEdits) history?.countPasses(attempt.runs.map((run) => ({ ...run, journey: run.journey.id })));
    return attempt;
  }

  /** The verdict on a mutant that some journey reaches. With `among`, it is as if those were the whole suite. */
  judge(site: Site, among?: Journeys): Promise<Judgement> {
    return this.#judge(site, () => this.history.inputFor(site, among), []);
  }

  /** Whether this one journey kills the mutant. `runFirst` come before it each time, and how they end does not count. */
  judgeBy(site: Site, journey: SuiteJourney, runFirst: Journeys): Promise<Judgement> {
    return this.#judge(site, () => this.history.inputForOne(site, journey), runFirst);
  }

  /** The verdicts, by site, on mutants that no journey of `map` was seen to reach. */
  async judgeUnreached(sites: readonly Site[], map: SuiteMap): Promise<Map<number, Verdict>> {
    const loadChecks = map.loaded.size > 0 ? [] : await loadCheckFiles(this.context.project, this.#appPaths());
    return this.#pool.use((slot) => slot.judgeUnreached(sites, map, loadChecks));
  }

  /** Opens as many more slots as the work pays for, where twins can run side by side. Only the first call counts. */
  addSlotsFor(costsMs: readonly number[]): void {
    if (this.#hasGrown) return;
    this.#hasGrown = true;
    const { config } = this.context.project;
    const { setUpMs } = this.spent;
    const chosen = this.setup.leased?.slots.length ?? config.workers;
    const wanted = Math.min(chosen ?? this.#scheduler.slotsFor(costsMs, setUpMs), costsMs.length);
    const shared = sharedBetweenTwins(this.mapping, config);
    if (shared && wanted > 1) this.#note(`Using one slot, since two twins would share ${shared}.`);
    if (shared) return;
    if (wanted > 1) this.#addSlots(wanted - 1);
    if (chosen === undefined) this.#scheduler.growWhenIdle(setUpMs, () => this.#addSlots(1));
  }

  /** Takes up the items in order, as many at once as there are slots. */
  each<T>(items: readonly T[], work: (item: T) => Promise<unknown>, atOnce?: number): Promise<void> {
    return this.#scheduler.each(items, work, () => performance.now() < this.deadline, atOnce);
  }

  /** Stops the twins until they are next needed, which frees their ports and data for another process. */
  pause(): Promise<void> {
    return this.#pool.useAlone((slot) => slot.pause());
  }

  async #judge(site: Site, input: () => JudgeInput, runFirst: Journeys): Promise<Judgement> {
    const task = (slot: SlotHandle): Promise<Judgement> => slot.judge(input(), runFirst);
    let judgement = await this.#pool.use(task);
    if (this.#pool.size > 1 && mayBeContention(judgement, this.history.map))
      judgement = await this.#pool.useAlone(task);
    this.history.learn(judgement, site);
    return judgement;
  }

  #addSlots(count: number): void {
    const ports = fixedPorts(this.mapping, this.context.project.config);
    for (let left = count; left > 0; left--) {
      const index = ++this.#lastIndex;
      this.#pool.grow(ports, async () => {
        const slot = await this.#openSlot(index, ports);
        // The first start makes the build, which must not have a mutant on.
        const { startFailure } = await slot.runOnce({ journeys: [] });
        if (startFailure) throw new Error(startFailure);
        return slot;
      });
    }
    this.#note(`Using ${this.#pool.size} slots.`);
  }

  async #openSlot(index: number, avoidedPorts: readonly number[]): Promise<SlotHandle> {
    const { headed, tracesTo, explains, leased } = this.setup;
    const { startup = this.setup.startup, map } = this.#mapped?.mapping ?? {};
    const slot = await this.sandbox.openSlot({
      slot: leased?.slots[index] ?? index,
      files: this.instrumented.files,
      startup: startup ?? firstStartupPlan(this.context.project, this.#appPaths()),
      reachedHosts: map && reachedHosts(map),
      headed,
      tracesTo,
      explains,
    });
    await slot.avoidPorts(avoidedPorts);
    return slot;
  }

  #appPaths(): string[] {
    return this.instrumented.files.flatMap(({ path, ofSuite }) => (ofSuite ? [] : path));
  }

  #afterMap(): { mapping: MappingResult; history: JourneyHistory } {
    if (!this.#mapped) throw new Error('The suite has not been mapped yet.');
    return this.#mapped;
  }

  #note(message: string): void {
    this.context.onProgress({ kind: 'note', message });
  }
}
