// A slot's own data: a copy of each local store that its twin turns out to use. The user's stores are only read.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { basename, delimiter, join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { messageOf } from '../base/errors.js';
import { parseEnvFile, withVariables } from '../probe/env-file.cjs';
import type { EnvironmentEvent } from '../probe/events.cjs';
import type { Note } from '../probe/notes.cjs';
import { sqliteFolders, UncopiedFile, variablesWithOwnStores, withOwnStores } from '../probe/sqlite-files.cjs';
import { notedLogins } from '../probe/store-logins.cjs';
import { variablesWithProxyPorts, withClientDefaults, withProxyPorts } from '../probe/store-ports.cjs';
import {
  type DataSettings,
  kindsByPort,
  type Route,
  type RouteSettings,
  routeAt,
  routesOf,
  type ServerKind,
} from '../probe/store-routes.cjs';
import { clientDefaults } from './client-defaults.js';
import { Copies } from './copies.js';
import { identify } from './identify.js';
import { OtherLanguages } from './other-languages.js';
import { StoreProxy } from './proxy.js';
import { ConnectionEnded, join as joinSockets } from './sockets.js';
import { sqliteCopies } from './sqlite.js';
import { writeStandIns } from './stand-ins.js';
import { CannotCopy, type DataState, describeAddress, type ServerStore, type StoreContext } from './store.js';
import { digest, removalsFolder, runIdOf, serverStores } from './stores.js';
import type { Table } from './table.js';

export interface DataSetup
  extends Pick<DataSettings, 'kinds' | 'dir' | 'repository' | 'root'>,
    Pick<RouteSettings, 'runDir' | 'allowHosts'>,
    Pick<StoreContext, 'slot' | 'env'> {
  /** All that the environment, the config and the project's files set. */
  readonly variables: NodeJS.Dict<string>;
  /** The file that loads the probe. */
  readonly preload: string;
  /** Hands the settings to the probe. */
  configure(data: DataSettings): void;
  emit(event: EnvironmentEvent | Note): void;
  /** Where a Node process of the twin itself serves this port, if one does. */
  servedAt(port: number): number | undefined;
}

export class SlotData {
  readonly warnings = new Set<string>();
  readonly otherLanguages: OtherLanguages;
  readonly #defaults: Record<string, string> = {};
  readonly #copies = new Copies(() => this.setup.emit({ kind: 'store-not-ready' }));
  readonly #proxy: StoreProxy;
  readonly #stores = new Map<ServerKind, Promise<ServerStore>>();
  readonly #settings: RouteSettings;
  readonly #sqlite: ReturnType<typeof sqliteCopies>;
  /** The stamp when the data was last put back or kept. */
  #stampAtRest: string | undefined;

