// A running copy of the app. It is built once for each variant of the sources, and started afresh as often as asked.
import { mkdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Logger } from 'pino';
import type { SlotData } from '../data/slot-data.js';
import type { ChannelEvent } from '../probe/events.cjs';
import type { StoreKind } from '../probe/store-routes.cjs';
import type { Config } from '../project/config-schema.js';
import type { Project } from '../project/project.js';
import { type Build, Builds, type Variant } from './builds.js';
import { watchForChanges } from './changed-files.js';
import { Channel } from './channel.js';
import { Copy } from './copy.js';
import { refuseDirectConnections } from './direct-connections.js';
import { environmentOf } from './environment.js';
import { freePort } from './network.js';
import { openData } from './own-data.js';
import { PortPlan } from './port-plan.js';
import { describeExit, Processes, within } from './processes.js';
import { type BuildStep, fillIn, type ServeStep, type StartupStep } from './recipe.js';
import { makeSlotTempFolder, processTagOf } from './run-folder.js';
import type { Command } from './scripts.js';
import { Server, StartFailure } from './server.js';
import type { SourceTree } from './source-tree.js';

export interface TwinPlace {
  readonly project: Project;
  readonly tree: SourceTree;
  readonly runDir: string;
  readonly slot: number;
  /** The kinds of store of which the slot gets its own copies. */
  readonly storeKinds?: readonly StoreKind[];
}

export class Twin {
  readonly processes: Processes;
  /** With this slot's values filled in. */
  readonly config: Config;
  readonly ports = new PortPlan();
  readonly warnings: Set<string>;
  /** The project's folder in the copy. */
  readonly dir: string;
  /** The copy of the repository. */
  readonly root: string;
  readonly #builds: Builds;
  readonly #processTag: string;
  #servers: Server[] = [];
  /** Whether a start has succeeded with the present steps. Until then, a failure cannot be a mutant's doing. */
  #hasStarted = false;
  #goesWithoutBuild = false;
  #resetNeedsApp = false;
  #slowestCommandMs = 0;

  static async create(place: TwinPlace, log: Logger): Promise<Twin> {
    const folder = join(place.runDir, `slot-${place.slot}`);
    mkdirSync(folder, { recursive: true });
    const { allowHosts } = place.project.config;
    const channel = await Channel.open(join(folder, 'channel'), { runDir: place.runDir, allowHosts });
    channel.secrets.addFrom(place.project);
    const [copy, temp] = [await Copy.create(place.tree, folder), makeSlotTempFolder(place.runDir, folder)];
    const data = await openData(place, copy, channel, temp);
    return new Twin(place, await freePort(), folder, temp, copy, channel, data, log);
  }

