// The text of every source file of the project and the imports among them, to search without parsing.
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import fastGlob from 'fast-glob';
import { groupBy } from '../base/collections.js';
import type { Project } from '../project/project.js';
import { type Resolver, SPECIFIER } from './specifiers.js';

export interface SourceText {
  readonly path: string;
  readonly source: string;
}

const NOT_THE_APP = ['**/{node_modules,dist,build,out,coverage}/**', '**/*.{test,spec,min,d}.*'];

interface Import {
  readonly file: SourceText;
  readonly folder: string;
  readonly specifier: string;
}

/** The files are read once, when the first question is asked. */
export class SourceTexts {
  readonly #dir: string;
  readonly #fileFor: Resolver;
  readonly #importers = new Map<string, readonly SourceText[]>();
  #files: SourceText[] | undefined;
  #importsByEnding: Map<string, Import[]> | undefined;

  constructor(project: Project, fileFor: Resolver) {
    this.#dir = project.dir;
    this.#fileFor = fileFor;
  }

  /** The files whose text holds `name`. */
  naming(name: string): SourceText[] {
    return this.#all().filter(({ source }) => source.includes(name));
  }

  importersOf(path: string): readonly SourceText[] {
    const found = this.#importers.get(path) ?? this.#findImporters(join(this.#dir, path));
    this.#importers.set(path, found);
    return found;
  }

  /** Only the imports that end in a file's name, or in that of its folder, are resolved to see if they lead to it. */
  #findImporters(target: string): SourceText[] {
    this.#importsByEnding ??= groupBy(
      this.#all().flatMap((file) => importsIn(file, this.#dir)),
      ({ folder, specifier }) => stemOf(join(folder, specifier)),
    );
    const endings = stemOf(target) === 'index' ? ['index', stemOf(dirname(target))] : [stemOf(target)];
    const named = endings.flatMap((ending) => this.#importsByEnding?.get(ending) ?? []);
    return named.filter(({ folder, specifier }) => this.#fileFor(folder, specifier) === target).map(({ file }) => file);
  }

  #all(): SourceText[] {
    this.#files ??= readSourceTexts(this.#dir);
    return this.#files;
  }
}

export function stemOf(path: string): string {
  return basename(path).replace(/^\$|\.[cm]?[jt]sx?$/g, '');
}

function importsIn(file: SourceText, dir: string): Import[] {
  const folder = join(dir, dirname(file.path));
  return [...file.source.matchAll(SPECIFIER)].map(([, specifier = '']) => ({ file, folder, specifier }));
}

function readSourceTexts(dir: string): SourceText[] {
  const options = { cwd: dir, ignore: NOT_THE_APP, followSymbolicLinks: false, suppressErrors: true };
  const paths = fastGlob.sync('**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,vue,svelte,astro}', options).sort();
  return paths.flatMap((path) => {
    try {
      return [{ path, source: readFileSync(join(dir, path), 'utf8') }];
    } catch {
      // The app cannot load a file that cannot be read, so nothing in it runs.
      return [];
    }
  });
}
