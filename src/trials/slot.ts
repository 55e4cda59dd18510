// One twin with its runners. It makes attempts, one at a time, and draws no conclusion from them.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { isLoopback } from '../probe/ports.cjs';
import type { SuiteConfig } from '../project/config-schema.js';
import { runnerNamed } from '../runners/choose.js';
import { isInfrastructure, wasEndedFromOutside } from '../runners/infrastructure.js';
import type { JourneyRun, RunnerContext, Session, SuiteJourney } from '../runners/runner.js';
import type { Arrangement } from '../twin/arrangement.js';
import { portOf } from '../twin/network.js';
import { fillIn, serversOf, stagesOf } from '../twin/recipe.js';
import { type ServerSpec, StartFailure } from '../twin/server.js';
import { Twin, type TwinPlace } from '../twin/twin.js';
import { type Attempt, type AttemptRequest, wentWrong } from './attempt.js';
import type { Failure } from './journey.js';
import { keyOf, type Sources, type SwitchedFile, variantOf } from './sites.js';
import { Vigil } from './vigil.js';

export interface SlotSetup extends TwinPlace, Pick<RunnerContext, 'headed' | 'recordTo'> {
  readonly suites: readonly SuiteConfig[];
  readonly files: readonly SwitchedFile[];
  readonly arrangement: Arrangement;
}

const switched: Sources = { kind: 'switched' };

export class Slot {
  /** Ports to keep off, because other slots run beside this one. */
  aside: readonly number[] = [];
  #arrangement: Arrangement;
  /** The key of the sources that are up and well. */
  #up: string | undefined;
  #lastSources: string | undefined;
  #closing: Promise<void> | undefined;
  /** The fixed ports that the twin's own servers have listened on. */
  readonly #served = new Set<number>();

  static async open(setup: SlotSetup, log: Logger): Promise<Slot> {
    const twin = await Twin.create(setup, log);
    const sessions = [];
    for (const [index, suite] of setup.suites.entries()) {
      const scratch = join(twin.folder, `runner-${index}`);
      mkdirSync(scratch);
      const { dir, processes, channel } = twin;
      const context = { dir, scratch, processes, headed: setup.headed, recordTo: setup.recordTo };
      const filled = fillIn(suite, setup.slot, twin.port);
      sessions.push(
        await runnerNamed(suite.runner).open({ ...context, suite: filled, tell: (event) => channel.tell(event) }),
      );
    }
    return new Slot(setup, twin, sessions, log);
  }

  private constructor(
    readonly setup: SlotSetup,
    readonly twin: Twin,
    readonly sessions: readonly Session[],
    private readonly log: Logger,
  ) {
    this.#arrangement = setup.arrangement;
  }

  get arrangement(): Arrangement {
    return this.#arrangement;
  }

  set arrangement(arrangement: Arrangement) {
    this.#arrangement = arrangement;
    this.twin.forgetBuilds();
  }

  get servers(): ServerSpec[] {
    const ofRunners = this.sessions.flatMap(({ servers }) => servers);
    return serversOf(this.twin.dir, this.twin.config, ofRunners, this.#arrangement);
  }

  /** The loopback ports at which servers or journeys expect the twin. */
  get declaredPorts(): number[] {
    const urls = [...this.servers.flatMap(({ urls }) => urls), ...this.sessions.flatMap(({ origins }) => origins)];
    return [...new Set(urls.filter((url) => URL.canParse(url) && isLoopback(new URL(url).hostname)).map(portOf))];
  }

  async attempt(request: AttemptRequest): Promise<Attempt> {
    for (let tries = 1; ; tries++) {
      const attempt = await this.#attempt({ ...request, hurry: request.hurry && tries < 3 });
      if (this.#closing) throw new Error('The slot was closed during an attempt, which therefore shows nothing.');
      const spoilt = this.#lostAPort(attempt) || attempt.runs.some(({ overtaken }) => overtaken);
      if (!spoilt || tries === 4) return attempt;
      this.#up = undefined;
    }
  }

  /** Runs the suites' teardown, and ends every process. */
  close(): Promise<void> {
    this.#closing ??= this.#stop(true).finally(async () => {
      await this.twin.processes.stopAll();
      this.twin.channel.close();
    });
    return this.#closing;
  }

