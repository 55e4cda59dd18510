// Adds copies of files to a finished program. The compiler has no public way to do so, and a new program would have to
// work out every type of the libraries and packages again. All that this takes of its internals is in this file.
import { basename, dirname } from 'node:path';
import { scriptNameOf, scriptOf } from './components.js';
import { ts } from './typescript.js';

/** Texts by path. Within a variant, an import of one of its files gets that variant's text. */
export type Variant = ReadonlyMap<string, string>;

/** The files of a variant, as the compiler has them. */
export interface Copies {
  readonly paths: readonly string[];
  of(path: string): ts.SourceFile;
}

export const COPY_PREFIX = /waylay-\d+\./g;

interface Copy {
  readonly original: ts.SourceFile;
  /** The names of its variant's copies, by the paths that they stand for. */
  readonly siblings: ReadonlyMap<string, string>;
  file(): ts.SourceFile;
}

type Resolution = ts.ResolvedModuleWithFailedLookupLocations | undefined;
interface InternalProgram extends ts.Program {
  getResolvedModule(from: ts.SourceFile, specifier: string, mode: ts.ResolutionMode): Resolution;
}
interface InternalFile extends ts.SourceFile {
  readonly nodeCount: number;
  readonly imports: unknown;
  readonly packageJsonScope: unknown;
}
const { bindSourceFile, objectAllocator } = ts as unknown as {
  bindSourceFile(file: ts.SourceFile, options: ts.CompilerOptions): void;
  objectAllocator: { getTypeConstructor(): { prototype: ts.Type } };
};

// The checker says only once that a union such as `Item[] | undefined` cannot be iterated, and then stores its answer
// on the type. Every later copy with that error would pass, so a union is made to store nothing.
for (const field of ['iterationTypesOfIterable', 'iterationTypesOfAsyncIterable'])
  Object.defineProperty(objectAllocator.getTypeConstructor().prototype, field, {
    configurable: true,
    set(this: ts.Type, value: unknown) {
      if (!this.isUnion()) Object.defineProperty(this, field, { value, writable: true });
    },
  });

export class Variants {
  /** Of all copies so far. */
  nodeCount = 0;
  readonly #copies = new Map<string, Copy>();
  readonly #plain = new Map<string, Copies>();

  /** The checker follows an import by two methods of the program, which from now on know the copies too. */
  constructor(readonly program: ts.Program) {
    const internal = program as InternalProgram;
    const { getSourceFile, getResolvedModule } = internal;
    internal.getSourceFile = (name) => this.#copies.get(name)?.file() ?? getSourceFile(name);
    internal.getResolvedModule = (from, specifier, mode) => {
      const copy = this.#copies.get(from.fileName);
      const found = getResolvedModule(copy?.original ?? from, specifier, mode);
      const target = found?.resolvedModule;
      const sibling = target && copy?.siblings.get(target.resolvedFileName);
      return sibling ? { resolvedModule: { ...target, resolvedFileName: sibling } } : found;
    };
  }

  /**
   * The program must hold the files that the variant copies. A copy is parsed only when it is first needed, and is shown
   * to `onParsed` before the checker sees it.
   */
  add(variant: Variant, onParsed?: (path: string, copy: ts.SourceFile) => void): Copies {
    const prefix = `waylay-${this.#copies.size}.`;
    const copyName = (path: string): string => `${dirname(path)}/${prefix}${basename(scriptNameOf(path))}`;
    const paths = [...variant.keys()];
    const siblings = new Map(paths.map((path) => [path, copyName(path)]));
    for (const [path, text] of variant) {
      const name = copyName(path);
      const original = this.program.getSourceFile(scriptNameOf(path)) as InternalFile;
      let parsed: ts.SourceFile | undefined;
      const file = (): ts.SourceFile => {
        if (parsed) return parsed;
        parsed = this.#parse(name, scriptOf(path, text), original);
        onParsed?.(path, parsed);
        return parsed;
      };
      this.#copies.set(name, { file, original, siblings });
    }
    return { paths, of: (path) => this.program.getSourceFile(copyName(path)) as ts.SourceFile };
  }

  /** For a variant without a mutant, which is added only once. Being a copy too, it has the errors that any copy has. */
  plain(variant: Variant): Copies {
    const key = [...variant.keys()].join('\n');
    const copies = this.#plain.get(key) ?? this.add(variant);
    this.#plain.set(key, copies);
    return copies;
  }

  plainFile(path: string, text: string): ts.SourceFile {
    return this.plain(new Map([[path, text]])).of(path);
  }

  #parse(name: string, text: string, original: InternalFile): ts.SourceFile {
    const { imports, packageJsonScope } = original;
    // A parsed file holds the options with which it was parsed.
    const file = ts.createSourceFile(name, text, original) as InternalFile;
    Object.assign(file, { path: name, resolvedPath: name, originalFileName: name, imports, packageJsonScope });
    bindSourceFile(file, this.program.getCompilerOptions());
    this.nodeCount += file.nodeCount;
    return file;
  }
}
