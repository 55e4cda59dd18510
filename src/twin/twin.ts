// A running copy of the app. It is built once for each variant of the sources, and started afresh as often as asked.
import { mkdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Logger } from 'pino';
import type { ChannelEvent } from '../probe/events.cjs';
import type { Config } from '../project/config-schema.js';
import { repositoryPath } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { Channel } from './channel.js';
import { Copy, type FileState } from './copy.js';
import { freePort } from './network.js';
import { PortPlan } from './port-plan.js';
import { describeExit, Processes, within } from './processes.js';
import { fillIn, type Stage } from './recipe.js';
import { markOf } from './run-folder.js';
import { type Command, pathWithPackages } from './scripts.js';
import { Server, StartFailure } from './server.js';
import type { SourceTree } from './source-tree.js';

/** The sources to build, as texts over the project's own, by path. A null takes the file out. */
export interface Variant {
  readonly key: string;
  readonly texts: ReadonlyMap<string, string | null>;
}

export interface TwinPlace {
  readonly project: Project;
  readonly tree: SourceTree;
  readonly runDir: string;
  readonly slot: number;
}

interface Built {
  readonly files: FileState;
  /** What ran during the build. */
  readonly events: readonly ChannelEvent[];
}

export class Twin {
  readonly processes: Processes;
  /** With this slot's values filled in. */
  readonly config: Config;
  readonly ports = new PortPlan();
  readonly warnings = new Set<string>();
  /** The project's folder in the copy. */
  readonly dir: string;
  /** The first variant to be built stays. Of the others, only the latest does. */
  readonly #built = new Map<string, Built>();
  #keptForFirst = 0;
  #running: string | undefined;
  #servers: Server[] = [];
  #givenEnv: NodeJS.ProcessEnv = {};
  #resetNeedsApp = false;
  #slowestCommandMs: number | undefined;

  static async create(place: TwinPlace, log: Logger): Promise<Twin> {
    const folder = join(place.runDir, `slot-${place.slot}`);
    mkdirSync(folder, { recursive: true });
    const channel = await Channel.open(join(folder, 'channel'), { runDir: place.runDir, ports: {} });
    return new Twin(place, await freePort(), folder, await Copy.create(place.tree, folder), channel, log);
  }

