// Where an import may lead in a tree. Runners differ on which extension, condition or config wins, so this gives every
// file that any of them could choose, in order.
import { lstatSync, readlinkSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, posix } from 'node:path';
import { groupBy } from '../base/collections.js';
import { foldersOf, PathMappings } from './path-mappings.js';
import type { Tree } from './tree.js';

/** Paths are relative to the repository. */
export interface Resolution {
  readonly files: string[];
  /** The symbolic links that were followed. */
  readonly links: string[];
  /** The manifests and TypeScript configs that had a say. */
  readonly configs: string[];
}

const extensions = ['js', 'mjs', 'cjs', 'jsx', 'ts', 'mts', 'cts', 'tsx', 'json', 'node'].map((name) => `.${name}`);
const maxLinks = 20;

export class Resolver {
  readonly #mappings: PathMappings;
  readonly #links: ReadonlySet<string>;
  readonly #byName: ReadonlyMap<string, readonly string[]>;

  constructor(private readonly tree: Tree) {
    this.#mappings = new PathMappings(tree);
    this.#links = new Set([...tree.files].filter((path) => lstatSync(join(tree.root, path)).isSymbolicLink()));
    this.#byName = groupBy(tree.files, (path) => posix.basename(moduleNameOf(path)));
  }

  /** Whether it names one of Node's modules, or a package that is installed from outside the repository. */
  isExternal(specifier: string): boolean {
    return isBuiltin(specifier) || this.#mappings.isInstalled(specifier);
  }

  resolve(from: string, specifier: string): Resolution {
    const found: Resolution = { files: [], links: [], configs: [] };
    if (specifier.startsWith('node:')) return found;
    if (/^\.\.?(\/|$)/.test(specifier)) this.#addModule(posix.join(posix.dirname(from), specifier), found);
    else this.#addMapped(from, specifier, found);
    return { files: [...new Set(found.files)], links: [...new Set(found.links)], configs: [...new Set(found.configs)] };
  }

  #addMapped(from: string, specifier: string, found: Resolution): void {
    const { paths, configs } = this.#mappings.targetsOf(from, specifier);
    found.configs.push(...configs);
    for (const path of paths) this.#addModule(path, found);
    if (found.files.length > 0 || this.isExternal(specifier)) return;
    // An alias in a runner's config is code, and is not run here. Nearly all keep the end of the path.
    const name = moduleNameOf(specifier.replace(/^[@~#$]*\/?/, ''));
    const namesakes = this.#byName.get(posix.basename(name)) ?? [];
    const endingIn = (end: string) => namesakes.filter((path) => `/${moduleNameOf(path)}`.endsWith(`/${end}`));
    const whole = endingIn(name);
    for (const path of whole.length > 0 ? whole : endingIn(name.replace(/^[^/]+\//, ''))) this.#addFile(path, found);
  }

  #addModule(given: string, found: Resolution): void {
    const path = given.replace(/\/$/, '');
    const manifest = posix.join(path, 'package.json');
    if (this.tree.files.has(manifest)) found.configs.push(manifest);
    for (const stem of [path, ...this.#mappings.mainsOf(path)]) {
      const asTypeScript = ['$1ts', '$1tsx'].map((ending) => stem.replace(/(?<=\.)([cm]?)jsx?$/, ending));
      const completed = [stem, posix.join(stem, 'index')].flatMap((one) => extensions.map((ending) => one + ending));
      for (const candidate of [stem, ...asTypeScript, ...completed]) this.#addFile(candidate, found);
    }
  }

  #addFile(path: string, found: Resolution, links: readonly string[] = []): void {
    const link = this.#links.size > 0 ? [path, ...foldersOf(path)].findLast((one) => this.#links.has(one)) : undefined;
    if (link && links.length < maxLinks) {
      const target = posix.join(posix.dirname(link), readlinkSync(join(this.tree.root, link)), path.slice(link.length));
      this.#addFile(target, found, [...links, link]);
    } else if (this.tree.files.has(path)) {
      found.files.push(path);
      found.links.push(...links);
    }
  }
}

/** The path as an import may spell it, with neither its extension nor `/index`. */
export function moduleNameOf(path: string): string {
  return path.replace(/\.([cm]?[jt]sx?|json|node)$/, '').replace(/\/index$/, '');
}
