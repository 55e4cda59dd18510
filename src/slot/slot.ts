// One twin with its runners. It makes attempts, one at a time, and draws no conclusion from them.
import type { Logger } from 'pino';
import { isLoopback } from '../probe/store-address.cjs';
import type { SuiteConfig } from '../project/config-schema.js';
import type { JourneyRun, RunnerContext, RunnerSession, SuiteJourney } from '../runners/runner.js';
import { portOf } from '../twin/network.js';
import { serversOf, startupSteps } from '../twin/recipe.js';
import { type ServerSpec, StartFailure } from '../twin/server.js';
import type { StartupPlan } from '../twin/startup-plan.js';
import { Twin, type TwinPlace } from '../twin/twin.js';
import { type Attempt, type AttemptRequest, wentWrong } from './attempt.js';
import { AttemptMonitor } from './attempt-monitor.js';
import { failedRun, withCrash } from './failures.js';
import { ReachableHosts } from './reachable-hosts.js';
import { Recorder } from './recorder.js';
import { runJourneys } from './run-journeys.js';
import { keyOf, type Sources, type SwitchedFile, variantOf } from './sites.js';
import { sourceReads } from './source-reads.js';
import { Suites } from './suites.js';
import { ranToTheEnd, Teardown } from './teardown.js';
import { withoutSecrets, withSafeErrors } from './twin-output.js';

export interface SlotSetup extends TwinPlace, Pick<RunnerContext, 'headed' | 'tracesTo'> {
  readonly suites: readonly SuiteConfig[];
  readonly files: readonly SwitchedFile[];
  readonly startup: StartupPlan;
  /** The hosts that another slot reached with no mutant on. */
  readonly reachedHosts?: readonly string[];
  /** Record the map's run and the trials, to say of each survivor what it changed. */
  readonly explains?: boolean;
}

const switched: Sources = { kind: 'switched' };

export class Slot {
  /** Ports to keep off, because other slots run beside this one. */
  avoidedPorts: readonly number[] = [];
  #startup: StartupPlan;
  /** The key of the sources that are up and well. */
  #up: string | undefined;
  #lastSources: string | undefined;
  #closing: Promise<void> | undefined;
  /** The fixed ports that the twin's own servers have listened on. */
  readonly #served = new Set<number>();
  readonly #hosts: ReachableHosts;
  readonly #teardown: Teardown;

  static async open(setup: SlotSetup, log: Logger): Promise<Slot> {
    const twin = await Twin.create(setup, log);
    return withSafeErrors(twin, setup.project, async () => new Slot(setup, twin, await Suites.open(setup, twin), log));
  }

  private constructor(
    readonly setup: SlotSetup,
    readonly twin: Twin,
    readonly suites: Suites,
    private readonly log: Logger,
  ) {
    const { ports } = suites.scripts;
    this.#startup = ports.length > 0 ? { ...setup.startup, scriptPorts: ports } : setup.startup;
    for (const port of ports) this.#served.add(port);
    this.#teardown = new Teardown(suites.sessions, setup.runDir);
    this.#hosts = new ReachableHosts(twin.channel, setup.reachedHosts);
  }

  get sessions(): readonly RunnerSession[] {
    return this.suites.sessions;
  }

  get startup(): StartupPlan {
    return this.#startup;
  }

