// Yarn Plug'n'Play has no `node_modules`. A generated file says where each package lies, mostly in a zip of Yarn's cache.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { foldersAbove, isWithin } from '../project/paths.js';

/** The table of packages is in the first, unless Yarn is told to keep it in the second. */
export const packageTable = /(?:^|\/)\.pnp\.(?:cjs|data\.json)$/;

interface Entry {
  readonly packageLocation: string;
  readonly packageDependencies: readonly (readonly [name: string, reference: unknown])[];
}

type Registry = readonly (readonly [name: string | null, versions: readonly (readonly [string | null, Entry])[]])[];

function rootAbove(dir: string): string | undefined {
  return foldersAbove(join(dir, '_'), '/').find((folder) => existsSync(join(folder, '.pnp.cjs')));
}

/** NODE_OPTIONS with which a process in `dir` finds its packages. They come first, since waylay may lie in a zip too. */
export function withPlugAndPlay(options: string, dir: string): string {
  const root = rootAbove(dir);
  if (!root) return options;
  const [runtime, loader] = [join(root, '.pnp.cjs'), join(root, '.pnp.loader.mjs')];
  return [
    // Yarn takes this out again with a pattern that expects quotes only where Yarn itself would put them.
    `--require ${/\s/.test(runtime) ? JSON.stringify(runtime) : runtime}`,
    ...(existsSync(loader) ? [`--experimental-loader ${pathToFileURL(loader)}`] : []),
    // Under `yarn waylay`, these name the user's own tree.
    options.replace(/--(?:require|experimental-loader) (?:"[^"]*|\S*)\.pnp\.(?:cjs|loader\.mjs)"?/g, '').trim(),
  ].join(' ');
}

/** The table's paths are relative. Those that lead out of the repository must lead to the same place from the copy. */
export function relocatedTable(text: string, repository: string, from: string, to: string): string {
  return text.replace(/(?<="packageLocation": ")[^"]+/g, (location) => {
    // A virtual path is `FOLDER/__virtual__/NAME/N/REST`, which stands for REST, N folders above FOLDER.
    const [, folder = '', name, up = '0', rest = location] =
      location.match(/^(.*\/)(__virtual__\/[^/]+)\/(\d+)\/(.*)$/) ?? [];
    const real = resolve(from, folder, '../'.repeat(Number(up)), rest);
    if (isWithin(repository, real)) return location;
    const moved = `${relative(join(to, folder), real)}/`;
    const ups = moved.match(/^(?:\.\.\/)*/)?.[0] ?? '';
    return name ? `${folder}${name}/${ups.length / '../'.length}/${moved.slice(ups.length)}` : moved;
  });
}

/** Where a dependency of the package in `dir`, or of one above it, lies. The table is read, and not run. */
export function findInTable(dir: string, name: string): { dir: string; version: string } | undefined {
  const root = rootAbove(dir);
  if (!root) return undefined;
  const inline = readFileSync(join(root, '.pnp.cjs'), 'utf8').match(/RAW_RUNTIME_STATE =\s*'((?:[^'\\]+|\\.)*)'/s)?.[1];
  const data = join(root, '.pnp.data.json');
  const json = inline?.replace(/\\(.)/gs, '$1') ?? (existsSync(data) ? readFileSync(data, 'utf8') : '{}');
  const registry: Registry = JSON.parse(json).packageRegistryData ?? [];
  const entries = registry.flatMap(([, versions]) => versions.map(([, entry]) => entry));
  for (const folder of foldersAbove(join(dir, '_'), dirname(root))) {
    const owner = entries.find(({ packageLocation }) => resolve(root, packageLocation) === folder);
    const reference = owner?.packageDependencies.find(([one]) => one === name)?.[1];
    const [, entry] = registry.find(([one]) => one === name)?.[1].find(([one]) => one === reference) ?? [];
    const version = String(reference).match(/npm(?::|%3A)(\d+\.\d+\.\d+[\w.-]*)/)?.[1];
    if (entry && version) return { dir: resolve(root, entry.packageLocation), version };
  }
  return undefined;
}