  /** Somebody else held a port that the twin wanted, so the journeys may have met their app. Next time it is moved. */
  #lostAPort({ surroundings }: Attempt): boolean {
    const own = surroundings.flatMap((event) => (event.kind === 'listen' ? event.port : []));
    const lost = surroundings.flatMap((event) =>
      event.kind === 'taken' && !own.includes(event.port) && !own.includes(-event.port) ? event.port : [],
    );
    for (const port of own) if (port > 0) this.#served.add(port);
    for (const port of lost) this.twin.ports.taken.add(port);
    return lost.length > 0;
  }

  async #attempt(request: AttemptRequest): Promise<Attempt> {
    const { sources = switched, site, journeys } = request;
    const began = performance.now();
    const fresh = request.start !== 'warm' || this.#up !== keyOf(sources);
    const { channel } = this.twin;
    // A runner keeps what it has compiled, so it cannot stay warm for other sources.
    const cold = request.start === 'cold' || this.#lastSources !== keyOf(sources);
    this.#lastSources = keyOf(sources);
    if (fresh) await this.#clear(cold);
    else channel.take();
    channel.switchTo(site);

    const vigil = new Vigil(channel, request);
    const runs: JourneyRun[] = [];
    const listed: SuiteJourney[] = [];
    let startFailure: string | undefined;
    try {
      if (fresh) vigil.sightings.add(await this.#start(sources, request.start === 'cold'), true);
      vigil.begin();
      await this.#run(request, vigil, runs, listed);
    } catch (error) {
      if (!(error instanceof StartFailure)) throw error;
      startFailure = this.twin.asProject(error.message);
      const next = journeys === 'all' ? undefined : journeys[runs.length];
      if (next) runs.push(failedRun(next, { how: error.how, message: startFailure }, 0));
    } finally {
      vigil.end();
    }

    const crashed = startFailure ? undefined : await this.twin.crash();
    const crash = crashed && this.twin.asProject(crashed);
    const hung = runs.some(({ failure }) => failure?.how === 'hang');
    this.#up = startFailure || crash || hung ? undefined : keyOf(sources);
    const { sites, loaded, surroundings, width } = vigil.sightings;
    // A failure that came before a pass had some other cause than the server's end.
    const lastPass = runs.findLastIndex(({ status }) => status === 'passed');
    const told = runs.map((run, index) => this.#explain(run, index > lastPass ? crash : undefined));
    const outcomes = told.map(({ journey, status, ms }) => `${journey.id} ${status} ${ms}`);
    this.log.debug(
      { site, fresh, sources: keyOf(sources), ms: Math.round(performance.now() - began), outcomes },
      'attempt',
    );
    return { runs: told, listed, sites, loaded, surroundings: [...surroundings.values()], width, crash, startFailure };
  }

  /** Makes way for a fresh start. A runner that was started with other ports cannot stay warm. */
  async #clear(cold: boolean): Promise<void> {
    await this.#stop(cold);
    const moved = await this.twin.ports.settle(new Set([...this.declaredPorts, ...this.#served]), this.aside);
    if (moved) await this.#stop(true);
    this.twin.channel.clear();
  }

  async #stop(cold: boolean): Promise<void> {
    // A teardown must do its work, whichever mutant was on.
    this.twin.channel.switchTo(undefined);
    for (const session of this.sessions) await session.reset(cold);
    await this.twin.stop();
    this.#up = undefined;
  }

  async #start(sources: Sources, cold: boolean): ReturnType<Twin['start']> {
    const { twin } = this;
    const prepare = async (): Promise<void> => {
      for (const session of this.sessions) await session.prepare?.();
    };
    const stages = stagesOf(twin.dir, twin.config, this.#arrangement, prepare, () => this.servers);
    return twin.start(variantOf(sources, this.setup.files, twin.channel.header), stages, cold);
  }

  async #run(request: AttemptRequest, vigil: Vigil, runs: JourneyRun[], listed: SuiteJourney[]): Promise<void> {
    const { journeys, goesOn, patience, hurry, abreast, omit, onProgress } = request;
    let goOn = true;
    let total = 0;
    function onRun(run: JourneyRun): boolean {
      vigil.look();
      vigil.sightings.placeJourney(run.journey.id, run.journey.file);
      runs.push(run);
      onProgress?.(runs.length, Math.max(total, runs.length));
      goOn &&= !wentWrong(run) || (goesOn?.(run) ?? false);
      return goOn;
    }
    for (const suite of new Set(journeys === 'all' ? this.sessions.keys() : journeys.map(({ suite = 0 }) => suite))) {
      const own = journeys === 'all' ? journeys : journeys.filter((journey) => (journey.suite ?? 0) === suite);
      await this.sessions[suite]?.run({
        journeys: own,
        patience,
        hurry,
        abreast,
        omit: omit && { ...omit, suite: omit.suite.filter((journey) => journey.suite === suite) },
        onList: (all) => listed.push(...all.map((journey) => ({ ...journey, suite }))),
        signal: vigil.signal,
        onTotal: (count) => {
          total += count;
        },
        onRun: (run) => !vigil.signal.aborted && onRun({ ...run, journey: { ...run.journey, suite } }),
      });
      if (!goOn || vigil.signal.aborted) break;
    }
    if (!vigil.signal.aborted || journeys === 'all' || !goOn) return;
    const waiting = journeys.filter(({ id }) => !runs.some(({ journey }) => journey.id === id));
    const stuck = waiting.find(({ id }) => vigil.sightings.running.includes(id)) ?? waiting[0];
    if (stuck)
      runs.push(
        failedRun(
          stuck,
          { how: 'hang', message: vigil.signal.reason, step: vigil.sightings.step },
          vigil.msSinceBoundary,
        ),
      );
  }

  /** A journey that failed because its server went down says so. */
  #explain(run: JourneyRun, crash: string | undefined): JourneyRun {
    if (!run.failure) return run;
    const message = this.twin.asProject(run.failure.message).slice(0, 4000);
    if (!crash) return { ...run, failure: { ...run.failure, message } };
    const failure = { ...run.failure, how: 'crash', message: `${crash}\n${message}` } as const;
    return {
      ...run,
      status: isMachinesDoing(crash) ? 'infrastructure' : run.status,
      failure,
    };
  }
}

function isMachinesDoing(ending: string): boolean {
  return isInfrastructure(ending) || wasEndedFromOutside(ending);
}

function failedRun(journey: SuiteJourney, failure: Failure, ms: number): JourneyRun {
  return {
    journey,
    status: isMachinesDoing(failure.message) ? 'infrastructure' : 'failed',
    ms,
    tries: 1,
    failure,
  };
}
