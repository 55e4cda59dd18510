// Compiles many versions of a few files side by side in one program, so that the types they all import are worked out once.

import { basename, dirname } from 'node:path';
import { hasMarkup } from '../../project/source-kinds.js';
import { rangeOf } from '../../syntax/code/lines.js';
import { parseScripts, UnreadableSource } from '../../syntax/parse.js';
import { type Imports, isProjectSource } from './imports.js';
import { LIB_FOLDER, readSource, ts } from './typescript.js';

/** Texts by path. Within a variant, an import of one of its files gets that variant's text. */
export type Variant = ReadonlyMap<string, string>;

export interface Compiled {
  readonly program: ts.Program;
  sourceOf(variant: Variant, path: string): ts.SourceFile;
}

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
export const COPY_PREFIX = /waylay-\d+\./g;

export class Variants {
  readonly #parsed = new Map<string, ts.SourceFile | undefined>();
  readonly #options: ts.CompilerOptions;
  readonly #ambient: readonly string[];

  constructor(
    options: ts.CompilerOptions,
    private readonly imports: Imports,
  ) {
    this.#options = { ...options, ...CHECK_ONLY };
    this.#ambient = imports.ambient();
  }

  /** Of the project's other files, only those in `readable` are read. What the rest export has no type. */
  compile(variants: readonly Variant[], readable: ReadonlySet<string>): Compiled {
    const numbers = new Map(variants.map((variant, index) => [variant, index]));
    const copyName = (variant: Variant, path: string): string =>
      `${dirname(path)}/waylay-${numbers.get(variant)}.${basename(path)}${hasMarkup(path) ? '.ts' : ''}`;
    const copies = new Map(
      variants.flatMap((variant) =>
        [...variant].map(([path, text]) => [copyName(variant, path), { variant, path, text }]),
      ),
    );

    const resolve = (
      literal: ts.StringLiteralLike,
      from: ts.SourceFile,
    ): ts.ResolvedModuleWithFailedLookupLocations => {
      const copy = copies.get(from.fileName);
      const found = this.imports.resolve(
        literal.text,
        copy?.path ?? from.fileName,
        ts.getModeForUsageLocation(from, literal, this.#options),
      );
      const target = found.resolvedModule;
      if (!target) return found;
      const path = target.resolvedFileName;
      if (copy?.variant.has(path))
        return { resolvedModule: { ...target, resolvedFileName: copyName(copy.variant, path) } };
      return readable.has(path) || !isProjectSource(path) ? found : { resolvedModule: undefined };
    };

    const host: ts.CompilerHost = {
      ...ts.createCompilerHost(this.#options),
      getDefaultLibLocation: () => LIB_FOLDER,
      getDefaultLibFileName: (options) => `${LIB_FOLDER}/${ts.getDefaultLibFileName(options)}`,
      getModuleResolutionCache: () => this.imports.cache,
      resolveModuleNameLiterals: (literals, _name, _redirect, _options, from) =>
        literals.map((literal) => resolve(literal, from)),
      jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeErrors,
      writeFile: () => {},
      getSourceFile: (name, language) => {
        const copy = copies.get(name);
        return copy ? ts.createSourceFile(name, scriptOf(copy.path, copy.text), language) : this.#read(name, language);
      },
    };
    const program = ts.createProgram({ rootNames: [...this.#ambient, ...copies.keys()], options: this.#options, host });
    return { program, sourceOf: (variant, path) => program.getSourceFile(copyName(variant, path)) as ts.SourceFile };
  }

  #read(name: string, language: ts.ScriptTarget | ts.CreateSourceFileOptions): ts.SourceFile | undefined {
    if (!this.#parsed.has(name)) {
      const text = readSource(name);
      this.#parsed.set(name, text === undefined ? undefined : ts.createSourceFile(name, text, language));
    }
    return this.#parsed.get(name);
  }
}

/** A component's scripts, at the offsets that they have in it. */
function scriptOf(path: string, text: string): string {
  if (!hasMarkup(path)) return text;
  try {
    return parseScripts(path, text).scripts.reduce((script, { ast }) => {
      const [start, end] = rangeOf(ast.program);
      return script.padEnd(start, '\n') + text.slice(start, end);
    }, '');
  } catch (error) {
    if (!(error instanceof UnreadableSource)) throw error;
    // A mutant that does not parse is rejected, so the compiler is given a syntax error to find.
    return '}';
  }
}
