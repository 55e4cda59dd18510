// The project's Playwright: its program, its version and its config.
import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import glob from 'fast-glob';
import { WaylayError } from '../../base/errors.js';
import { readManifest } from '../../project/package-json.js';
import { findInstalled } from '../installed.js';

export interface Installation {
  readonly cli: string;
  readonly version: string;
  readonly config: string | undefined;
  readonly configDir: string;
  /** The suite's arguments, less the one that names the config. */
  readonly args: readonly string[];
  /** Those with which the test script starts Playwright. */
  readonly nodeFlags?: readonly string[];
}

export const oldestMinor = 45;
export const newestTestedMinor = 66;

const configNames = ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs'].map((extension) => `playwright.config.${extension}`);

function configIn(dir: string): string | undefined {
  return configNames.map((name) => join(dir, name)).find((path) => existsSync(path));
}

/** The one in the folder, else the one that a script names, else the only one a little further down. */
export function findConfig(dir: string): string | undefined {
  const scripts = Object.values(readManifest(dir).scripts ?? {}).join('\n');
  const named = scripts.match(/playwright test\b.*?(?:-c|--config)[ =]["']?([^\s"']+)/)?.[1];
  const own = configIn(dir) ?? (named && existsSync(resolve(dir, named)) ? atPath(resolve(dir, named)) : undefined);
  if (own) return own;
  const below = glob.sync(`*/{,*/}{${configNames}}`, {
    cwd: dir,
    absolute: true,
    ignore: ['**/node_modules', '{fixtures,examples}'],
  });
  return below.length === 1 ? below[0] : undefined;
}

function atPath(path: string): string | undefined {
  if (!existsSync(path))
    throw new WaylayError(`The Playwright config ${path} does not exist.`, 'Correct the path in "args".');
  return statSync(path).isDirectory() ? configIn(path) : path;
}

export function findInstallation(dir: string, given: readonly string[]): Installation {
  const args = given.flatMap((arg) => (/^(-c|--config)=/.test(arg) ? arg.split(/=(.*)/, 2) : arg));
  const flag = args.findIndex((arg) => arg === '-c' || arg === '--config');
  const config = flag < 0 ? findConfig(dir) : atPath(resolve(dir, args.splice(flag, 2)[1] ?? ''));
  const configDir = config ? dirname(config) : dir;
  const installed = findInstalled(configDir, '@playwright/test') ?? findInstalled(configDir, 'playwright');
  if (!installed)
    throw new WaylayError('Playwright is not installed in this project.', "Install the project's packages first.");
  const { version, major, minor } = installed;
  if (major !== 1 || minor < oldestMinor) {
    throw new WaylayError(
      `Playwright ${version} is not supported: waylay works with 1.${oldestMinor} and later 1.x versions.`,
      'Upgrade with `npm install -D @playwright/test@1`, or use --command "npx playwright test".',
    );
  }
  return { cli: join(installed.dir, 'cli.js'), version, config, configDir, args };
}
