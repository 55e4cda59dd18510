// Gives a copy its `node_modules`, so that every package resolves inside the copy, as it does in the project.
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { foldersAbove, isWithin } from '../project/paths.js';
import { linkEnd, linkInCopy, placeOf } from './links.js';
import { type FileVersion, PackageStore, versionOf } from './package-store.js';

/** `path` starts at the `node_modules`, which is itself the first entry. */
export type PackageEntry = { readonly path: string } & (
  | { readonly kind: 'folder' }
  | { readonly kind: 'link'; readonly end: string }
  | { readonly kind: 'file'; readonly version: FileVersion }
);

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

export async function listPackages(
  root: string,
  leaveOut: (link: string) => boolean,
  signal?: AbortSignal,
): Promise<PackageEntry[]> {
  const entries: PackageEntry[] = [];
  async function list(path: string): Promise<void> {
    signal?.throwIfAborted();
    entries.push({ kind: 'folder', path });
    const holdsCaches = path === '' || path.endsWith('/node_modules');
    for (const name of await readdir(root + path).catch(() => [])) {
      const below = `${path}/${name}`;
      const stats =
        holdsCaches && packageCaches.includes(name) ? undefined : lstatSync(root + below, { throwIfNoEntry: false });
      if (stats?.isFile()) entries.push({ kind: 'file', path: below, version: versionOf(stats) });
      else if (stats?.isDirectory()) await list(below);
      else if (stats?.isSymbolicLink() && !leaveOut(root + below))
        entries.push({ kind: 'link', path: below, end: linkEnd(root + below) });
    }
  }
  if (lstatSync(root).isSymbolicLink()) entries.push({ kind: 'link', path: '', end: linkEnd(root) });
  else await list('');
  return entries;
}

interface Packages {
  readonly dir: string;
  readonly repository: string;
  readonly packageFolders: readonly string[];
  readonly packages: ReadonlyMap<string, readonly PackageEntry[]>;
}

/** Hard links make real paths lie in the copy, which bundlers insist on, at a small part of the cost of copying. */
export function linkPackages({ dir, repository, packageFolders, packages }: Packages, copy: string): void {
  const store = PackageStore.open(`${dir}-packages`);
  for (const [folder, entries] of packages) {
    const to = placeOf(repository, copy, folder);
    if (existsSync(to) || (isWithin(repository, folder) && !packageFolders.includes(relative(repository, folder))))
      continue;
    mkdirSync(dirname(to), { recursive: true });
    for (const entry of entries) {
      const target = to + entry.path;
      if (entry.kind === 'folder') mkdirSync(target);
      else if (entry.kind === 'link') symlinkSync(linkInCopy(repository, copy, target, entry.end), target);
      else store.place(folder + entry.path, entry.version, target);
    }
  }
  const above = foldersAbove(repository, '/').find((folder) => packages.has(join(folder, 'node_modules')));
  const link = join(dirname(copy), 'node_modules');
  if (above && !existsSync(link)) symlinkSync(placeOf(repository, copy, join(above, 'node_modules')), link);
}
