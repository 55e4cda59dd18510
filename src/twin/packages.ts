// Gives a copy its `node_modules`, so that every package resolves inside the copy, as it does in the project.
import {
  constants,
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { isWithin } from '../project/paths.js';
import { linkInCopy, type SourceTree } from './source-tree.js';

/** Caches of tools, which could hold the app's code as it was before instrumenting. */
const packageCaches = ['.cache', '.vite', '.vite-temp', '.vitest', '.tmp'];

export function clearCaches(packages: string): void {
  const kept = holdsOnlyPackages(join(packages, '.vite/deps')) ? '.vite' : undefined;
  for (const cache of packageCaches)
    if (cache !== kept) rmSync(join(packages, cache), { recursive: true, force: true });
}

/** Vite takes long to bundle the app's packages, and a first journey can run out of time waiting for that. */
function holdsOnlyPackages(deps: string): boolean {
  try {
    const { optimized } = JSON.parse(readFileSync(join(deps, '_metadata.json'), 'utf8'));
    return Object.values<{ src: string }>(optimized).every(({ src }) =>
      realpathSync(resolve(deps, src)).includes('/node_modules/'),
    );
  } catch {
    return false;
  }
}

export function linkPackages(tree: SourceTree, copy: string): void {
  for (const folder of tree.packageFolders) {
    const from = join(tree.repository, folder);
    const real = realpathSync(from);
    if (real === from) mirror(tree.repository, from, join(copy, folder));
    else if (isWithin(tree.repository, real)) symlinkSync(linkInCopy(tree.repository, from), join(copy, folder));
    else linkSingly(tree.repository, real, join(copy, folder), copy);
  }
  const above = packagesAbove(dirname(tree.repository));
  if (above) linkSingly(tree.repository, above, join(dirname(copy), 'node_modules'), copy);
}

/** Hard links make real paths lie in the copy, which bundlers insist on, at a small part of the cost of copying. */
function mirror(repository: string, from: string, to: string, generated = false): void {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [`${from}/${entry.name}`, `${to}/${entry.name}`];
    if (from.endsWith('/node_modules') && packageCaches.includes(entry.name)) continue;
    if (entry.isDirectory()) mirror(repository, source, target, generated || entry.name === '.prisma');
    else if (entry.isSymbolicLink()) symlinkSync(linkInCopy(repository, source), target);
    else if (entry.isFile() && (generated || !hardLink(source, target))) {
      copyFileSync(source, target, constants.COPYFILE_FICLONE);
    }
  }
}

function hardLink(source: string, target: string): boolean {
  try {
    linkSync(source, target);
    return true;
  } catch {
    return false; // Another file system, or another owner.
  }
}

/** For packages that lie outside the repository. Their real paths stay outside, as they are for the project. */
function linkSingly(repository: string, from: string, to: string, copy: string): void {
  mkdirSync(to, { recursive: true });
  for (const name of readdirSync(from)) {
    const [source, target] = [join(from, name), join(to, name)];
    if (packageCaches.includes(name) || !existsSync(source)) continue;
    const real = realpathSync(source);
    if (name.startsWith('@')) linkSingly(repository, real, target, copy);
    else symlinkSync(isWithin(repository, real) ? join(copy, relative(repository, real)) : real, target);
  }
}

function packagesAbove(folder: string): string | undefined {
  const candidate = join(folder, 'node_modules');
  if (existsSync(candidate)) return candidate;
  return folder === dirname(folder) ? undefined : packagesAbove(dirname(folder));
}
