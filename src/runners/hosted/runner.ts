// Makes a runner out of a description of how to start its host.
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { WaylayError } from '../../errors.js';
import type { SuiteConfig } from '../../project/config-schema.js';
import { readManifest } from '../../twin/scripts.js';
import { findInstalled, type Installed } from '../installed.js';
import type { Runner, RunnerContext } from '../runner.js';
import { quote } from '../shell.js';
import { callsBeside, type Invocation, invocationsIn, type ScriptedRunner } from '../test-script.js';
import type { HostRecipe } from './host.js';
import { HostedSession } from './session.js';

export interface PackagedRunner {
  readonly name: ScriptedRunner;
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

/** The suite's own `args` take the place of the script's. */
export function invocationOf(runner: ScriptedRunner, dir: string, { args, nth = 0 }: SuiteConfig): Invocation {
  const calls = callsBeside(dir, runner).filter((call) => call.runner === runner);
  const invocation = calls[nth] ?? calls[0] ?? { runner, prefix: [], nodeFlags: [], args: [] };
  return args.length > 0 ? { ...invocation, script: undefined, args: args.map(quote) } : invocation;
}

export function describeUse(title: string, { script }: Invocation): string {
  return script ? `${title}, as the "${script}" script runs it` : title;
}

export function commandOf(
  { prefix, nodeFlags }: Invocation,
  words: readonly string[],
): Pick<HostRecipe, 'command' | 'preloads'> {
  // The probe comes in through NODE_OPTIONS, so a script may only add to it.
  const keepingProbe = prefix.map((word) => word.replace(/^NODE_OPTIONS=/, () => 'NODE_OPTIONS="$NODE_OPTIONS "'));
  return {
    command: ['exec env', ...keepingProbe, quote(process.execPath), ...nodeFlags, ...words].join(' '),
    preloads: /(?:^|[\s"'=])(?:-r|--require|--import)\b/.test(
      [...prefix, ...nodeFlags, process.env.NODE_OPTIONS].join(' '),
    ),
  };
}

export function packagedRunner({ name, title, majors: [oldest, newest], configFile, launch }: PackagedRunner): Runner {
  function installedIn(dir: string): Installed {
    const installed = findInstalled(dir, name);
    if (!installed) {
      throw new WaylayError(`${title} is not installed in this project.`, "Install the project's packages first.");
    }
    if (installed.major >= oldest && installed.major <= newest) return installed;
    throw new WaylayError(
      `${title} ${installed.version} is not supported: waylay works with versions ${oldest} to ${newest}.`,
      `Install one of those, or use --command "npx ${name}".`,
    );
  }

  return {
    name,

    detect(dir) {
      const { dependencies, devDependencies } = readManifest(dir);
      return (
        invocationsIn(dir).some(({ runner }) => runner === name) ||
        readdirSync(dir).some((file) => configFile.test(file)) ||
        name in { ...dependencies, ...devDependencies }
      );
    },

    check: (dir, suite) => describeUse(`${title} ${installedIn(dir).version}`, invocationOf(name, dir, suite)),

    async open(context) {
      const installed = installedIn(context.dir);
      const invocation = invocationOf(name, context.dir, context.suite);
      const { words, ...rest } = launch(invocation.args, installed, context);
      return new HostedSession(context, { title, packageDir: installed.dir, ...rest, ...commandOf(invocation, words) });
    },
  };
}
