// Finds the flows that `maestro test FOLDER` would run, in its order.
import { existsSync, readFileSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { parse } from 'yaml';
import { messageOf, WaylayError } from '../../errors.js';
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

function configOf(dir: string, folder: string): WorkspaceConfig {
  const file = ['config.yaml', 'config.yml']
    .map((name) => join(folder, name))
    .find((one) => existsSync(join(dir, one)));
  try {
    return (file && parse(readFileSync(join(dir, file), 'utf8'))) || {};
  } catch (error) {
    throw new WaylayError(`${file} is not valid YAML: ${messageOf(error).split('\n')[0]}`, 'Correct the file.');
  }
}

function tagsAfter(flag: string, args: readonly string[]): string[] {
  const words = args.flatMap((word) => word.split(/=(.*)/s, 2));
  return words.filter((_, index) => words[index - 1] === flag).flatMap((list) => list.split(','));
}

export function findFlows(dir: string, { journeys, args }: SuiteConfig): Flow[] {
  const folder = findWorkspace(dir);
  const config = folder && !journeys ? configOf(dir, folder) : {};
  const inFolder = [config.flows ?? '*'].flat().map((pattern) => pattern.replace(/^!?/, (not) => `${not}${folder}/`));
  const flows = matchJourneys(dir, journeys ?? (folder ? inFolder : []))
    .filter((file) => /\.ya?ml$/i.test(file))
    .flatMap((file) => readFlow(dir, file) ?? []);

  // Maestro would run whatever its workspace takes in. A glob of waylay's own may take in sub-flows by the way.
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
