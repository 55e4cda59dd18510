// How one of a package's scripts is started.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { readTextFile } from '../base/files.js';
import { readManifest } from '../project/package-json.js';
import { foldersAbove } from '../project/paths.js';

export interface Command {
  readonly command: string;
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
}

/** `PATH` with the programs of every enclosing `node_modules`, as a package manager gives it to a script. */
export function pathWithPackages(dir: string, path = process.env.PATH ?? ''): string {
  const above = dir === dirname(dir) ? path : pathWithPackages(dirname(dir), path);
  const programs = join(dir, 'node_modules', '.bin');
  return existsSync(programs) ? `${programs}${delimiter}${above}` : above;
}

function filesAbove(dir: string, name: string): string[] {
  return foldersAbove(join(dir, name), '/')
    .map((folder) => join(folder, name))
    .filter((file) => existsSync(file));
}

/** Yarn from version 2 on has a shell of its own, and may be the only one that can find the packages. */
function needsYarn(dir: string): boolean {
  const onPath = pathWithPackages(dir)
    .split(delimiter)
    .some((folder) => existsSync(join(folder, 'yarn')));
  return (
    onPath &&
    ['.pnp.cjs', '.yarnrc.yml'].some((name) => filesAbove(dir, name).some((file) => dirname(file) !== homedir()))
  );
}

export function runScript(dir: string, name: string): string {
  return `${needsYarn(dir) ? 'yarn' : 'npm'} run ${/^[\w:.-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`}`;
}

/**
 * A script's own text, after that of its `pre` script, where a package manager would add no more than a few variables.
 * To run that saves the package manager's start.
 */
export function scriptTexts(cwd: string, name: string, env: NodeJS.ProcessEnv = {}): Command[] | undefined {
  const manifest = readManifest(cwd);
  const { scripts = {} } = manifest;
  const settings = [...filesAbove(cwd, '.npmrc'), ...filesAbove(homedir(), '.npmrc')].map(readTextFile);
  const isSpecial =
    scripts[`post${name}`] ||
    'config' in manifest ||
    `${scripts[`pre${name}`]} ${scripts[name]}`.includes('npm_') ||
    settings.some((text) => /script-shell|node-options/.test(text)) ||
    needsYarn(cwd);
  if (!scripts[name] || isSpecial) return undefined;
  const given = { npm_package_name: manifest.name, npm_package_version: manifest.version, INIT_CWD: cwd };
  return [`pre${name}`, name].flatMap((event) => {
    const own = { ...env, ...given, npm_lifecycle_event: event, PATH: pathWithPackages(cwd, env.PATH) };
    return scripts[event] ? { command: scripts[event], cwd, env: own } : [];
  });
}

export function commandForScript(cwd: string, name: string): Command {
  const [only, ...more] = scriptTexts(cwd, name) ?? [];
  return only && more.length === 0 ? only : { command: runScript(cwd, name), cwd, env: {} };
}
