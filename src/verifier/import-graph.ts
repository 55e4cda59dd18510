// Which files of a tree load which others.
import { posix } from 'node:path';
import { isSourceName } from '../project/source-kinds.js';
import { foldersOf } from './path-mappings.js';
import { Resolver } from './resolver.js';
import { type Tree, textIn } from './tree.js';

const importPattern = /\b(?:from|import|require(?:\.resolve)?)\s*\(?\s*(?:\/\*.*?\*\/\s*)?(['"`])([^'"`\s]+)\1/g;
/** Of the files that code only names, as when it reads or starts one, these alone are taken to serve the tests. */
const testMaterial = /(^|[/._-])(expected|golden|baselines?|fixtures?|checks?|verify|setup|hooks|reporter)[/._-]/i;

export class ImportGraph {
  readonly resolver: Resolver;
  readonly #loaded = new Map<string, readonly string[]>();

  constructor(readonly tree: Tree) {
    this.resolver = new Resolver(tree);
  }

  specifiersIn(path: string): string[] {
    if (!isSourceName(path)) return [];
    return [...new Set([...textIn(this.tree, path).matchAll(importPattern)].map(([, , specifier = '']) => specifier))];
  }

  /** The files that it loads itself, and the links on the way to them. */
  loadedBy(path: string): readonly string[] {
    const loaded = this.#loaded.get(path) ?? [
      ...this.specifiersIn(path).flatMap((specifier) => this.#imported(path, specifier)),
      ...this.#named(path),
    ];
    this.#loaded.set(path, loaded);
    return loaded;
  }

  /** Whether it imports a path that the tree lacks, such as a build, or the app where the tree holds only journeys. */
  importsMissingFile(path: string): boolean {
    const relative = this.specifiersIn(path).filter((specifier) => specifier.startsWith('.'));
    return relative.some((specifier) => this.#imported(path, specifier).length === 0);
  }

  /** These files and all that they load, however deep. It enters only the files that `enters` picks. */
  reachedFrom(paths: Iterable<string>, enters: (path: string) => boolean = () => true): Set<string> {
    const reached = new Set(paths);
    for (const path of reached) for (const next of this.loadedBy(path)) if (enters(next)) reached.add(next);
    return reached;
  }

  #imported(from: string, specifier: string): string[] {
    const [fixed = '', computed] = specifier.split('${');
    if (computed === undefined) {
      const { files, links } = this.resolver.resolve(from, specifier.replace(/\?.*/, ''));
      return [...files, ...links];
    }
    const start = posix.join(posix.dirname(from), fixed);
    return fixed.startsWith('.') ? [...this.tree.files].filter((path) => path.startsWith(start)) : [];
  }

  #named(from: string): string[] {
    if (!isSourceName(from) && !/\.(sh|bash|ya?ml)$|(^|\/)\.mocharc/.test(from)) return [];
    return textIn(this.tree, from)
      .split(/[^\w./-]+/)
      .filter((word) => testMaterial.test(word))
      .flatMap((name) => foldersOf(from).map((folder) => posix.join(folder, name)))
      .filter((path) => this.tree.files.has(path));
  }
}
