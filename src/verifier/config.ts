// Loads the config that a tree holds.
import { existsSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { configNames, loadConfig } from '../project/config.js';
import type { Config } from '../project/config-schema.js';
import { foldersAbove, repositoryPath } from '../project/paths.js';
import type { Project } from '../project/project.js';
import type { Tree } from './tree.js';

/** A config may import packages, so the tree gets a link to the user's. */
export async function configIn(place: Pick<Project, 'dir' | 'repository'>, tree: Tree): Promise<Config> {
  const isProgram = configNames.some((name) => !name.endsWith('.json') && tree.files.has(repositoryPath(place, name)));
  for (const folder of isProgram ? foldersAbove(join(place.dir, 'package.json'), place.repository) : []) {
    const link = join(tree.root, relative(place.repository, folder), 'node_modules');
    const packages = join(folder, 'node_modules');
    if (existsSync(packages) && existsSync(dirname(link)) && !existsSync(link)) symlinkSync(packages, link);
  }
  return loadConfig(join(tree.root, repositoryPath(place, '.')));
}
