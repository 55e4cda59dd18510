// Compiles many variants of the project's files as one program, so that the types which all of them need are worked out
// once. A variant's files are copies that lie beside their originals, in the compiler's memory only.
import { basename, dirname } from 'node:path';
import { createFileSystemLayer } from 'typescript/fs';
import { type API, type CompilerOptions, ModuleDetectionKind, type Snapshot } from 'typescript/sync';
import { scriptNameOf, scriptOf } from './components.js';
import { Copy } from './copy.js';
import type { Imports } from './imports.js';

/** Texts by path. Within a variant, an import of one of its files gets that variant's text. */
export type Variant = ReadonlyMap<string, string>;

export type CopyOf = (variant: Variant, path: string) => Copy;

/** Makes the project's settings fit for checking copies and printing their declarations. */
const FOR_COPIES: CompilerOptions = {
  declaration: true,
  declarationMap: false,
  removeComments: true,
  stripInternal: false,
  composite: false,
  incremental: false,
  allowImportingTsExtensions: true,
  // Copies of a script would declare the same globals.
  moduleDetection: ModuleDetectionKind.Force,
};

export class Programs {
  readonly #options: CompilerOptions;
  readonly #ambient: readonly string[];
  readonly #open = new Map<string, Snapshot>();

  constructor(
    private readonly api: API,
    options: CompilerOptions,
    private readonly imports: Imports,
  ) {
    this.#options = { ...options, ...FOR_COPIES };
    this.#ambient = imports.ambient();
  }

  /** The program takes the place of the last one for this `purpose`, whose copies can then no longer be asked. */
  compile(purpose: 'questions' | 'checks', variants: ReadonlySet<Variant>): CopyOf {
    const numbers = new Map([...variants].map((variant, index) => [variant, index]));
    const nameOf = (variant: Variant, path: string): string =>
      `${dirname(path)}/waylay-${numbers.get(variant)}.${basename(scriptNameOf(path))}`;
    const files = [...variants].flatMap((variant) =>
      [...variant].map(([path, text]): [string, string] => {
        const script = scriptOf(path, text);
        const toCopy = (target: string) => (variant.has(target) ? nameOf(variant, target) : undefined);
        return [nameOf(variant, path), variant.size > 1 ? this.imports.redirected(path, script, toCopy) : script];
      }),
    );
    const snapshot = this.api.createSnapshot({
      fileSystem: createFileSystemLayer(files),
      createPrograms: [
        { rootFiles: [...this.#ambient, ...files.map(([name]) => name)], compilerOptions: this.#options },
      ],
    });
    // Only now, so that the new program has taken over the files that the old one had parsed.
    this.#open.get(purpose)?.dispose();
    this.#open.set(purpose, snapshot);

    const [program] = snapshot.operation.createdPrograms;
    const copies = new Map(files.map(([name]) => [name, new Copy(program, name)]));
    return (variant, path) => copies.get(nameOf(variant, path)) as Copy;
  }

  /** Frees the memory that the programs take. */
  close(): void {
    for (const snapshot of this.#open.values()) snapshot.dispose();
    this.#open.clear();
  }
}
