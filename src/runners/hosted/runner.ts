// Makes a runner out of a description of how to start its host.
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { WaylayError } from '../../base/errors.js';
import { readManifest } from '../../project/package-json.js';
import { findInstalled, type Installed } from '../installed.js';
import type { Runner, RunnerContext } from '../runner.js';
import type { ScriptedRunner } from '../script/runner-call.cjs';
import { quote } from '../shell.js';
import type { HostRecipe } from './host.js';
import { HostedSession } from './session.js';

export interface PackagedRunner extends Pick<Runner, 'forJourneys' | 'reloadsModules'> {
  readonly name: ScriptedRunner;
  /** Default: the runner's name. */
  readonly packageName?: string;
  readonly title: string;
  /** The major versions that are tested. */
  readonly majors: readonly [oldest: number, newest: number];
  readonly configFile: RegExp;
  /** `words` follow `node` and the script's own Node flags. */
  launch(
    args: readonly string[],
    installed: Installed,
    context: RunnerContext,
  ): Pick<HostRecipe, 'realm' | 'cacheDir'> & { readonly words: readonly string[] };
}

/** A file beside the module at `url`, as one word of a command. */
export function fileBeside(url: string, name: string): string {
  return quote(fileURLToPath(new URL(name, url)));
}

/** The runner's arguments, each as one word of a command. */
export function argsOf({ call, suite }: RunnerContext): string[] {
  return [...call.args, ...suite.args].map(quote);
}

export function commandOf({ call }: RunnerContext, words: readonly string[]): Pick<HostRecipe, 'command' | 'preloads'> {
  const flags = [...call.nodeFlags, call.env.NODE_OPTIONS ?? process.env.NODE_OPTIONS].join(' ');
  return {
    command: ['exec', quote(process.execPath), ...call.nodeFlags.map(quote), ...words].join(' '),
    preloads: /(?:^|\s)(?:-r|--require|--import)\b/.test(flags),
  };
}

export function packagedRunner({
  name,
  packageName = name,
  title,
  majors: [oldest, newest],
  configFile,
  launch,
  ...abilities
}: PackagedRunner): Runner {
  function installedIn(dir: string): Installed {
    const installed = findInstalled(dir, packageName);
    if (!installed) {
      throw new WaylayError(`${title} is not installed in this project.`, "Install the project's packages first.");
    }
    if (installed.major >= oldest && installed.major <= newest) return installed;
    throw new WaylayError(
      `${title} ${installed.version} is not supported: waylay works with versions ${oldest} to ${newest}.`,
      `Install one of those, or use --command "npm test".`,
    );
  }

  return {
    ...abilities,
    name,

    detect(dir) {
      const { dependencies, devDependencies } = readManifest(dir);
      return (
        readdirSync(dir).some((file) => configFile.test(file)) || packageName in { ...dependencies, ...devDependencies }
      );
    },

    check: (dir) => `${title} ${installedIn(dir).version}`,

    async open(context) {
      const installed = installedIn(context.call.cwd);
      const { words, ...rest } = launch(argsOf(context), installed, context);
      return new HostedSession(context, { title, packageDir: installed.dir, ...rest, ...commandOf(context, words) });
    },
  };
}
