// Finds the tsconfig under which the project compiles a file.

import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import fastGlob from 'fast-glob';
import { createFilesMatcher } from 'get-tsconfig';
import type { API, CompilerOptions, Diagnostic } from 'typescript/sync';
import { z } from 'zod';
import { componentExtensions } from '../../project/source-kinds.js';
import { foldersAbove } from './ancestors.js';
import { restated } from './compiler-options.js';
import { scriptNameOf } from './components.js';

export interface Tsconfig {
  readonly path: string;
  readonly options: CompilerOptions;
  readonly files: ReadonlySet<string>;
  readonly references: readonly string[];
}

const PATHS = z.array(z.string()).optional();
const FILE_LISTS = z.object({ include: PATHS, exclude: PATHS, files: PATHS });

export class Tsconfigs {
  readonly #loaded = new Map<string, Tsconfig | undefined>();

  constructor(
    private readonly api: API,
    private readonly repository: string,
    private readonly warn: (path: string, cause: string) => void,
  ) {}

  /** The nearest that lists the file, itself or through its references. Else the nearest, as an import may bring it in. */
  of(file: string): Tsconfig | undefined {
    let nearest: Tsconfig | undefined;
    for (const folder of foldersAbove(file, this.repository)) {
      const reached = new Set([tsconfigAt(folder)]);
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

  #read(path: string): Tsconfig {
    const { options, fileNames, projectReferences = [], errors, raw } = this.api.parseConfigFile(path);
    const fault = this.api.readConfigFile(path).error ?? errors.find(losesSettings);
    if (fault) this.warn(path, fault.text);
    return {
      path,
      options: restated(path, options),
      files: new Set([...fileNames.filter(existsSync), ...componentsOf(path, raw)]),
      references: projectReferences.map(({ path }) => (path.endsWith('.json') ? path : tsconfigAt(path))),
    };
  }
}

function tsconfigAt(folder: string): string {
  return `${folder.replaceAll('\\', '/')}/tsconfig.json`;
}

/** Bad JSON, or an `extends` that leads nowhere. An option that this compiler does not know does no harm. */
function losesSettings({ code }: Diagnostic): boolean {
  return code < 2000 || code === 5083 || code === 6053;
}

/** The compiler lists no Vue, Svelte or Astro file. One counts as listed if a TypeScript file in its place would be. */
function componentsOf(path: string, raw: unknown): string[] {
  const isListed = createFilesMatcher({ path, config: FILE_LISTS.safeParse(raw).data ?? {} });
  const patterns = componentExtensions.map((extension) => `**/*${extension}`);
  const options = { cwd: dirname(path), ignore: ['**/node_modules'], followSymbolicLinks: false, suppressErrors: true };
  return fastGlob.sync(patterns, { ...options, absolute: true }).filter((file) => isListed(scriptNameOf(file)));
}
