// Reads a start command through the package's scripts, to tell its build, which runs once, from its start.
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

export interface Manifest {
  readonly name?: string;
  readonly version?: string;
  readonly main?: string;
  readonly exports?: unknown;
  readonly bin?: unknown;
  readonly scripts?: Readonly<Record<string, string>>;
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly devDependencies?: Readonly<Record<string, string>>;
}

export interface Command {
  readonly command: string;
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
}

const scriptCall = /^(?:npm|pnpm|yarn)(?: run(?:-script)?)?(?: (?:-s|--silent))? ([\w:.-]+)(?: (?:-s|--silent))?$/;
const buildStep = /^(?:npx )?(?:tsc|esbuild|rollup|webpack|tsup)\b|(?:^|[ :/])build(?:$|[ :]|\.[cm]?[jt]s\b)/;
/** These compile as they serve, or straight from the sources. */
const needsNoBuild =
  /\b(?:dev|develop|ng serve|webpack serve|react-scripts start|webpack-dev-server)\b|\b(?:vite|parcel)(?! preview)(?: |$)/;

export function readManifest(dir: string): Manifest {
  try {
    return JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8').replace(/^\uFEFF/, '')) ?? {};
  } catch {
    return {};
  }
}

/** `PATH` with the programs of every enclosing `node_modules`, as a package manager gives it to a script. */
export function pathWithPackages(dir: string, path = process.env.PATH ?? ''): string {
  const above = dir === dirname(dir) ? path : pathWithPackages(dirname(dir), path);
  const programs = join(dir, 'node_modules', '.bin');
  return existsSync(programs) ? `${programs}${delimiter}${above}` : above;
}

/** The steps of `a && b`, or the command whole where the shell carries anything from one step to the next. */
function stepsOf(command: string): string[] {
  const steps = command.split('&&').map((step) => step.trim());
  const separable = (step: string): boolean => !/["'`;|&(){}\\\n]|^(?:cd|export|source|set|\.) |^\w+=\S*$/.test(step);
  return steps.slice(0, -1).every(separable) && !/[;&]|\|\|/.test(steps.at(-1) ?? '') ? steps : [command];
}

/** The script behind a bare `npm run NAME`. Running it directly saves a package manager's start on each restart. */
function scriptBehind({ command, cwd, env }: Command): Command | undefined {
  const name = command.match(scriptCall)?.[1];
  const { scripts = {}, ...manifest } = readManifest(cwd);
  const script = name && scripts[name];
  if (!script || scripts[`post${name}`] || script.includes('npm_') || existsSync(join(cwd, '.pnp.cjs')))
    return undefined;
  const given = { npm_lifecycle_event: name, npm_package_name: manifest.name, npm_package_version: manifest.version };
  return {
    command: scripts[`pre${name}`] ? `${scripts[`pre${name}`]} && ${script}` : script,
    cwd,
    env: { ...env, ...given, INIT_CWD: cwd, PATH: pathWithPackages(cwd, env.PATH) },
  };
}

export function splitBuild(whole: Command, depth = 0): { builds: Command[]; start: Command } {
  const steps = stepsOf(whole.command);
  const firstOther = steps.findIndex((step, index) => index === steps.length - 1 || !buildStep.test(step));
  const builds = steps.slice(0, firstOther).map((command) => ({ ...whole, command }));
  const start = { ...whole, command: steps.slice(firstOther).join(' && ') };
  const script = depth < 5 && scriptBehind(start);
  if (!script) return { builds, start };
  const inner = splitBuild(script, depth + 1);
  return { builds: [...builds, ...inner.builds], start: inner.start };
}

/** Whether the command builds the app or does without a build, so that the `build` script has nothing to add. */
export function seesSources(whole: Command): boolean {
  const { builds, start } = splitBuild(whole);
  return (
    builds.length > 0 || [whole, start].some(({ command }) => needsNoBuild.test(command) || buildStep.test(command))
  );
}
