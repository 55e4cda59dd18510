// A package.json belongs to the app and to the verifier at once. This tells the verifier's part from the rest.
import { rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../project/config-schema.js';
import { type Manifest, readManifest } from '../project/package-json.js';
import type { Tree } from './tree.js';

type Scripts = NonNullable<Manifest['scripts']>;

const runnerKeys = ['jest', 'mocha', 'ava'];
const verifying = /(^|[:_-])(pre|post)?(tests?|e2e|spec|journeys?|smoke|check|lint|typecheck)($|[:_-])/;
const serving = /^(pre|post)?(start|build|dev|serve|preview)($|[:_-])/;

export function isManifest(path: string): boolean {
  return basename(path) === 'package.json';
}

/** The config's commands that run journeys or checks. */
export function verifyingCommands(config: Config): string[] {
  const suites = [config, ...(config.suites ?? [])];
  const checks = (config.checks ?? []).map(({ command }) => command);
  return [...suites.flatMap(({ command = '', args }) => [command, args.join(' ')]), ...checks];
}

/** The scripts that run journeys or checks, and those that they call. The ones that build or serve are the app's. */
export function verifyingScripts(scripts: Scripts, config: Config): string[] {
  const names = Object.keys(scripts).filter((name) => !serving.test(name));
  const calledBy = (command: string): string[] =>
    names.filter((name) => command.split(/[\s;&|"']+/).includes(name.replace(/^(pre|post)/, '')));
  const found = new Set([
    ...names.filter((name) => verifying.test(name)),
    ...verifyingCommands(config).flatMap(calledBy),
  ]);
  for (const name of found) for (const called of calledBy(String(scripts[name]))) found.add(called);
  return [...found];
}

/** As text: the runners' settings in a manifest that name files for the runner to load. */
export function runnerSettings(manifest: Manifest): string {
  const loads = ['require', 'import', 'file', 'setupFiles', 'setupFilesAfterEnv', 'globalSetup', 'testEnvironment'];
  return JSON.stringify(
    runnerKeys.map((key) => Reflect.get(manifest, key)),
    loads,
  );
}

export function servingCommands({ scripts = {}, main = '', bin, exports }: Manifest, config: Config): string[] {
  const own = Object.entries(scripts).flatMap(([name, command]) => (serving.test(name) ? command : []));
  return [...own, main, JSON.stringify([bin, exports]), ...(config.start ?? []), config.build || ''];
}

/** `app`'s manifest with the verifier's part of `verifier`'s. Undefined if that changes nothing. */
export function mergedManifest(app: Tree, verifier: Tree, path: string, config: Config): object | undefined {
  if (!app.files.has(path) || !verifier.files.has(path)) return undefined;
  const [own, theirs] = [readManifest(dirname(join(app.root, path))), readManifest(dirname(join(verifier.root, path)))];
  const names = [own, theirs].flatMap(({ scripts = {} }) => verifyingScripts(scripts, config));
  const take = (from: object = {}, keys: readonly string[]) =>
    Object.fromEntries(keys.map((key) => [key, Reflect.get(from, key)]));
  const merged = JSON.parse(
    JSON.stringify({
      ...own,
      ...take(theirs, runnerKeys),
      scripts: { ...own.scripts, ...take(theirs.scripts, names) },
    }),
  );
  return isDeepStrictEqual(merged, { scripts: {}, ...own }) ? undefined : merged;
}

export function putManifest(root: string, path: string, manifest: object): void {
  rmSync(join(root, path), { force: true });
  writeFileSync(join(root, path), `${JSON.stringify(manifest, null, 2)}\n`);
}