  private constructor(
    private readonly place: TwinPlace,
    /** What `{port}` stands for. */
    readonly port: number,
    readonly folder: string,
    private readonly temp: string,
    private readonly copy: Copy,
    readonly channel: Channel,
    readonly data: SlotData,
    private readonly log: Logger,
  ) {
    this.config = fillIn(place.project.config, place.slot, port);
    this.root = copy.root;
    this.dir = join(copy.root, relative(place.project.repository, place.project.dir));
    this.#builds = new Builds(copy, channel, data, place.project);
    this.warnings = data.warnings;
    this.#processTag = `${processTagOf(place.runDir)}${place.slot}/`;
    const ownCommand = (command: string): string => data.inText(command);
    this.processes = new Processes(this.#processTag, (extra) => this.#environment(extra), channel.blank, ownCommand);
  }

  refuseDirectConnections(): void {
    refuseDirectConnections(this.#processTag, this.data.guardedPorts);
  }

  /** Gives a function that says whether a file of the twin has changed since now. */
  watchFiles(): () => boolean {
    return watchForChanges(this.copy, this.temp);
  }

  /** Restores the files, resets the data, builds what is not yet built, and serves. Resolves to what ran during the builds. */
  async start(variant: Variant, steps: Iterable<StartupStep>, cold: boolean): Promise<readonly ChannelEvent[]> {
    const build = await this.#restore(variant, cold);
    await this.#resetBeforeServers();
    for (const step of steps) {
      // The probe may have ended a guessed build, whose failure is otherwise forgiven.
      if (this.channel.remoteStore) throw new StartFailure('A remote store was refused', '');
      if (step.kind === 'build') await build.next(() => this.#build(step));
      else if (step.kind === 'serve') await this.#serve(step);
      else await step.run();
    }
    if (this.#resetNeedsApp) await this.#reset();
    if (!this.#hasStarted) this.refuseDirectConnections();
    this.#hasStarted = true;
    return build.events();
  }

  /** Makes ahead of time the builds with which `start` will begin. */
  async build(variant: Variant, steps: readonly BuildStep[]): Promise<void> {
    const build = await this.#restore(variant, false);
    for (const step of steps) await build.next(() => this.#build(step));
  }

  /** The steps have changed, so nothing that was built holds. */
  forgetBuilds(): void {
    this.#builds.forget();
    this.#hasStarted = false;
    this.#slowestCommandMs = 0;
  }

  /** What happened to a server that is no longer serving. */
  async crash(): Promise<string | undefined> {
    const crashes = await Promise.all(this.#servers.map((server) => server.crash(this.ports.actual)));
    return crashes.find(Boolean);
  }

  async stop(): Promise<void> {
    for (const server of this.#servers.splice(0).reverse()) await server.stop();
  }

  /** Text from the twin, with the copy's paths made the project's, and without secrets. */
  asProject(text: string): string {
    return this.channel
      .blank(text)
      .replaceAll(`${this.dir}/`, '')
      .replaceAll(this.dir, '.')
      .replaceAll(this.copy.root, relative(this.dir, this.copy.root));
  }

  #restore(variant: Variant, cold: boolean): Promise<Build> {
    this.channel.configure({ ports: this.ports.moves });
    return this.#builds.restore(variant, cold);
  }

  async #serve({ spec, run }: ServeStep): Promise<void> {
    const server = new Server(spec, run, this.processes);
    this.#servers.push(server);
    await server.ready(this.ports.actual);
    this.log.debug({ command: run.command }, 'server ready');
  }

  async #build({ run, guessed }: BuildStep): Promise<void> {
    if (typeof run === 'function') return run();
    await this.#finish(run).catch((error: StartFailure) => {
      if (!guessed || (this.#hasStarted && !this.#goesWithoutBuild)) throw error;
      if (!this.#hasStarted) this.warnings.add(`The twin went without a build, since ${this.asProject(error.message)}`);
      this.#goesWithoutBuild = true;
    });
  }

  /** A reset comes before the servers, which may load what it seeds. One that talks to the app comes after them. */
  async #resetBeforeServers(): Promise<void> {
    if (this.#resetNeedsApp) return;
    await this.#reset().catch((error) => {
      if (this.#hasStarted) throw error;
      this.#resetNeedsApp = true;
    });
  }

  async #reset(): Promise<void> {
    if (this.config.reset) await this.#finish({ command: this.config.reset, cwd: this.dir, env: {} });
  }

  async #finish(run: Command): Promise<void> {
    const began = performance.now();
    const started = this.processes.start(run);
    started.child.stdin?.end();
    // A mutant can make a build loop for ever.
    const limitMs = this.#hasStarted ? 5 * this.#slowestCommandMs + 60_000 : 3_600_000;
    const exit = await within(limitMs, started.exited);
    const ms = Math.round(performance.now() - began);
    this.log.debug({ command: run.command, ms, ...exit }, 'command ended');
    if (!this.#hasStarted) this.#slowestCommandMs = Math.max(this.#slowestCommandMs, ms);
    if (exit?.code === 0) return;
    await started.stop();
    const how = exit ? describeExit(exit) : `had not ended after ${Math.round(ms / 1000)} s`;
    throw new StartFailure(`\`${run.command}\` ${how}`, started.tail(), exit ? 'crash' : 'hang');
  }

  #environment(extra: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    const { dir, channel, config } = this;
    const setting = {
      repository: this.place.project.repository,
      root: this.copy.root,
      dir,
      temp: this.temp,
      channel,
      config,
    };
    return this.data.inEnvironment(environmentOf(setting, extra));
  }
}