  private constructor(
    private readonly place: TwinPlace,
    /** What `{port}` stands for. */
    readonly port: number,
    readonly folder: string,
    private readonly copy: Copy,
    readonly channel: Channel,
    private readonly log: Logger,
  ) {
    this.config = fillIn(place.project.config, place.slot, port);
    this.dir = join(copy.root, relative(place.project.repository, place.project.dir));
    this.processes = new Processes(`${markOf(place.runDir)}${place.slot}/`, (extra) => this.#environment(extra));
  }

  /** From the files as the build left them. Resolves to what ran during the build, whenever that was. */
  async start(variant: Variant, stages: Iterable<Stage>, cold: boolean): Promise<readonly ChannelEvent[]> {
    this.channel.configure({ runDir: this.place.runDir, ports: this.ports.moves });
    const built = this.#built.get(variant.key);
    if (!built) this.#makeRoom();
    let files = built?.files ?? this.#sources(variant);
    this.copy.restore(files);
    if (cold || this.#running !== variant.key) this.copy.clearPackageCaches();
    this.#running = variant.key;

    await this.#resetBeforeStart();
    const events = [...(built?.events ?? [])];
    for (const stage of stages) {
      if (stage.kind === 'call') await stage.run();
      else if (stage.kind === 'serve') await this.#serve(stage);
      else if (!built) {
        const earlier = this.channel.take();
        files = await this.copy.keep(files, () => this.#build(stage));
        events.push(...this.channel.take());
        for (const event of earlier) this.channel.tell(event);
      }
    }
    if (this.#resetNeedsApp) await this.#reset();
    if (this.#built.size === 0) this.#keptForFirst = this.copy.keptCount;
    this.#built.set(variant.key, { files, events });
    return events;
  }

  /** The stages have changed, so nothing that was built holds. */
  forgetBuilds(): void {
    this.#built.clear();
    this.#running = undefined;
    this.#keptForFirst = 0;
    this.#slowestCommandMs = undefined;
  }

  /** What happened to a server that is no longer serving. */
  async crash(): Promise<string | undefined> {
    const crashes = await Promise.all(this.#servers.map((server) => server.crash(this.ports.actual)));
    return crashes.find(Boolean);
  }

  async stop(): Promise<void> {
    for (const server of this.#servers.splice(0).reverse()) await server.stop();
  }

  /** Text from the twin, with the copy's paths made the project's. */
  asProject(text: string): string {
    return text
      .replaceAll(`${this.dir}/`, '')
      .replaceAll(this.dir, '.')
      .replaceAll(this.copy.root, relative(this.dir, this.copy.root));
  }

  #makeRoom(): void {
    for (const key of [...this.#built.keys()].slice(1)) this.#built.delete(key);
    this.copy.forgetKeptAfter(this.#keptForFirst);
  }

  #sources({ texts }: Variant): FileState {
    const inRepository = [...texts].map(([path, text]) => [repositoryPath(this.place.project, path), text] as const);
    return this.copy.withTexts(this.copy.pristine, inRepository);
  }

  async #serve({ spec, run }: Stage & { kind: 'serve' }): Promise<void> {
    const listens = (): number =>
      this.channel.peek().filter(({ kind }) => kind === 'listen' || kind === 'taken').length;
    const before = spec.anyPort ? listens() : 0;
    const server = new Server(spec, run, this.processes);
    this.#servers.push(server);
    Object.assign(this.#givenEnv, await server.ready(this.ports.actual, () => listens() > before));
    this.log.debug({ command: run.command }, 'server ready');
  }

  async #build({ run, guessed }: Stage & { kind: 'build' }): Promise<void> {
    const first = this.#built.size === 0;
    await this.#finish(run).catch((error: StartFailure) => {
      if (!guessed) throw error;
      if (first) this.warnings.add(`The twin went without a build, since ${this.asProject(error.message)}`);
      else if (this.warnings.size === 0) throw error;
    });
  }

  /** A reset comes before the servers, which may load what it seeds. One that talks to the app comes after them. */
  async #resetBeforeStart(): Promise<void> {
    if (this.#resetNeedsApp) return;
    await this.#reset().catch((error) => {
      if (this.#built.size > 0) throw error;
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
    const limitMs = this.#built.size > 0 ? 5 * (this.#slowestCommandMs ?? 0) + 60_000 : 3_600_000;
    const exit = await within(limitMs, started.exited);
    const ms = Math.round(performance.now() - began);
    this.log.debug({ command: run.command, ms, ...exit }, 'command ended');
    if (this.#built.size === 0) this.#slowestCommandMs = Math.max(this.#slowestCommandMs ?? 0, ms);
    if (exit?.code === 0) return;
    await started.stop();
    const how = exit ? describeExit(exit) : `had not ended after ${Math.round(ms / 1000)} s`;
    throw new StartFailure(`\`${run.command}\` ${how}`, started.tail(), exit ? 'crash' : 'hang');
  }

  #environment(extra: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    const { repository } = this.place.project;
    // Under `npx` or `npm run`, some variables lead into the user's own tree.
    const own = Object.entries(process.env).map(([name, value = '']) =>
      /^(npm_package_json|npm_config_local_prefix|INIT_CWD|PROJECT_CWD|NODE_PATH)$/.test(name)
        ? [name, value.replaceAll(repository, this.copy.root)]
        : [name, value],
    );
    const env = {
      ...Object.fromEntries(own),
      PATH: pathWithPackages(this.dir),
      // For commands that forward it to a device.
      WAYLAY_PORT: new URL(this.channel.header.url).port,
      ...this.config.env,
      ...this.#givenEnv,
      ...extra,
    };
    const options: string = env.NODE_OPTIONS ?? '';
    return {
      ...env,
      NODE_OPTIONS: options.includes(this.channel.dir) ? options : `${this.channel.nodeOption} ${options}`.trim(),
    };
  }
}
