// A slot's Playwright: its main process, and the workers that run the journeys.
import { WaylayError } from '../../base/errors.js';
import type { Failure } from '../../model/journey.js';
import type { ServerSpec } from '../../twin/server.js';
import type { JourneyRun, RunnerContext, RunnerSession, RunRequest, SuiteEnding } from '../runner.js';
import { dispatch } from './dispatch.js';
import type { Installation } from './installation.js';
import { writeConfig } from './launch.js';
import { type MainProcess, startMainProcess } from './main-process.js';
import { faultOf } from './outcome.js';
import { dispatchInParallel, widthOf } from './parallel.js';
import type { EventsByTest, WorkerRecipe } from './protocol.cjs';
import { select } from './selection.js';
import { capturesVariables, serverSpecs } from './servers.js';
import { suiteOf, type Test } from './suite.js';
import { Workers } from './workers.js';

interface Suite {
  readonly tests: readonly Test[];
  readonly recipe?: WorkerRecipe;
}

/** What the last run has left for `finish`. */
interface Outcome {
  /** The first failure that belongs to none of the journeys that were asked for. */
  fault?: Failure;
  sentEvents?: EventsByTest;
  droppedState?: boolean;
}

const workerTeardownMs = 10_000;

export class PlaywrightSession implements RunnerSession {
  readonly hasSetup: boolean;
  readonly #workers: Workers;
  readonly #producedEnv = new Map<string, NodeJS.ProcessEnv>();
  /** The ids of teardown journeys whose set-up has run. */
  readonly #owed = new Set<string>();
  /** Absent once the suite is listed, if nothing in the process depends on the twin. The listing then serves every twin. */
  #main: MainProcess | undefined;
  #suite: Suite | undefined;
  #workerCount = 0;
  #outcome: Outcome = {};

  constructor(
    private readonly context: RunnerContext,
    private readonly installation: Installation,
    /** The config as it was last loaded: it may choose ports and paths by chance. */
    private loaded: Pick<MainProcess, 'config' | 'serverEnv'>,
  ) {
    this.hasSetup = loaded.config.hasSetup;
    this.#workers = this.#pool(0);
  }

  get servers(): ServerSpec[] {
    const { config, serverEnv } = this.loaded;
    return serverSpecs(config.webServers, this.installation.configDir, serverEnv, (variables) =>
      this.#main?.capture(variables),
    );
  }

  get origins(): readonly string[] {
    return this.loaded.config.baseUrls;
  }