  static async open(setup: DataSetup): Promise<SlotData> {
    const data = new SlotData(setup);
    if (setup.kinds.length === 0) return data;
    // Enough for every server that the project's variables name.
    await data.#proxy.addSparePorts(16);
    Object.assign(data.#defaults, clientDefaults(setup.variables, data.#settings));
    setup.configure(data.#settings.data);
    return data;
  }

  private constructor(private readonly setup: DataSetup) {
    const { kinds, dir, repository, root, runDir, allowHosts, preload } = setup;
    mkdirSync(dir, { recursive: true });
    this.#proxy = new StoreProxy(dir, (client, address) => void this.#serve(client, address));
    const clients = kinds.length > 0 ? writeStandIns(join(dir, 'bin'), kinds, preload) : {};
    const data = { kinds, dir, repository, root, clients, defaults: this.#defaults, ports: this.#proxy.ports };
    this.#settings = { runDir, allowHosts, data };
    this.otherLanguages = new OtherLanguages(this.#settings);
    this.#sqlite = sqliteCopies(this.#settings);
  }

  /** The ports of the user's servers that the twin must reach only through the proxy. */
  get guardedPorts(): number[] {
    const { data } = this.#settings;
    const usual = Object.entries(kindsByPort).map(([port, kind]) => ({ kind, port: Number(port) }));
    return [...usual, ...routesOf(data)].flatMap(({ kind, port }) => (kind && data.kinds.includes(kind) ? port : []));
  }

  /** Whether some process holds a connection open. Those of a process that has just ended take a moment to close. */
  async staysInUse(): Promise<boolean> {
    for (let polls = 0; polls < 10 && this.#proxy.isInUse; polls++) await pause(5);
    return this.#proxy.isInUse;
  }

  /**
   * Gives a function that keeps what a build does to the data from now on. That cannot be done if the twin has used
   * the data before the build, or still does.
   */
  watch(): (state: DataState) => Promise<'unchanged' | 'kept' | 'not kept'> {
    const before = this.#stamp();
    return async (state) => {
      if (this.#stamp() === before) return 'unchanged';
      if (before !== this.#stampAtRest || (await this.staysInUse())) return 'not kept';
      await this.keep(state);
      return 'kept';
    };
  }

  /** For programs that the probe cannot see into. */
  inEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    if (this.setup.kinds.length === 0) return env;
    const bin = join(this.setup.dir, 'bin');
    const PATH = env.PATH?.includes(bin) ? env.PATH : `${bin}${delimiter}${env.PATH}`;
    const own = refusingUncopied(() => variablesWithOwnStores(env, this.#settings));
    return { ...withClientDefaults(own, this.#settings), PATH };
  }

  /** For a Prisma schema, or a shell command. */
  inText(text: string): string {
    if (this.setup.kinds.length === 0) return text;
    return refusingUncopied(() => withProxyPorts(withOwnStores(text, this.#settings, process.env), this.#settings));
  }

  inOtherFiles(files: ReadonlyMap<string, string>): Map<string, string> {
    return refusingUncopied(() => this.otherLanguages.withOwnStores(files));
  }

  inEnvFile(text: string): string {
    if (this.setup.kinds.length === 0) return text;
    const withUrls = refusingUncopied(() => withOwnStores(text, this.#settings, process.env));
    return withVariables(withUrls, variablesWithProxyPorts(parseEnvFile(withUrls), this.#settings));
  }

  async restore(state: DataState): Promise<void> {
    this.#proxy.disconnect();
    await Promise.all([this.#copies.restore(state), this.#sqlite.restore(state)]);
    this.#stampAtRest = this.#stamp();
  }

  async keep(state: DataState): Promise<void> {
    this.#proxy.disconnect();
    await Promise.all([this.#copies.keep(state), this.#sqlite.keep(state)]);
    this.#stampAtRest = this.#stamp();
  }

  /** Whether the twin has turned to a database server yet. */
  get hasServerCopies(): boolean {
    return this.#copies.uses > 0;
  }

  serverTables(): Promise<Table[]> {
    return this.#copies.tables();
  }

  /** Where the copies of SQLite files from outside the repository are. */
  get sqliteFolder(): string {
    return sqliteFolders(this.#settings).own;
  }

  async close(): Promise<void> {
    this.#proxy.close();
    await this.#copies.close();
    await Promise.allSettled([...this.#stores.values()].map(async (store) => (await store).close?.()));
  }

  #stamp(): string {
    return `${this.#copies.uses} ${this.#sqlite.stamp()}`;
  }

  async #serve(client: Socket, address: Route): Promise<void> {
    try {
      if (await this.#proxy.addSparePorts()) this.setup.configure(this.#settings.data);
      const served = this.setup.servedAt(address.port);
      if (served) return await joinSockets(client, { ...address, port: served });
      const kind = address.kind ?? (await identify(client, address));
      if (!kind || !this.setup.kinds.includes(kind)) {
        this.#context.reportUncopied(address);
        return await joinSockets(client, address);
      }
      const store = this.#stores.get(kind) ?? serverStores[kind]().then((one) => one.open(this.#context));
      this.#stores.set(kind, store);
      await (await store).serve(client, { ...address, kind });
    } catch (error) {
      client.destroySoon();
      if (error instanceof ConnectionEnded) {
        if (/ECONNREFUSED|ENOENT/.test(error.message))
          this.warnings.add(`The twin found no server at ${describeAddress(address)}.`);
        return;
      }
      const { what, why, hint } =
        error instanceof CannotCopy
          ? error
          : new CannotCopy(`the store at ${describeAddress(address)}`, messageOf(error));
      this.setup.emit({ kind: 'uncopied', what, why, hint });
    }
  }

  get #context(): StoreContext {
    const { runDir, slot, dir, env, emit } = this.setup;
    const sharedDir = join(runDir, 'data');
    mkdirSync(removalsFolder(runDir), { recursive: true });
    return {
      runId: runIdOf(runDir),
      slot,
      dir,
      sharedDir,
      env,
      use: (id, what, make) => {
        emit({ kind: 'store', what });
        return this.#copies.use(id, what, make);
      },
      loginsFor: ({ kind, port }) =>
        notedLogins({ dir }).filter(
          (one) => one.kind === kind && (!port || port === (routeAt({ dir }, one.port) ?? one).port),
        ),
      once: (id, work) => onceAcrossThreads(join(sharedDir, `done-${digest(id)}`), work),
      removeLater(address, record) {
        const text = JSON.stringify({ kind: address.kind, record });
        writeFileSync(join(removalsFolder(runDir), digest(text)), text, { mode: 0o600 });
      },
      isTwins: (folder) => folder.includes(basename(runDir)),
      reportUncopied: ({ host, port }) => emit(port ? { kind: 'connect', port } : { kind: 'outside', what: host }),
    };
  }
}

function refusingUncopied<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof UncopiedFile ? new CannotCopy(error.file, error.why) : error;
  }
}

async function onceAcrossThreads(marker: string, work: () => Promise<void>): Promise<void> {
  const retries = { forever: true, minTimeout: 50, maxTimeout: 500 };
  const unlock = await lock(marker, { realpath: false, stale: 600_000, retries, onCompromised: () => {} });
  try {
    if (!existsSync(marker)) await work();
    writeFileSync(marker, '');
  } finally {
    await unlock();
  }
}
