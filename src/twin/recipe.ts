// The commands that make a twin: from the config, the runners and the arrangement.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../project/config-schema.js';
import { foldersAbove } from '../project/paths.js';
import type { Arrangement } from './arrangement.js';
import { type Command, splitBuild } from './scripts.js';
import type { ServerSpec } from './server.js';

export type Stage =
  | { readonly kind: 'call'; run(): Promise<void> }
  /** A guessed build may fail without harm, since the journeys may not need it. */
  | { readonly kind: 'build'; readonly run: Command; readonly guessed?: boolean }
  | { readonly kind: 'serve'; readonly run: Command; readonly spec: ServerSpec };

/** Writes a slot's own values for `{slot}` and `{port}` into every string of the config. */
export function fillIn<T>(value: T, slot: number, port: number): T {
  return JSON.parse(JSON.stringify(value).replaceAll('{slot}', String(slot)).replaceAll('{port}', String(port)));
}

function runScript(dir: string, script: string): string {
  const uses = (lockfile: string): boolean =>
    foldersAbove(join(dir, '_'), '/').some((folder) => existsSync(join(folder, lockfile)));
  return `${uses('.pnp.cjs') ? 'yarn' : 'npm'} run ${script}`;
}

/** The config's `start` takes the place of the runners' servers. */
export function serversOf(
  dir: string,
  config: Config,
  ofRunners: readonly ServerSpec[],
  { start }: Arrangement,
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

/** The servers are asked for only once `prepare` has run, since a runner may not know them until then. */
export function* stagesOf(
  dir: string,
  config: Config,
  { builds }: Arrangement,
  prepare: () => Promise<void>,
  servers: () => readonly ServerSpec[],
): Iterable<Stage> {
  for (const cwd of builds.map((folder) => join(dir, folder))) {
    yield { kind: 'build', run: { command: runScript(cwd, 'build'), cwd, env: {} }, guessed: true };
  }
  if (config.build) yield { kind: 'build', run: { command: config.build, cwd: dir, env: {} } };
  yield { kind: 'call', run: prepare };
  for (const spec of servers()) {
    const { builds: steps, start } = splitBuild(commandOf(spec));
    for (const run of steps) yield { kind: 'build', run };
    yield { kind: 'serve', run: start, spec };
  }
}

export function commandOf({ command, cwd, env = {} }: ServerSpec): Command {
  return { command, cwd, env };
}
