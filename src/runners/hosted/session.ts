// The session of a runner whose tests are JavaScript functions: it keeps a host warm, and another ready to follow it.
import { rmSync } from 'node:fs';
import { lastLines, StartFailure } from '../../twin/server.js';
import { CommandSession } from '../command/session.js';
import {
  cutShort,
  type JourneyRun,
  type RunnerContext,
  type RunnerSession,
  type RunRequest,
  type SuiteEnding,
  type SuiteJourney,
} from '../runner.js';
import { quote } from '../shell.js';
import { rejoined } from '../skippable.js';
import { cleanExit } from './failure.js';
import { Host, type HostRecipe } from './host.js';
import type { HostEvent, Split } from './protocol.cjs';
import { ResultCollector } from './result-collector.js';
import { runSideBySide, workerSetups } from './side-by-side.js';

export class HostedSession implements RunnerSession {
  readonly servers = [];
  readonly origins = [];
  readonly hasSetup = false;
  #host: Host | undefined;
  #spare: Host | undefined;
  /** The last host had to end with its twin, so it pays to start the next one ahead. */
  #wantsSpare = false;
  /** Takes over once a host has found that it cannot do the runner's job. */
  #realRunner: CommandSession | undefined;
  /** Those that the last run was split between. They serve no other. */
  #workers: HostedSession[] = [];

  constructor(
    private readonly context: RunnerContext,
    private readonly recipe: HostRecipe,
  ) {}

  /** A crash keeps the rest of its file, or of the suite, from running. Those journeys are then asked for again. */
  async run(request: RunRequest): Promise<void> {
    await this.#dropWorkers();
    const results = new ResultCollector(this.context, request);
    const { journeys } = results;
    for (let unfinished = true; unfinished && !this.#realRunner; ) {
      const before = journeys.past.size;
      const cutOff = await this.#serve(results, request.signal);
      const remains = journeys.pending.size > 0 || request.journeys === 'all';
      unfinished = cutOff && remains && !journeys.stopped && journeys.past.size > before;
    }
    if (this.#realRunner) return this.#realRunner.run(request);
    const ran = results.split ? await this.#runSplit(results.split, request) : journeys.sent;
    if (request.skippable) request.onList?.(rejoined(request.skippable, ran));
  }

  async finish(signal: AbortSignal): Promise<SuiteEnding> {
    const hosts = [this, ...this.#workers].flatMap((session) => session.#host ?? []);
    const endings = await Promise.all(hosts.map((host) => host.finish(signal)));
    return {
      failure: endings.find(({ failure }) => failure)?.failure,
      changedTwin: endings.some(({ changedTwin }) => changedTwin),
    };
  }

  async reset(cold: boolean): Promise<void> {
    await this.#dropWorkers();
    this.#wantsSpare = !cold && this.#host?.retained !== 'nothing' && !this.recipe.preloads;
    if (cold || this.#host?.retained !== 'nothing') await this.#dropHost();
    if (!cold) return;
    await this.#spare?.close();
    this.#spare = undefined;
    if (this.recipe.cacheDir) rmSync(this.recipe.cacheDir, { recursive: true, force: true });
  }

  /** Resolves to the journeys that were reported. */
  async #runSplit({ files, workers }: Split, request: RunRequest): Promise<SuiteJourney[]> {
    this.#workers = workerSetups(this.context, this.recipe, workers).map((setup) => new HostedSession(...setup));
    const ran: SuiteJourney[] = [];
    function onRun(run: JourneyRun): boolean {
      ran.push(run.journey);
      return request.onRun(run);
    }
    await runSideBySide(this.#workers, files, { ...request, onRun });
    return ran;
  }

  async #dropWorkers(): Promise<void> {
    await Promise.all(this.#workers.splice(0).map((worker) => worker.#dropHost()));
  }

  /** Resolves to whether a failure may have kept journeys from running. */
  async #serve(results: ResultCollector, signal: AbortSignal): Promise<boolean> {
    const { journeys } = results;
    const host = await this.#readyHost();
    let [started, faulted] = [false, false];
    const ending = await host.serve(journeys.hostRequest, {
      handle: (event) => {
        if (event.kind === 'unsupported') this.#useRealRunner(event);
        started = true;
        faulted ||= event.kind === 'fault';
        results.handle(event);
      },
      isSatisfied: () => journeys.stopped,
      isStuck: () => signal.aborted || results.isOverdue,
    });
    if (ending === 'stale') return this.#serve(results, signal);
    if (signal.aborted || ending === 'unsupported') return false;
    if (ending === 'stuck') results.blame({ message: cutShort });
    if (ending === 'died') {
      const { cause, output, clean } = host.exitSummary;
      if (clean && (started || journeys.pending.size > 0)) results.blame(cleanExit);
      else if (started)
        results.blame({ message: `${cause}.\n${lastLines(output)}`.trim(), stack: output, crash: true });
      else throw new StartFailure(`${cause} before its first journey`, output);
    }
    results.close();
    return ending !== 'done' || (faulted && journeys.pending.size > 0);
  }

  /** The whole suite is then one journey. Its title says why, wherever it is shown. */
  #useRealRunner({ cause, command }: Extract<HostEvent, { kind: 'unsupported' }>): void {
    const title = `The whole ${this.recipe.title} suite, since ${cause}`;
    const journey = { file: 'package.json', title, command: command.map(quote).join(' ') };
    this.#realRunner = new CommandSession(this.context, { list: () => [journey] });
  }

  async #readyHost(): Promise<Host> {
    if (this.#host?.isFit) return this.#host;
    await this.#dropHost();
    this.#host = this.#spare ?? new Host(this.context, this.recipe);
    this.#spare = this.#wantsSpare ? new Host(this.context, this.recipe) : undefined;
    return this.#host;
  }

  async #dropHost(): Promise<void> {
    const host = this.#host;
    this.#host = undefined;
    await host?.close();
  }
}
