// Stands in for the project's own build: says which mutants its compiler or its linter would stop.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { messageOf } from '../../errors.js';
import type { Project } from '../../project/project.js';
import { applyEdit } from '../edit/apply.js';
import type { Mutant } from '../mutant.js';
import type { ParsedSource } from '../parse.js';
import { foldersAbove } from './ancestors.js';
import type { Compiler, Subject } from './compiler.js';
import { type Lint, lintingPackage, openLinter } from './linter.js';
import { hasNewProblem } from './problems.js';
import type { Tsconfig, Tsconfigs } from './tsconfigs.js';

/** What checks one file. */
export interface Checks {
  /** Absolute, and spelt with `/`. */
  readonly path: string;
  readonly compiler?: Compiler;
  readonly lint?: Lint;
}

export class Build {
  readonly warnings = new Set<string>();
  readonly #compilers = new Map<Tsconfig, Compiler>();
  readonly #linters = new Map<string, Lint | undefined>();
  #tsconfigs?: Tsconfigs;

  constructor(private readonly project: Project) {}

  async checksOf(parsed: ParsedSource): Promise<Checks> {
    const path = join(this.project.dir, parsed.path).replaceAll('\\', '/');
    return { path, compiler: await this.#compilerOf(path, parsed), lint: await this.#linterOf(path, parsed.source) };
  }

  async #compilerOf(path: string, { scripts, source }: ParsedSource): Promise<Compiler | undefined> {
    const { dir, repository } = this.project;
    const folders = foldersAbove(path, repository).filter((folder) => existsSync(join(folder, 'tsconfig.json')));
    const isTyped = scripts.some(({ typescript }) => typescript) || /^\s*\/\/\s*@ts-check\b/m.test(source);
    if (folders.length === 0 || !(isTyped || folders.some(mentionsCheckJs))) return undefined;

    const [{ Tsconfigs }, { Compiler }] = await Promise.all([import('./tsconfigs.js'), import('./compiler.js')]);
    this.#tsconfigs ??= new Tsconfigs(repository, (tsconfig, cause) =>
      this.warnings.add(
        `${relative(dir, tsconfig).replaceAll('\\', '/')} cannot be read in full, so some mutants may not compile: ${cause}`,
      ),
    );
    const config = this.#tsconfigs.of(path);
    if (!config || !(isTyped || config.options.checkJs)) return undefined;
    const isJavaScript = /\.[mc]?jsx?$/i.test(path);
    if (isJavaScript && !(config.options.allowJs ?? config.options.checkJs)) return undefined;
    if (!this.#compilers.has(config)) this.#compilers.set(config, new Compiler(repository, config));
    return this.#compilers.get(config);
  }

  async #linterOf(path: string, source: string): Promise<Lint | undefined> {
    const folder = lintingPackage(this.project, path);
    if (!folder || this.#linters.has(folder)) return folder ? this.#linters.get(folder) : undefined;
    try {
      const lint = await openLinter(folder);
      // ESLint loads its settings and plugins with the first file.
      await lint(path, source);
      this.#linters.set(folder, lint);
    } catch (error) {
      this.#linters.set(folder, undefined);
      this.warnings.add(
        `The build runs ESLint, which cannot be loaded, so some mutants may not pass it: ${messageOf(error).trim().split('\n')[0]}`,
      );
    }
    return this.#linters.get(folder);
  }
}

/** A cheap look that spares a plain JavaScript project the wait for the compiler. */
function mentionsCheckJs(folder: string): boolean {
  const configs = readdirSync(folder).filter((name) => /^tsconfig.*\.json$/.test(name));
  return configs.some((name) => readFileSync(join(folder, name), 'utf8').includes('checkJs'));
}

export async function rejectedByBuild(subjects: readonly (Subject & Checks)[]): Promise<Set<Mutant>> {
  const rejected = new Set<Mutant>();
  for (const compiler of new Set(subjects.map((subject) => subject.compiler))) {
    const own = subjects.filter((subject) => subject.compiler === compiler);
    for (const mutant of compiler?.rejected(own) ?? []) rejected.add(mutant);
  }
  for (const { path, source, mutants, lint } of subjects) {
    const compiling = mutants.filter((mutant) => !rejected.has(mutant));
    if (!lint || compiling.length === 0) continue;
    const before = await lint(path, source);
    for (const mutant of compiling)
      if (hasNewProblem(before, await lint(path, applyEdit(source, mutant)))) rejected.add(mutant);
  }
  return rejected;
}
