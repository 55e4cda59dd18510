// Keeps one program for as many checks as it can hold, so that the types which all of them need are worked out once.
import { fileOf, scriptNameOf, scriptOf } from './components.js';
import { type Imports, isProjectSource } from './imports.js';
import { LIB_FOLDER, readSource, ts } from './typescript.js';
import { Variants } from './variants.js';

/** Makes the files' own settings fit for checking them and printing their declarations, and writes nothing. */
const CHECK_ONLY: ts.CompilerOptions = {
  declaration: true,
  declarationMap: false,
  removeComments: true,
  noEmit: false,
  noEmitOnError: false,
  composite: false,
  incremental: false,
  outFile: undefined,
  // Copies of a script would declare the same globals.
  moduleDetection: ts.ModuleDetectionKind.Force,
};
/** A program forgets nothing that it has checked. To bound memory, it is replaced once its copies have this many nodes. */
const MAX_NODES = 500_000;

export class Programs {
  readonly #parsed = new Map<string, ts.SourceFile | undefined>();
  readonly #options: ts.CompilerOptions;
  readonly #ambient: readonly string[];
  readonly #readable = new Set<string>();
  #current?: Variants;

  constructor(
    options: ts.CompilerOptions,
    private readonly imports: Imports,
  ) {
    this.#options = { ...options, ...CHECK_ONLY };
    this.#ambient = imports.ambient();
  }

  /** Of the project's files, only these are read. What the rest export has no type. A new one takes a new program. */
  include(paths: Iterable<string>): void {
    for (const path of paths) {
      if (!this.#readable.has(path)) this.#current = undefined;
      this.#readable.add(path);
    }
  }

  clear(): void {
    this.#readable.clear();
    this.#current = undefined;
  }

  /** Ask anew for each check. */
  current(): Variants {
    if (!this.#current || this.#current.nodeCount > MAX_NODES) {
      const rootNames = [...this.#ambient, ...[...this.#readable].map(scriptNameOf)];
      const program = ts.createProgram({ rootNames, options: this.#options, host: this.#host() });
      this.#current = new Variants(program);
    }
    return this.#current;
  }

  #host(): ts.CompilerHost {
    const resolve = (
      literal: ts.StringLiteralLike,
      from: ts.SourceFile,
    ): ts.ResolvedModuleWithFailedLookupLocations => {
      const mode = ts.getModeForUsageLocation(from, literal, this.#options);
      const found = this.imports.resolve(literal.text, from.fileName, mode);
      const path = found.resolvedModule?.resolvedFileName;
      return path && isProjectSource(path) && !this.#readable.has(path) ? { resolvedModule: undefined } : found;
    };
    return {
      ...ts.createCompilerHost(this.#options),
      getDefaultLibLocation: () => LIB_FOLDER,
      getDefaultLibFileName: (options) => `${LIB_FOLDER}/${ts.getDefaultLibFileName(options)}`,
      getModuleResolutionCache: () => this.imports.cache,
      resolveModuleNameLiterals: (literals, _name, _redirect, _options, from) =>
        literals.map((literal) => resolve(literal, from)),
      jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeErrors,
      writeFile: () => {},
      getSourceFile: (name, language) => this.#read(name, language),
    };
  }

  #read(name: string, language: ts.ScriptTarget | ts.CreateSourceFileOptions): ts.SourceFile | undefined {
    if (!this.#parsed.has(name)) {
      const path = fileOf(name);
      const text = readSource(path);
      this.#parsed.set(
        name,
        text === undefined ? undefined : ts.createSourceFile(name, scriptOf(path, text), language),
      );
    }
    return this.#parsed.get(name);
  }
}
