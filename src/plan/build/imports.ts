// Which of a tsconfig's files import which, found without parsing them all.
import { basename, dirname } from 'node:path';
import { namesInText } from '../../base/text.js';
import type { Tsconfig } from './tsconfigs.js';
import { readSource, ts } from './typescript.js';

/** Imports this many steps from a changed file are always read. Further ones are read until there are `MAX_FILES`. */
const SURE_STEPS = 3;
const MAX_FILES = 300;

export class Imports {
  readonly cache: ts.ModuleResolutionCache;
  readonly #imported = new Map<string, string[]>();
  readonly #importers = new Map<string, string[]>();
  readonly #words = new Map<string, ReadonlySet<string>>();
  #texts?: ReadonlyMap<string, string>;

  constructor(
    repository: string,
    private readonly config: Tsconfig,
  ) {
    this.cache = ts.createModuleResolutionCache(repository, (name) => name, config.options);
  }

  resolve(specifier: string, from: string, mode?: ts.ResolutionMode): ts.ResolvedModuleWithFailedLookupLocations {
    return ts.resolveModuleName(specifier, from, this.config.options, ts.sys, this.cache, undefined, mode);
  }

  /** The project's files that give `file` and its `importers` their types, nearest first. */
  near(file: string, importers: readonly string[]): Set<string> {
    const steps = new Map([[file, 0], ...importers.map((importer) => [importer, SURE_STEPS] as const)]);
    for (const [path, step] of steps) {
      for (const next of this.#importsOf(path)) {
        if (!steps.has(next) && (step < SURE_STEPS || steps.size < MAX_FILES)) steps.set(next, step + 1);
      }
    }
    return new Set(steps.keys());
  }

  importersOf(file: string): readonly string[] {
    let found = this.#importers.get(file);
    if (!found) {
      const stem = basename(file).replace(/\.\w+$/, '');
      const names = stem === 'index' ? [stem, basename(dirname(file)), '.'] : [stem];
      const endings = names.map((name) => name.replace(/\W/g, '\\$&')).join('|');
      const suspects = this.#search(new RegExp(`(${endings})/?(\\.\\w+)?['"]`));
      found = suspects.filter((path) => this.#importsOf(path).includes(file));
      this.#importers.set(file, found);
    }
    return found;
  }

  /** The importers of `file` that could use one of `names`, or pass it on. */
  usersOf(file: string, names: readonly string[]): readonly string[] {
    return this.importersOf(file).filter((path) => this.mayUse(path, names) || this.textOf(path).includes('export *'));
  }

  /** A default export can be imported under any name. */
  mayUse(importer: string, names: readonly string[]): boolean {
    const words = this.#words.get(importer) ?? new Set(namesInText(this.textOf(importer)));
    this.#words.set(importer, words);
    return names.some((name) => name === 'default' || words.has(name));
  }

  /** `files`, and those of `among` that import one of them, directly or through each other. */
  withImporters(files: readonly string[], among: readonly string[]): Set<string> {
    const found = new Set(files);
    for (const file of found) for (const path of among) if (this.#importsOf(path).includes(file)) found.add(path);
    return found;
  }

  /** Of a file that `importersOf` gave. */
  textOf(importer: string): string {
    return this.#texts?.get(importer) ?? '';
  }

  /** The files that declare types for everyone, without being imported. */
  ambient(): string[] {
    const declarations = [...this.config.files].filter((path) => /\.d\.[mc]?ts$/.test(path));
    const augmenting = this.#search(/^[ \t]*declare (global|module)/m).filter((path) => /\.[mc]?tsx?$/.test(path));
    return [...new Set([...declarations, ...augmenting])];
  }

  #importsOf(file: string): string[] {
    let found = this.#imported.get(file);
    if (!found) {
      const { importedFiles } = ts.preProcessFile(readSource(file) ?? '', true, true);
      const mode = ts.getImpliedNodeFormatForFile(
        file,
        this.cache.getPackageJsonInfoCache(),
        ts.sys,
        this.config.options,
      );
      found = importedFiles
        .flatMap(({ fileName }) => this.resolve(fileName, file, mode).resolvedModule?.resolvedFileName ?? [])
        .filter(isProjectSource);
      this.#imported.set(file, found);
    }
    return found;
  }

  /** A search of plain text costs a hundredth of what parsing it would. */
  #search(pattern: RegExp): string[] {
    this.#texts ??= new Map([...this.config.files].map((path) => [path, readSource(path) ?? '']));
    return [...this.#texts].flatMap(([path, text]) => (pattern.test(text) ? [path] : []));
  }
}

/** Declaration files are always read whole: packages need theirs, and they cost little to check against. */
export function isProjectSource(path: string): boolean {
  return !path.includes('/node_modules/') && !/\.d\.[mc]?ts$|\.json$/.test(path);
}
