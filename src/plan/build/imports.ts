// Which of a tsconfig's files import which, found without parsing them.
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { API, ModuleResolver } from 'typescript/sync';
import { SPECIFIER } from '../../arid/specifiers.js';
import { groupBy } from '../../base/collections.js';
import { namesInText } from '../../base/text.js';
import type { Tsconfig } from './tsconfigs.js';

export class Imports {
  readonly #resolver: ModuleResolver;
  /** The names that `paths` gives to single files, by the file. */
  readonly #aliases: ReadonlyMap<string | undefined, string[]>;
  readonly #texts: ReadonlyMap<string, string>;
  readonly #resolved = new Map<string, string | undefined>();
  readonly #importers = new Map<string, string[]>();
  readonly #words = new Map<string, ReadonlySet<string>>();

  constructor(api: API, { path, options, files }: Tsconfig) {
    this.#resolver = api.createModuleResolver(options);
    const aliases = Object.keys(options.paths ?? {}).filter((alias) => !alias.includes('*'));
    this.#aliases = groupBy(aliases, (alias) => this.#resolve(alias, path));
    this.#texts = new Map([...files].map((file) => [file, readFileSync(file, 'utf8')]));
  }

  importersOf(file: string): readonly string[] {
    let found = this.#importers.get(file);
    if (!found) {
      const stem = basename(file).replace(/\.\w+$/, '');
      const aliases = this.#aliases.get(file) ?? [];
      const names = [stem, ...aliases, ...(stem === 'index' ? [basename(dirname(file)), '.'] : [])];
      // The `imports` of a package.json can give a file any name that starts with `#`.
      const ending = `(${names.map((name) => name.replace(/\W/g, '\\$&')).join('|')}|(?<=^|['"])#[\\w/.-]+)/?(\\.\\w+)?`;
      const mayName = new RegExp(`${ending}$`);
      found = this.#search(new RegExp(`${ending}['"]`)).filter((path) =>
        [...this.textOf(path).matchAll(SPECIFIER)].some(
          ([, specifier = '']) => mayName.test(specifier) && this.#resolve(specifier, path) === file,
        ),
      );
      this.#importers.set(file, found);
    }
    return found;
  }

  /** The importers of `file` that could use one of `names`, or pass it on. A default export can have any name there. */
  usersOf(file: string, names: readonly string[]): readonly string[] {
    return this.importersOf(file).filter((path) => {
      const words = this.#words.get(path) ?? new Set(namesInText(this.textOf(path)));
      this.#words.set(path, words);
      return names.some((name) => name === 'default' || words.has(name)) || this.textOf(path).includes('export *');
    });
  }

  /** `files`, and those of `among` that import one of them, directly or through each other. */
  withImporters(files: readonly string[], among: readonly string[]): Set<string> {
    const found = new Set(files);
    for (const file of found) for (const path of this.importersOf(file)) if (among.includes(path)) found.add(path);
    return found;
  }

  /** The text of the file at `path`, in which each import names the file that `to` gives for its own, if any. */
  redirected(path: string, text: string, to: (target: string) => string | undefined): string {
    return text.replace(SPECIFIER, (written, specifier: string) => {
      const other = to(this.#resolve(specifier, path) ?? '');
      return other ? written.slice(0, -specifier.length - 2) + JSON.stringify(other) : written;
    });
  }

  /** Of a file that `importersOf` gave. */
  textOf(importer: string): string {
    return this.#texts.get(importer) ?? '';
  }

  /** The files that declare types for everyone, without being imported. */
  ambient(): string[] {
    const declarations = [...this.#texts.keys()].filter((path) => /\.d\.[mc]?ts$/.test(path));
    const augmenting = this.#search(/^[ \t]*declare (global|module)/m).filter((path) => /\.[mc]?tsx?$/.test(path));
    return [...new Set([...declarations, ...augmenting])];
  }

  #resolve(specifier: string, from: string): string | undefined {
    const folder = dirname(from);
    const key = `${folder}\n${specifier}`;
    if (!this.#resolved.has(key))
      this.#resolved.set(key, this.#resolver.resolveModuleName(specifier, folder).resolvedModule?.resolvedFileName);
    return this.#resolved.get(key);
  }

  /** A search of plain text costs a hundredth of what parsing it would. */
  #search(pattern: RegExp): string[] {
    return [...this.#texts].flatMap(([path, text]) => (pattern.test(text) ? [path] : []));
  }
}
