// TypeScript's native compiler, which runs as a process of its own. If it fails, planning goes on without it.
import { relative } from 'node:path';
import { API } from 'typescript/sync';
import { slashed } from '../../project/paths.js';
import type { Project } from '../../project/project.js';
import { type Attempt, Compiler } from './compiler.js';
import { type Tsconfig, Tsconfigs } from './tsconfigs.js';

/** Is told what went wrong, and the error that says why. */
type Warn = (what: string, cause: unknown) => void;

export class TypeScript {
  readonly #compilers = new Map<Tsconfig, Compiler>();
  #running?: { readonly api: API; readonly tsconfigs: Tsconfigs };

  constructor(
    { dir, repository }: Project,
    private readonly warn: Warn,
  ) {
    const warnOf = (tsconfig: string, cause: string): void =>
      warn(`${slashed(relative(dir, tsconfig))} cannot be read in full`, cause);
    try {
      const api = new API({ cwd: repository });
      this.#running = { api, tsconfigs: new Tsconfigs(api, repository, warnOf) };
    } catch (error) {
      warn("TypeScript's compiler cannot start (install waylay with its optional dependencies)", error);
    }
  }

  /** The compiler under the file's tsconfig, if that has it checked. `isTyped` says that the file itself asks for it. */
  compilerOf(path: string, isTyped: boolean): Compiler | undefined {
    return this.#attempt(() => {
      const config = this.#running?.tsconfigs.of(path);
      if (!this.#running || !config || !(isTyped || config.options.checkJs)) return undefined;
      const isJavaScript = /\.[mc]?jsx?$/i.test(path);
      if (isJavaScript && !(config.options.allowJs ?? config.options.checkJs)) return undefined;
      const compiler = this.#compilers.get(config) ?? new Compiler(this.#running.api, config, this.#attempt);
      this.#compilers.set(config, compiler);
      return compiler;
    });
  }

  close(): void {
    const api = this.#running?.api;
    this.#running = undefined;
    try {
      api?.close();
    } catch {
      // The process has ended already, and cannot be told to let go of its programs.
    }
  }

  readonly #attempt: Attempt = (ask) => {
    try {
      return this.#running && ask();
    } catch (error) {
      this.warn("TypeScript's compiler failed", error);
      this.close();
      return undefined;
    }
  };
}
