// Starts the project's Vitest for trials, and hides how its versions differ.
import { existsSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { mailboxVariable, packageVariable } from '../hosted/protocol.cjs';
import { giveVitestTempFolder } from './temp-folder.js';
import { checkPool, checkReporters } from './unsupported.js';

interface Config {
  name?: string;
  pool: string;
  isolate?: boolean;
  maxWorkers?: number;
  poolOptions?: Record<string, Record<string, unknown> | undefined>;
  browser?: { enabled?: boolean };
  typecheck: { enabled?: boolean };
  globalSetup?: string[];
  execArgv?: string[];
  runner?: string;
  env?: Record<string, string>;
  dangerouslyIgnoreUnhandledErrors?: boolean;
  snapshotOptions: { updateSnapshot: string };
  sequence: {
    groupOrder?: number;
    sequencer: new (vitest: Vitest) => { sort(specs: Spec[]): Promise<Spec[]> | Spec[] };
  };
}

interface Graphed {
  moduleGraph: { fileToModulesMap: Map<string, unknown> };
}
type Server = Graphed & { environments?: Record<string, Graphed> };

export interface Project {
  config: Config;
  vite?: Server;
  server: Server;
  /** Present once the global set-up has run. */
  _globalSetups?: { teardown?: unknown }[];
}

/** A test file of a project: a pair up to version 2, and an object from then on. */
export type Spec = { project: Project; moduleId: string } | [Project, string];

export interface Vitest {
  version?: string;
  config: Config;
  projects: Project[];
  coreWorkspaceProject?: Project;
  pool?: { close?(): Promise<void> };
  state: { getUnhandledErrors(): unknown[] };
  globTestSpecifications?(filters: string[]): Promise<Spec[]>;
  globTestFiles(filters: string[]): Promise<Spec[]>;
  initializeGlobalSetup(specs: Spec[]): Promise<void>;
  runFiles(specs: Spec[], all: boolean): Promise<unknown>;
  close(): Promise<void>;
}

export interface Opened {
  readonly vitest: Vitest;
  /** How many files the project's own run would have under way at once. */
  readonly workers: number;
  /** The suite's files, in the order of the project's own sequencer. */
  list(): Promise<Spec[]>;
}

const dist = join(process.env[packageVariable] as string, 'dist');
const { createVitest, parseCLI, ...otherExports } = await import(pathToFileURL(join(dist, 'node.js')).href);

/** Nothing is measured, watched, shown or written. */
const forTrials = {
  run: true,
  watch: false,
  ui: false,
  api: false,
  update: false,
  bail: 0,
  coverage: { enabled: false },
  typecheck: { enabled: false },
  reporter: undefined,
  reporters: [{}],
};

class GivenOrder {
  shard = (specs: Spec[]): Spec[] => specs;
  sort = (specs: Spec[]): Spec[] => specs;
}

export async function openVitest(args: readonly string[]): Promise<Opened> {
  Object.assign(process.env, { TEST: 'true', VITEST: 'true', NODE_ENV: process.env.NODE_ENV ?? 'test' });
  giveVitestTempFolder(process.env[mailboxVariable] as string);
  const { filter, options } = parseCLI(['vitest', 'run', ...args]);
  const { exclude: cliExclude, ...given } = options;
  const vitest: Vitest = await createVitest(
    'test',
    { ...given, cliExclude, ...forTrials },
    { plugins: [checkReporters(given.reporter, Object.values(otherExports))] },
  );
  const sequencer = new vitest.config.sequence.sequencer(vitest);
  const configs = new Set([vitest.config, ...vitest.projects.map(({ config }) => config)]);
  const limit = Math.min(...[...configs].map(limitOf));
  const workers = Number.isFinite(limit) ? limit : availableParallelism() - 1;
  for (const [index, config] of [...configs].entries()) adapt(config, index);
  const glob = (vitest.globTestSpecifications ?? vitest.globTestFiles).bind(vitest);
  async function list(): Promise<Spec[]> {
    const specs = await glob(filter);
    for (const spec of specs) checkPool(partsOf(spec).project.config);
    return sequencer.sort(specs);
  }
  return { vitest, list, workers };
}

/** With `fileParallelism` off, Vitest has set `maxWorkers` to 1. A project with a `groupOrder` must not overlap others. */
function limitOf({ maxWorkers, poolOptions, pool, sequence }: Config): number {
  const { maxForks, maxThreads } = poolOptions?.[pool] ?? {};
  const limits = [maxWorkers, maxForks, maxThreads].map(Number).filter((limit) => limit > 0);
  return sequence.groupOrder ? 1 : Math.min(...limits);
}

/** One file at a time. */
function adapt(config: Config, index: number): void {
  Object.assign(config, {
    runner: writeRunner(config, index),
    bail: 0,
    fileParallelism: false,
    maxWorkers: 1,
    minWorkers: 1,
  });
  config.env = { ...config.env, WAYLAY_REALM: 'runner' };
  config.typecheck.enabled = false;
  config.snapshotOptions.updateSnapshot = 'none';
  config.sequence.sequencer = GivenOrder;
  for (const options of Object.values(config.poolOptions ?? {})) {
    Object.assign(options ?? {}, { minForks: 1, maxForks: 1, minThreads: 1, maxThreads: 1 });
  }
}

/** Vitest loads this through Vite. It gets waylay's own code from Node, where no mock or transform can reach it. */
function writeRunner({ runner: own, snapshotOptions }: Config, index: number): string {
  const [name, from] = own
    ? ['default', own]
    : existsSync(join(dist, 'runners.js'))
      ? ['VitestTestRunner', join(dist, 'runners.js')]
      : ['TestRunner', join(dist, 'index.js')];
  const worker = JSON.stringify(fileURLToPath(new URL('in-worker.cjs', import.meta.url)));
  const file = join(process.env[mailboxVariable] as string, `runner-${index}.mjs`);
  const lines = [
    `import { ${name} as Base } from ${JSON.stringify(from)};`,
    `export default process.getBuiltinModule('module').createRequire(${worker})(${worker}).forTrials(Base, ${snapshotOptions.updateSnapshot === 'none'});`,
  ];
  writeFileSync(file, lines.join('\n'));
  return file;
}

export function partsOf(spec: Spec): { project: Project; path: string } {
  return 'moduleId' in spec ? { project: spec.project, path: spec.moduleId } : { project: spec[0], path: spec[1] };
}

/** Whether each file gets a process or thread of its own. */
export function isolates({ config }: Project): boolean {
  const { isolate = config.isolate, singleFork, singleThread } = config.poolOptions?.[config.pool] ?? {};
  return isolate !== false && !singleFork && !singleThread;
}

/** Waits for the workers to end, since a worker-scoped fixture can still fail in that. */
export async function endWorkers(vitest: Vitest, isolated: boolean): Promise<void> {
  const reportsTeardown = Number.parseInt(vitest.version ?? '1', 10) >= 4;
  if (reportsTeardown || !isolated) await vitest.pool?.close?.();
  // Up to version 3 the pool would keep a shared worker, and with it the app's modules. A closed pool is of no more use.
  if (!isolated) vitest.pool = undefined;
}

export function hasTeardown({ projects, coreWorkspaceProject }: Vitest): boolean {
  return [...projects, coreWorkspaceProject].some(
    (project) => project?._globalSetups?.some(({ teardown }) => teardown) ?? project?.config.globalSetup?.length,
  );
}

/** The files of which Vite keeps a transformed copy. */
export function transformedFiles({ projects }: Vitest): string[] {
  const servers = projects.map((project) => project.vite ?? project.server);
  const graphs = servers.flatMap((server) => Object.values(server.environments ?? { server }));
  return graphs.flatMap(({ moduleGraph }) => [...moduleGraph.fileToModulesMap.keys()]);
}
