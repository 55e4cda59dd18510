// Converts between the spellings of a path: the user's, git's and the project's.
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { WaylayError } from '../base/errors.js';
import type { Project } from './project.js';

type Place = Pick<Project, 'dir' | 'repository'>;

export function slashed(path: string): string {
  return path.split(sep).join('/');
}

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** From an absolute path, or one relative to the repository. */
export function projectPath({ dir, repository }: Place, path: string): string {
  return slashed(relative(dir, resolve(repository, path)));
}

/** From an absolute path, or one relative to the project. */
export function repositoryPath({ dir, repository }: Place, path: string): string {
  return slashed(relative(repository, resolve(dir, path))) || '.';
}

/** The absolute path of a file or folder that the user named. */
export function resolveArgument({ dir, repository }: Place, argument: string): string {
  const found = [argument, argument.replaceAll('\\', '/')].map((path) => resolve(dir, path)).find(existsSync);
  if (!found)
    throw new WaylayError(`The path ${argument} does not exist.`, `Name a file or folder, relative to ${dir}.`);
  const spellings = [realpathSync(found), join(realpathSync(dirname(found)), basename(found))];
  const inside = spellings.find((path) => isWithin(repository, path));
  if (inside) return inside;
  throw new WaylayError(`The path ${argument} is outside the repository.`, `Name a file or folder in ${repository}.`);
}

/** The folders that hold `file`, nearest first, as far up as `top`. */
export function foldersAbove(file: string, top: string): string[] {
  const folder = dirname(file);
  return folder === file || !isWithin(top, folder) ? [] : [folder, ...foldersAbove(folder, top)];
}
