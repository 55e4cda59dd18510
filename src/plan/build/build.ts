// Stands in for the project's own build: says which mutants its compiler or its linter would stop.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { API } from 'typescript/sync';
import { sumBy } from '../../base/collections.js';
import { messageOf } from '../../base/errors.js';
import { numeral, printable } from '../../base/text.js';
import type { Mutant } from '../../model/mutant.js';
import type { Project } from '../../project/project.js';
import { sourceKindOf } from '../../project/source-kinds.js';
import { applyEdit } from '../../syntax/edit/apply.js';
import type { ParsedSource } from '../../syntax/parse.js';
import { foldersAbove } from './ancestors.js';
import type { Compiler, Subject } from './compiler.js';
import { buildCommand, type Lint, lintingPackage, openLinter } from './linter.js';
import { hasNewProblem } from './problems.js';
import { type TemplateChecks, templateChecksOf, templateVerdicts } from './templates.js';
import type { Tsconfig, Tsconfigs } from './tsconfigs.js';

/** The compiler and the linter that the project's build would run on one file. */
export interface FileCheckers {
  /** Absolute, and spelt with `/`. */
  readonly path: string;
  readonly parsed: ParsedSource;
  readonly compiler?: Compiler;
  readonly passesLint?: (mutant: Mutant) => Promise<boolean>;
  readonly templates?: TemplateChecks;
}

/** TypeScript's native compiler, which runs as a process of its own. */
interface TypeScript {
  readonly api: API;
  readonly tsconfigs: Tsconfigs;
  readonly Compiler: typeof Compiler;
}

export class StaticCheckers {
  readonly warnings = new Set<string>();
  readonly #compilers = new Map<Tsconfig, Compiler>();
  readonly #linters = new Map<string, Lint | undefined>();
  #typescript?: Promise<TypeScript | undefined>;

  constructor(private readonly project: Project) {}

  async checkersFor(parsed: ParsedSource): Promise<FileCheckers> {
    const path = join(this.project.dir, parsed.path).replaceAll('\\', '/');
    const compiler = await this.#compilerOf(path, parsed);
    compiler?.add(path, parsed.source);
    const templates = templateChecksOf(parsed, () => this.#buildCommandOf(path), compiler?.options.noUnusedLocals);
    const lint = await this.#linterOf(path, parsed.source);
    return { path, parsed, compiler, templates, passesLint: lint && lintTest(lint, path, parsed.source) };
  }

  async close(): Promise<void> {
    (await this.#typescript)?.api.close();
  }

  #buildCommandOf(path: string): string {
    const folder = foldersAbove(path, this.project.repository).find((above) => existsSync(join(above, 'package.json')));
    return folder ? buildCommand(this.project, folder) : '';
  }

  async #compilerOf(path: string, { scripts, source }: ParsedSource): Promise<Compiler | undefined> {
    const { repository } = this.project;
    if (sourceKindOf(path) === 'html') return undefined;
    const folders = foldersAbove(path, repository).filter((folder) => existsSync(join(folder, 'tsconfig.json')));
    const isTyped = scripts.some(({ typescript }) => typescript) || /^\s*\/\/\s*@ts-check\b/m.test(source);
    if (folders.length === 0 || !(isTyped || folders.some(mentionsCheckJs))) return undefined;

    this.#typescript ??= this.#startTypeScript();
    const typescript = await this.#typescript;
    const config = typescript?.tsconfigs.of(path);
    if (!typescript || !config || !(isTyped || config.options.checkJs)) return undefined;
    const isJavaScript = /\.[mc]?jsx?$/i.test(path);
    if (isJavaScript && !(config.options.allowJs ?? config.options.checkJs)) return undefined;
    if (!this.#compilers.has(config)) this.#compilers.set(config, new typescript.Compiler(typescript.api, config));
    return this.#compilers.get(config);
  }

  async #startTypeScript(): Promise<TypeScript | undefined> {
    const { dir, repository } = this.project;
    const [{ API }, { Tsconfigs }, { Compiler }] = await Promise.all([
      import('typescript/sync'),
      import('./tsconfigs.js'),
      import('./compiler.js'),
    ]);
    const warn = (tsconfig: string, cause: string): void => {
      const name = relative(dir, tsconfig).replaceAll('\\', '/');
      this.warnings.add(`${name} cannot be read in full, so some mutants may not compile: ${cause}`);
    };
    try {
      const api = new API({ cwd: repository });
      return { api, tsconfigs: new Tsconfigs(api, repository, warn), Compiler };
    } catch (error) {
      this.warnings.add(
        `TypeScript's compiler cannot start, so some mutants may not compile. Install waylay with its optional dependencies. ${firstLineOf(error)}`,
      );
      return undefined;
    }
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
        `The build runs ESLint, which cannot be loaded, so some mutants may not pass it: ${firstLineOf(error)}`,
      );
    }
    return this.#linters.get(folder);
  }
}

function firstLineOf(error: unknown): string {
  return messageOf(error).trim().split('\n')[0] ?? '';
}

function lintTest(lint: Lint, path: string, source: string): (mutant: Mutant) => Promise<boolean> {
  let before: string[] | undefined;
  return async (mutant) => {
    const after = await lint(path, applyEdit(source, mutant));
    if (after.length === 0) return true;
    before ??= await lint(path, source);
    return !hasNewProblem(before, after);
  };
}

/** A cheap look that spares a plain JavaScript project the wait for the compiler. */
function mentionsCheckJs(folder: string): boolean {
  const configs = readdirSync(folder).filter((name) => /^tsconfig.*\.json$/.test(name));
  return configs.some((name) => readFileSync(join(folder, name), 'utf8').includes('checkJs'));
}

export async function rejectedByBuild(
  subjects: readonly (Subject & FileCheckers)[],
  onStep: (message: string) => void,
): Promise<Set<Mutant>> {
  const inTemplates = new Map(
    subjects.flatMap(({ parsed, mutants, templates }) =>
      templates && mutants.length > 0 ? templateVerdicts(parsed, mutants, templates) : [],
    ),
  );
  const rejected = new Set([...inTemplates].flatMap(([mutant, isAccepted]) => (isAccepted ? [] : [mutant])));
  const total = sumBy(subjects, ({ compiler, mutants }) => (compiler ? mutants.length : 0));
  let done = 0;
  const onChecked = (): void => onStep(`Planning: compiled ${numeral(++done)} of ${numeral(total)} mutants`);
  for (const compiler of new Set(subjects.map((subject) => subject.compiler))) {
    const own = subjects
      .filter((subject) => subject.compiler === compiler)
      .map((subject) => ({ ...subject, mutants: subject.mutants.filter((mutant) => !inTemplates.has(mutant)) }));
    for (const mutant of compiler?.rejected(own, onChecked) ?? []) rejected.add(mutant);
  }
  for (const { mutants, passesLint } of subjects) {
    const compiling = mutants.filter((mutant) => !rejected.has(mutant));
    if (!passesLint || compiling.length === 0) continue;
    onStep(`Planning: linting the mutants of ${printable(compiling[0]?.file ?? '')}`);
    for (const mutant of compiling) if (!(await passesLint(mutant))) rejected.add(mutant);
  }
  return rejected;
}
