// What a tree's manifests and TypeScript configs make of an import that is not relative.
import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import { z } from 'zod';
import { groupBy } from '../base/collections.js';
import { isManifest } from './manifest.js';
import { type Tree, textIn } from './tree.js';

/** The keys of a package.json that say where an import leads. */
export const mappingKeys = ['imports', 'exports', 'main', 'module'] as const;

type Json = Readonly<Record<string, unknown>>;

const jsonObject = z.record(z.string(), z.unknown()).catch({});
const isTypeScriptConfig = (path: string): boolean => /(^|\/)[jt]sconfig[^/]*\.json$/.test(path);

export class PathMappings {
  readonly #parsed = new Map<string, Json>();
  readonly #configsByFolder: ReadonlyMap<string, readonly string[]>;
  readonly #manifestsByName: ReadonlyMap<unknown, readonly string[]>;
  readonly #dependencies: ReadonlySet<string>;

  constructor(private readonly tree: Tree) {
    const manifests = [...tree.files].filter(isManifest);
    this.#configsByFolder = groupBy([...tree.files].filter(isTypeScriptConfig).sort(), posix.dirname);
    this.#manifestsByName = groupBy(manifests, (path) => this.#read(path).name);
    const lists = manifests.flatMap((path) => [this.#read(path).dependencies, this.#read(path).devDependencies]);
    this.#dependencies = new Set(lists.flatMap((list) => Object.keys(jsonObject.parse(list))));
  }

  isInstalled(specifier: string): boolean {
    const name = packageNameOf(specifier);
    return this.#dependencies.has(name) && !this.#manifestsByName.has(name);
  }

  /** `paths` may still lack an extension. `configs` are the files that gave them. */
  targetsOf(from: string, specifier: string): { paths: string[]; configs: string[] } {
    const configs = this.#typeScriptConfigsOf(from);
    const scope = foldersOf(from)
      .map((folder) => posix.join(folder, 'package.json'))
      .find((path) => this.tree.files.has(path));
    const manifests = scope && specifier.startsWith('#') ? [scope] : [];
    const imported = manifests.flatMap((path) => matchesIn(this.#read(path).imports, specifier));
    const isLocal = (target: string): boolean => target.startsWith('.');
    const paths = [
      ...this.#byTypeScript(configs, specifier),
      ...imported.filter(isLocal).map((target) => posix.join(posix.dirname(scope ?? ''), target)),
    ];
    for (const request of [specifier, ...imported.filter((target) => !isLocal(target))]) {
      const name = packageNameOf(request);
      for (const manifest of this.#manifestsByName.get(name) ?? []) {
        manifests.push(manifest);
        paths.push(...this.#inPackage(manifest, `.${request.slice(name.length)}`));
      }
    }
    return { paths, configs: [...configs, ...manifests] };
  }

  /** What an import of a folder loads, if the folder has a manifest. */
  mainsOf(folder: string): string[] {
    const { main, module } = this.#read(posix.join(folder, 'package.json'));
    return stringsIn([main, module]).flatMap((target) => withSource(folder, target));
  }

  #inPackage(manifest: string, subpath: string): string[] {
    const { exports } = this.#read(manifest);
    const hasSubpaths = Object.keys(jsonObject.parse(exports)).some((key) => key.startsWith('.'));
    const targets = exports ? matchesIn(hasSubpaths ? exports : { '.': exports }, subpath) : [subpath];
    return targets.flatMap((target) => withSource(posix.dirname(manifest), target));
  }

  #byTypeScript(configs: readonly string[], specifier: string): string[] {
    const options = configs.map((path) => ({ folder: posix.dirname(path), ...this.#compilerOptions(path) }));
    const bases = options.flatMap(({ folder, baseUrl }) => stringsIn(baseUrl).map((url) => posix.join(folder, url)));
    const mapped = options.flatMap(({ folder, paths }) =>
      matchesIn(paths, specifier).flatMap((target) => [...bases, folder].map((base) => posix.join(base, target))),
    );
    return [...mapped, ...bases.map((base) => posix.join(base, specifier))];
  }

  #compilerOptions(path: string): { baseUrl: unknown; paths: unknown } {
    const { baseUrl, paths } = jsonObject.parse(this.#read(path).compilerOptions);
    return { baseUrl, paths };
  }

  /** Those in the folders above a file, nearest first, and those that they extend or refer to. */
  #typeScriptConfigsOf(file: string): string[] {
    const configs = new Set(foldersOf(file).flatMap((folder) => this.#configsByFolder.get(folder) ?? []));
    for (const config of configs) {
      const { extends: extended, references } = this.#read(config);
      for (const name of stringsIn([extended, references])) {
        const [manifest] = this.#manifestsByName.get(packageNameOf(name)) ?? [];
        const path = posix.join(
          posix.dirname(manifest ?? config),
          name.slice(manifest ? packageNameOf(name).length : 0),
        );
        for (const one of [path, `${path}.json`, `${path}/tsconfig.json`])
          if (this.tree.files.has(one)) configs.add(one);
      }
    }
    return [...configs];
  }

  #read(path: string): Json {
    if (!this.tree.files.has(path)) return {};
    const json = this.#parsed.get(path) ?? jsonObject.parse(parse(textIn(this.tree, path)));
    this.#parsed.set(path, json);
    return json;
  }
}

/** The folders that hold a path, nearest first. The last is `.`. */
export function foldersOf(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' || folder === path ? ['.'] : [folder, ...foldersOf(folder)];
}

/** The targets of every key that matches. `imports`, `exports` and `paths` all let one `*` stand for any text. */
function matchesIn(mapping: unknown, request: string): string[] {
  return Object.entries(mapping ?? {}).flatMap(([key, targets]) => {
    const [start = '', end] = key.split('*');
    if (end === undefined) return key === request ? stringsIn(targets) : [];
    if (!request.startsWith(start) || !request.endsWith(end)) return [];
    const starred = request.slice(start.length, request.length - end.length);
    return stringsIn(targets).map((target) => target.replaceAll('*', () => starred));
  });
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** A manifest often names a build, which git does not hold, so the file that it is built from counts too. */
function withSource(folder: string, target: string): string[] {
  return [target, target.replace(/^(\.\/)?(dist|build|out|lib)\//, 'src/')].map((path) => posix.join(folder, path));
}

function packageNameOf(specifier: string): string {
  return specifier.match(/^(?:@[^/]+\/)?[^/]*/)?.[0] ?? specifier;
}
