// Finds the tsconfig under which the project compiles a file.

import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { componentExtensions } from '../../project/source-kinds.js';
import { foldersAbove } from './ancestors.js';
import { compilerPath, ts } from './typescript.js';

export interface Tsconfig {
  readonly path: string;
  readonly options: ts.CompilerOptions;
  readonly files: ReadonlySet<string>;
  readonly references: readonly string[];
}

const COMPONENTS = componentExtensions.map((extension) => ({
  extension,
  isMixedContent: false,
  scriptKind: ts.ScriptKind.Deferred,
}));

export class Tsconfigs {
  readonly #loaded = new Map<string, Tsconfig | undefined>();

  constructor(
    private readonly repository: string,
    private readonly warn: (path: string, cause: string) => void,
  ) {}

  /** The nearest that lists the file, itself or through its references. Else the nearest, as an import may bring it in. */
  of(file: string): Tsconfig | undefined {
    let nearest: Tsconfig | undefined;
    for (const folder of foldersAbove(file, this.repository)) {
      const reached = new Set([compilerPath(join(folder, 'tsconfig.json'))]);
      for (const path of reached) {
        const config = this.#load(path);
        if (config?.files.has(file)) return config;
        if (config?.files.size) nearest ??= config;
        for (const reference of config?.references ?? []) reached.add(reference);
      }
    }
    return nearest;
  }

  #load(path: string): Tsconfig | undefined {
    if (!this.#loaded.has(path)) this.#loaded.set(path, existsSync(path) ? this.#read(path) : undefined);
    return this.#loaded.get(path);
  }

  #read(path: string): Tsconfig | undefined {
    const report = ({ messageText }: ts.Diagnostic): void =>
      this.warn(path, ts.flattenDiagnosticMessageText(messageText, ' '));
    const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: report };
    const parsed = ts.getParsedCommandLineOfConfigFile(path, undefined, host, undefined, undefined, COMPONENTS);
    if (!parsed) return undefined;
    ts.getConfigFileParsingDiagnostics(parsed).filter(losesSettings).slice(0, 1).forEach(report);
    return {
      path,
      options: { ...defaultsFor(path, parsed.options), ...parsed.options },
      files: new Set(parsed.fileNames),
      references: (parsed.projectReferences ?? []).map(ts.resolveProjectReferencePath),
    };
  }
}

/** Bad JSON, or an `extends` that leads nowhere. An option that this compiler does not know does no harm. */
function losesSettings({ code }: ts.Diagnostic): boolean {
  return code < 2000 || code === 5083 || code === 6053;
}

/** TypeScript 6 changed some defaults, and the project's own version is the one that counts. */
function defaultsFor(tsconfig: string, { module }: ts.CompilerOptions): ts.CompilerOptions {
  if (majorVersion(tsconfig) >= 6) return {};
  const isClassic = module === undefined || module === ts.ModuleKind.CommonJS;
  return {
    strict: false,
    types: ['*'],
    noUncheckedSideEffectImports: false,
    ...(isClassic && { module: ts.ModuleKind.CommonJS }),
  };
}

function majorVersion(tsconfig: string): number {
  try {
    return Number.parseInt(createRequire(tsconfig)('typescript/package.json').version, 10);
  } catch {
    return 5;
  }
}