  async prepare(): Promise<void> {
    if (this.#suite || this.#main) return;
    this.#main = await startMainProcess(this.context, this.installation);
    this.loaded = this.#main;
  }

  async setUp(): Promise<void> {
    if (!this.#suite && this.loaded.config.webServers.some(({ ofProject }) => ofProject)) await this.#main?.resume();
  }

  async run(request: RunRequest): Promise<void> {
    const { tests: all, recipe } = await this.#list();
    if (request.skippable) request.onList?.(all.map(({ journey }) => journey));
    if (!recipe) throw new WaylayError('Every journey of the suite is skipped.', 'Enable at least one journey.');
    const { tests, added, gone } = select(all, request);
    request.onTotal?.(tests.length);
    const outcome: Outcome = { sentEvents: this.loaded.config.hasOwnReporters ? {} : undefined };
    this.#outcome = outcome;

    const ran = new Set<string>();
    let goOn = gone.every((journey) => request.onRun({ journey, status: 'skipped', ms: 0, tries: 1 }));
    const onRun = (run: JourneyRun): boolean => {
      ran.add(run.journey.id);
      this.#owed.delete(run.journey.id);
      for (const id of run.journey.cleanup) this.#owed.add(id);
      // A failure that is reported here must not fail the end of the run a second time.
      if (run.failure) outcome.sentEvents = undefined;
      if (added.has(run.journey.id)) outcome.fault ??= run.failure;
      else goOn = request.onRun(run) && goOn;
      return goOn;
    };
    await this.#dispatch(tests, recipe, { ...request, onRun });

    const lost = tests.find(({ journey }) => !ran.has(journey.id));
    if (lost && request.journeys === 'all' && goOn && !request.signal.aborted) {
      throw new WaylayError(
        `"${lost.titlePath.join(' › ')}" in ${lost.journey.file} has another title each time that its file is loaded.`,
        'Take random values and times out of titles: Playwright cannot find such a journey either.',
        3,
      );
    }
  }

  async finish(signal: AbortSignal): Promise<SuiteEnding> {
    signal.addEventListener('abort', () => Promise.all([this.#workers.kill(), this.#main?.abandon()]));
    await this.#workers.checkForStrayErrors();
    const { fault, sentEvents = {}, droppedState = false } = this.#outcome;
    const ending = await this.#main?.finish(sentEvents);
    return { failure: fault ?? ending?.failure, changedTwin: droppedState || Boolean(ending?.changedTwin) };
  }

  async reset(cold: boolean): Promise<void> {
    const journeys = this.#suite?.tests.map(({ journey }) => journey).filter(({ id }) => this.#owed.has(id)) ?? [];
    if (journeys.length > 0) await this.run({ journeys, onRun: () => true, signal: AbortSignal.timeout(60_000) });
    this.#owed.clear();
    this.#producedEnv.clear();
    this.#workerCount = 0;
    // Where the main process acts on each twin, as by a global set-up, a worker may have read what that made.
    await this.#workers.endWithTwin(cold || this.#main !== undefined, workerTeardownMs);
    if (cold) await this.#workers.dropSpares();
    if (cold || this.#main) this.#suite = undefined;
    await this.#main?.stop();
    this.#main = undefined;
  }

  async #dispatch(tests: readonly Test[], recipe: WorkerRecipe, request: RunRequest): Promise<void> {
    const width = request.parallel ? widthOf(tests) : 1;
    const extra = Array.from({ length: width - 1 }, (_, index) => this.#pool(index + 1));
    const pools = [this.#workers, ...extra];
    const kill = (): unknown => pools.map((pool) => pool.kill());
    request.signal.addEventListener('abort', kill);
    const context = {
      dir: this.context.dir,
      recipe,
      workers: this.#workers,
      producedEnv: this.#producedEnv,
      troubled: new Set<string>(),
      sentEvents: this.#outcome.sentEvents,
    };
    await (width > 1 ? dispatchInParallel(tests, request, context, pools) : dispatch(tests, request, context));
    await Promise.all(extra.map((pool) => pool.drop(() => true).then(() => pool.dropSpares())));
    // The next run on this twin may have another mutant on.
    this.#outcome.droppedState = await this.#workers.drop(
      (worker) => !worker.usable || (worker.holdsState && !request.keepsState),
    );
    request.signal.removeEventListener('abort', kill);
  }

  #pool(parallelIndex: number): Workers {
    const onFault: Workers['onFault'] = (error) => {
      this.#outcome.fault ??= faultOf(error, this.context.dir);
    };
    return new Workers(this.context, () => this.#workerCount++, onFault, parallelIndex);
  }

  async #list(): Promise<Suite> {
    // A fresh twin has only the project's files, and each new worker loads this one.
    writeConfig(this.installation);
    if (this.#suite) return this.#suite;
    await this.prepare();
    const main = this.#main as MainProcess;
    const listing = await main.list();
    const { dir, suite } = this.context;
    // Ledgers hold the journeys of a suite that the config lists with `args` under ids with no number in them.
    this.#suite = { recipe: listing.recipe, tests: suiteOf(listing, dir, suite.args.length > 0 ? 0 : suite.nth) };
    const { hasSetup, hasOwnReporters, webServers } = main.config;
    if (hasSetup || hasOwnReporters || listing.hadEffects || capturesVariables(webServers)) return this.#suite;
    await main.abandon();
    this.#main = undefined;
    return this.#suite;
  }
}
