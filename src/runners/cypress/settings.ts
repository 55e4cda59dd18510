// Which spec files Cypress would run, and where it expects the app. Cypress has no command that says so.
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import glob from 'fast-glob';
import { WaylayError } from '../../base/errors.js';
import { readJson } from '../../base/files.js';
import { lastLines } from '../../twin/server.js';
import type { RunnerContext } from '../runner.js';

export const configFile = /^cypress\.config\.[cm]?[jt]s$/;

type Patterns = string | readonly string[];

export interface ConfigValues {
  readonly baseUrl?: string;
  readonly specPattern?: Patterns;
  readonly excludeSpecPattern?: Patterns;
}

export interface Settings extends ConfigValues {
  readonly root: string;
  /** The value of `--spec`. */
  readonly spec?: string;
}

const options = {
  project: { type: 'string', short: 'P' },
  'config-file': { type: 'string', short: 'C' },
  config: { type: 'string', short: 'c' },
  spec: { type: 'string', short: 's' },
} as const;

/** A comma parts two values, unless it is within brackets. */
const listOf = (text: string): string[] => text.split(/,(?![^{[]*[}\]])/).map((part) => part.trim());

/** The config is the project's code, so a process of the twin loads it. */
export async function readSettings({ dir, call, suite, scratch, processes }: RunnerContext): Promise<Settings> {
  const { values } = parseArgs({ args: [...call.args, ...suite.args], options, strict: false });
  const flags = values as Partial<Record<keyof typeof options, string>>;
  const root = resolve(call.cwd, flags.project ?? '');
  const name = flags['config-file'] ?? readdirSync(root).find((file) => configFile.test(file)) ?? 'cypress.config.js';
  const [reader, answer] = [fileURLToPath(new URL('read-config.js', import.meta.url)), join(scratch, 'config.json')];
  const started = processes.start({ command: [process.execPath, reader, root, name, answer], cwd: dir });
  await started.exited;
  const config = readJson<ConfigValues>(answer);
  if (!config)
    throw new WaylayError(
      `${name} could not be loaded:\n${lastLines(started.tail())}`,
      'Make `cypress run` work first.',
    );
  return { ...config, ...overridesIn(flags.config ?? ''), root, spec: flags.spec };
}

/** `--config` takes JSON, or `name=value` with commas between. */
function overridesIn(text: string): ConfigValues {
  if (text.startsWith('{')) {
    const given = JSON.parse(text);
    return { ...given, ...given.e2e };
  }
  const pairs = listOf(text).map((pair) => pair.split(/=(.*)/s, 2));
  return Object.fromEntries(
    pairs.map(([name, value = '']) => [name, value.startsWith('[') ? listOf(value.replace(/^\[|\]$|"/g, '')) : value]),
  );
}

/** Absolute paths. `--spec`, which is relative to `cwd`, only narrows what the config takes. */
export function findSpecs(settings: Settings, cwd: string): string[] {
  const {
    root,
    spec,
    specPattern = 'cypress/e2e/**/*.cy.{js,jsx,ts,tsx}',
    excludeSpecPattern = '*.hot-update.js',
  } = settings;
  const excluded = [excludeSpecPattern].flat().map((pattern) => (pattern.includes('/') ? pattern : `**/${pattern}`));
  const common = { absolute: true, dot: true, ignore: ['**/node_modules/**', ...excluded] };
  const named =
    spec === undefined
      ? undefined
      : glob.sync(
          listOf(spec).flatMap((one) => [one, `${one}/**`]),
          { ...common, cwd, suppressErrors: true },
        );
  return glob
    .sync([specPattern].flat(), { ...common, cwd: root })
    .filter((path) => named?.includes(path) ?? true)
    .sort();
}
