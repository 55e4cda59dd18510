// Finds the flows that `maestro test FOLDER` would run, in its order.
import { existsSync, readFileSync } from 'node:fs';
import { basename, extname, join, resolve } from 'node:path';
import { parse } from 'yaml';
import { messageOf, WaylayError } from '../../base/errors.js';
import type { SuiteConfig } from '../../project/config-schema.js';
import { matchJourneys } from '../command/index.js';
import { type Flow, readFlow, withSubFlows } from './flow.js';

interface WorkspaceConfig {
  readonly flows?: string | readonly string[];
  readonly includeTags?: readonly string[];
  readonly excludeTags?: readonly string[];
  readonly executionOrder?: { readonly flowsOrder?: readonly string[] };
}

const folders = ['.maestro', 'maestro', 'e2e/maestro', 'e2e/.maestro'];

export function findWorkspace(dir: string): string | undefined {
  return folders.find((folder) => matchJourneys(dir, [`${folder}/**/*.{yaml,yml}`]).length > 0);
}

function valuesOf(flag: string, args: readonly string[]): string[] {
  const words = args.flatMap((word) => word.split(/=(.*)/s, 2));
  return words.filter((_, index) => words[index - 1] === flag);
}

function configFileOf(dir: string, args: readonly string[]): string | undefined {
  const folder = findWorkspace(dir);
  const usual = folder ? ['config.yaml', 'config.yml'].map((name) => join(folder, name)) : [];
  return valuesOf('--config', args)[0] ?? usual.find((file) => existsSync(join(dir, file)));
}

/** Maestro reads its workspace's config by itself only when it is given the folder. For one flow it must be told. */
export function argsWithConfig(dir: string, args: readonly string[]): readonly string[] {
  const file = configFileOf(dir, args);
  return file && valuesOf('--config', args).length === 0 ? ['--config', file, ...args] : args;
}

function configOf(dir: string, args: readonly string[]): WorkspaceConfig {
  const file = configFileOf(dir, args);
  try {
    return (file && parse(readFileSync(resolve(dir, file), 'utf8'))) || {};
  } catch (error) {
    throw new WaylayError(`${file} cannot be read as YAML: ${messageOf(error).split('\n')[0]}`, 'Correct the file.');
  }
}

function tagsAfter(flag: string, args: readonly string[]): string[] {
  return valuesOf(flag, args).flatMap((list) => list.split(','));
}

export function findFlows(dir: string, { journeys, args }: SuiteConfig): Flow[] {
  const folder = findWorkspace(dir);
  const config = folder && !journeys ? configOf(dir, args) : {};
  const inFolder = [config.flows ?? '*'].flat().map((pattern) => pattern.replace(/^!?/, (not) => `${not}${folder}/`));
  const flows = matchJourneys(dir, journeys ?? (folder ? inFolder : []))
    .filter((file) => /\.ya?ml$/i.test(file))
    .flatMap((file) => readFlow(dir, file) ?? []);

  // Maestro runs every flow that its own patterns match. A `journeys` glob may match sub-flows by accident.
  const subFlows = journeys ? flows.flatMap((flow) => withSubFlows(dir, flow).slice(1)).map(({ file }) => file) : [];
  const included = [...(config.includeTags ?? []), ...tagsAfter('--include-tags', args)];
  const excluded = [...(config.excludeTags ?? []), ...tagsAfter('--exclude-tags', args)];
  const order = config.executionOrder?.flowsOrder ?? [];
  const rankOf = ({ name, file }: Flow): number => {
    const index = order.findIndex((one) => one === name || one === basename(file, extname(file)));
    return index < 0 ? order.length : index;
  };
  return flows
    .filter(({ file, tags }) => !subFlows.includes(file) && !tags.some((tag) => excluded.includes(tag)))
    .filter(({ tags }) => included.length === 0 || tags.some((tag) => included.includes(tag)))
    .sort((a, b) => rankOf(a) - rankOf(b));
}
