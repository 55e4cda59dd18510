// The steps that make a twin: from the config, the test script, the runners and the start-up plan.
import { join } from 'node:path';
import type { Config } from '../project/config-schema.js';
import { type Command, runScript } from './scripts.js';
import type { ServerSpec } from './server.js';
import { splitBuild } from './split-build.js';
import type { StartupPlan } from './startup-plan.js';

/** Runs once for each variant of the sources. The files that it changes are kept. */
export interface BuildStep {
  readonly kind: 'build';
  readonly run: Command | (() => Promise<void>);
  /** A guessed build may fail without harm, since the journeys may not need it. */
  readonly guessed?: boolean;
}

export interface ServeStep {
  readonly kind: 'serve';
  readonly run: Command;
  readonly spec: ServerSpec;
}

export type StartupStep = BuildStep | ServeStep | { readonly kind: 'call'; run(): Promise<void> };

/** What the suites add to a twin's start. */
export interface StartupHooks {
  readonly builds: readonly BuildStep[];
  /** Comes after the builds, and before the servers. */
  prepare(): Promise<void>;
  /** The runners' global set-up, which some servers wait for. */
  setUp(): Promise<void>;
}

/** Writes a slot's own values for `{slot}` and `{port}` into every string of the config. */
export function fillIn<T>(value: T, slot: number, port: number): T {
  return JSON.parse(JSON.stringify(value).replaceAll('{slot}', String(slot)).replaceAll('{port}', String(port)));
}

/** The config's `start` takes the place of the runners' servers. */
export function serversOf(
  dir: string,
  config: Config,
  ofRunners: readonly ServerSpec[],
  { start }: StartupPlan,
): ServerSpec[] {
  const { start: commands = [], url: urls = [] } = config;
  if (commands.length > 0) {
    const urlsOf = (index: number): string[] =>
      urls.length === commands.length ? urls.slice(index, index + 1) : index === commands.length - 1 ? urls : [];
    return commands.map((command, index) => ({ command, cwd: dir, urls: urlsOf(index) }));
  }
  if (!start) return [...ofRunners];
  const guessed = {
    command: runScript(dir, start.script),
    cwd: dir,
    urls: [`http://localhost:${start.port}`],
    portOnly: true,
  };
  return [...ofRunners, { ...guessed, env: { BROWSER: 'none' } }];
}

/** The builds that need no runner. They come first in every start. */
export function buildSteps(
  dir: string,
  config: Config,
  plan: StartupPlan,
  ofScripts: readonly BuildStep[],
): BuildStep[] {
  const guessed = plan.builds.map((folder) => join(dir, folder));
  return [
    ...guessed.map(
      (cwd) => ({ kind: 'build', run: { command: runScript(cwd, 'build'), cwd, env: {} }, guessed: true }) as const,
    ),
    ...(config.build ? [{ kind: 'build', run: { command: config.build, cwd: dir, env: {} } } as const] : []),
    ...ofScripts,
  ];
}

/** Each server is asked for just before it starts: its variables may come from `prepare`, `setUp` or an earlier server. */
export function* startupSteps(
  dir: string,
  config: Config,
  plan: StartupPlan,
  { builds, prepare, setUp }: StartupHooks,
  servers: () => readonly ServerSpec[],
): Iterable<StartupStep> {
  yield* buildSteps(dir, config, plan, builds);
  yield { kind: 'call', run: prepare };
  for (const afterSetup of [false, true]) {
    const due = (): ServerSpec[] => servers().filter((spec) => Boolean(spec.afterSetup) === afterSetup);
    if (afterSetup && due().length > 0) yield { kind: 'call', run: setUp };
    for (const index of due().keys()) {
      const spec = due()[index] as ServerSpec;
      const { builds: steps, start } = splitBuild(commandOf(spec));
      for (const run of steps) yield { kind: 'build', run };
      yield { kind: 'serve', run: start, spec };
    }
  }
}

export function commandOf({ command, cwd, env = {} }: ServerSpec): Command {
  return { command, cwd, env };
}