  set startup(startup: StartupPlan) {
    if (startup !== this.#startup) this.twin.forgetBuilds();
    this.#startup = startup;
  }

  get servers(): ServerSpec[] {
    return serversOf(this.twin.dir, this.twin.config, this.suites.servers, this.#startup);
  }

  /** The loopback ports at which servers or journeys expect the twin. */
  get declaredPorts(): number[] {
    const urls = [...this.servers.flatMap(({ urls }) => urls), ...this.sessions.flatMap(({ origins }) => origins)];
    return [...new Set(urls.filter((url) => URL.canParse(url) && isLoopback(new URL(url).hostname)).map(portOf))];
  }

  async attempt(request: AttemptRequest): Promise<Attempt> {
    if (request.journeys === 'all' && !hasMutant(request) && !request.sources)
      return this.#teardown.runWholeSuite(request, (asked) => this.#attemptWithRetries(asked), this.twin.warnings);
    // If the suite's teardown has wiped the state that a warm attempt is to find, the last attempt is made again first.
    const toRepeat = this.#teardown.toRepeatBefore(request);
    if (toRepeat) await this.#attemptWithRetries(toRepeat, true);
    return this.#attemptWithRetries(request);
  }

  /** With `keepsState`, the suite is left as it is after its last journey. */
  async #attemptWithRetries(request: AttemptRequest, keepsState = false): Promise<Attempt> {
    const mutated = hasMutant(request);
    if (mutated) await this.#limitHosts(true);
    for (let tries = 1; ; tries++) {
      const attempt = await withSafeErrors(this.twin, this.setup.project, () => this.#attempt(request, keepsState));
      if (this.#closing) throw new Error('The slot was closed during an attempt, which therefore shows nothing.');
      // With no mutant on, a journey may call an outside host that the map never saw. The block is then lifted for a retry.
      const needsHost = attempt.blockedHosts !== undefined && !mutated && request.start !== 'warm';
      if (!(this.#lostAPort(attempt) || needsHost || lostAStore(attempt)) || tries === 4)
        return withoutSecrets(attempt, this.twin);
      if (needsHost) await this.#limitHosts(false);
      this.#up = undefined;
    }
  }

  addReachedHosts(hosts: readonly string[]): void {
    this.#hosts.add(hosts);
  }

  /** Takes the twin down. The next attempt starts it again. */
  pause(): Promise<void> {
    return this.#stop(false);
  }

  /** Runs the suites' teardown, and ends every process. */
  close(): Promise<void> {
    this.#closing ??= this.#stop(true).finally(async () => {
      await this.twin.processes.stopAll();
      await this.twin.data.close();
      this.twin.channel.close();
    });
    return this.#closing;
  }

  async #limitHosts(limited: boolean): Promise<void> {
    if (limited === this.#hosts.limited) return;
    // No process that a mutant has run in may be alive once hosts are free again.
    if (!limited || this.#hosts.browserLaunched) await this.#stop(true);
    this.#hosts.limit(limited);
  }

  /** Somebody else held a port that the twin wanted, so the journeys may have met their app. Next time it is moved. */
  #lostAPort({ environment }: Attempt): boolean {
    const own = environment.flatMap((event) => (event.kind === 'listen' ? event.port : []));
    const lost = environment.flatMap((event) =>
      event.kind === 'taken' && !own.includes(event.port) && !own.includes(-event.port) ? event.port : [],
    );
    for (const port of own) if (port > 0) this.#served.add(port);
    for (const port of lost) this.twin.ports.taken.add(port);
    return lost.length > 0;
  }

  async #attempt(request: AttemptRequest, keepsState: boolean): Promise<Attempt> {
    const { sources = switched, site, journeys } = request;
    const began = performance.now();
    const fresh = request.start !== 'warm' || this.#up !== keyOf(sources);
    const { channel } = this.twin;
    // A runner keeps what it has compiled, so it cannot stay warm for other sources.
    const cold = request.start === 'cold' || this.#lastSources !== keyOf(sources);
    this.#lastSources = keyOf(sources);
    if (fresh) await this.#clear(cold);
    else this.#hosts.note(channel.take());
    channel.switchTo(site);

    const recorder = request.record && new Recorder(this.twin, request.record);
    const monitor = new AttemptMonitor(channel, request, recorder);
    const runs: JourneyRun[] = [];
    const listed: SuiteJourney[] = [];
    let startFailure: string | undefined;
    let crashed: string | undefined;
    let leftFiles: boolean | undefined;
    this.#teardown.begin();
    try {
      if (fresh) monitor.collector.add(await this.#start(sources, request.start === 'cold'), true);
      const filesChanged = journeys === 'all' ? this.twin.watchFiles() : undefined;
      await recorder?.start(() => monitor.look());
      monitor.begin();
      await runJourneys(this.sessions, { ...request, keepsState }, monitor, runs, listed);
      leftFiles = filesChanged?.();
      // Asked before the teardown, which may stop a server on purpose.
      crashed = await this.twin.crash();
      if (request.start !== 'warm' && !keepsState && ranToTheEnd(request, runs))
        await this.#teardown.run(request, runs, monitor.signal);
    } catch (error) {
      if (!(error instanceof StartFailure)) throw error;
      startFailure = this.twin.asProject(error.message);
      const next = journeys === 'all' ? undefined : journeys[runs.length];
      if (next) runs.push(failedRun(next, { how: error.how, message: startFailure }, 0));
    } finally {
      monitor.end();
      await recorder?.stop();
    }

    const crash = crashed && this.twin.asProject(crashed);
    const hung = runs.some(({ failure }) => failure?.how === 'hang');
    this.#up = startFailure || crash || hung || this.#teardown.changedTwin ? undefined : keyOf(sources);
    const { sites, loaded, environment, width } = monitor.collector;
    // A failure that came before a pass had some other cause than the server's end.
    const lastPass = runs.findLastIndex(({ status }) => status === 'passed');
    const explained = runs.map((run, index) => withCrash(run, index > lastPass ? crash : undefined, this.twin));
    const outcomes = explained.map(({ journey, status, ms }) => `${journey.id} ${status} ${ms}`);
    this.log.debug(
      { site, fresh, sources: keyOf(sources), ms: Math.round(performance.now() - began), outcomes },
      'attempt',
    );
    const seen = { reads: [...channel.reads.values()], runs, loadedInPages: monitor.loadedInPages };
    const events = [...environment.values(), ...sourceReads(this.twin.dir, this.setup.files, seen)];
    const blockedHosts = this.#hosts.note(events);
    return {
      runs: explained,
      listed,
      sites,
      loaded,
      environment: events,
      firstJourneyAt: monitor.firstJourneyAt,
      width,
      crash,
      startFailure,
      blockedHosts,
      leftFiles,
      ...recorder?.results(runs),
    };
  }

  /** Makes way for a fresh start. A runner cannot stay warm if its ports have moved, or if it holds a store open. */
  async #clear(cold: boolean): Promise<void> {
    await this.#stop(cold);
    const moved = await this.twin.ports.settle(new Set([...this.declaredPorts, ...this.#served]), this.avoidedPorts);
    if (moved || (await this.twin.data.staysInUse())) await this.#stop(true);
    this.twin.channel.clear();
  }

  async #stop(cold: boolean): Promise<void> {
    // A teardown must do its work, whichever mutant was on.
    this.twin.channel.switchTo(undefined);
    for (const session of this.sessions) await session.reset(cold);
    await this.twin.stop();
    await this.suites.scripts.stop();
    // A teardown may have hosts of its own.
    this.#hosts.note(this.twin.channel.peek());
    this.#up = undefined;
  }

  async #start(sources: Sources, cold: boolean): ReturnType<Twin['start']> {
    const { twin } = this;
    const steps = startupSteps(twin.dir, twin.config, this.#startup, this.suites.hooks, () => this.servers);
    const { files } = this.setup;
    const events = await twin.start(variantOf(sources, files, twin.channel.header), steps, cold);
    // No probe can report that the build has read a declaration.
    const declared = files.flatMap(({ declaredSites = [] }) => declaredSites);
    return [...events, ...declared.map((site) => ({ kind: 'hit', site, realm: 'server' }) as const)];
  }
}

function lostAStore({ environment, runs, crash, startFailure }: Attempt): boolean {
  const failed = Boolean(crash ?? startFailure) || runs.some((run) => wentWrong(run) || run.tries > 1);
  return failed && environment.some(({ kind }) => kind === 'store-not-ready');
}

/** Plain sources in which some files are replaced may hold a mutant too. */
function hasMutant({ site, sources = switched }: AttemptRequest): boolean {
  return site !== undefined || (sources.kind === 'plain' ? sources.texts.size > 0 : sources.kind !== 'switched');
}
