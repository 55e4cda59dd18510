// Stands in for the project's own build: says which mutants its compiler or its linter would stop.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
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
import type { TypeScript } from './typescript.js';

/** The compiler and the linter that the project's build would run on one file. */
export interface FileCheckers {
  /** Absolute, and spelt with `/`. */
  readonly path: string;
  readonly parsed: ParsedSource;
  readonly compiler?: Compiler;
  readonly passesLint?: (mutant: Mutant) => Promise<boolean>;
  readonly templates?: TemplateChecks;
}

export class StaticCheckers {
  readonly warnings = new Set<string>();
  readonly #linters = new Map<string, Lint | undefined>();
  #typescript?: TypeScript;

  constructor(private readonly project: Project) {}

  async checkersFor(parsed: ParsedSource): Promise<FileCheckers> {
    const path = join(this.project.dir, parsed.path).replaceAll('\\', '/');
    const compiler = await this.#compilerOf(path, parsed);
    compiler?.add(path, parsed.source);
    const templates = templateChecksOf(parsed, () => this.#buildCommandOf(path), compiler?.options.noUnusedLocals);
    const lint = await this.#linterOf(path, parsed.source);
    return { path, parsed, compiler, templates, passesLint: lint && lintTest(lint, path, parsed.source) };
  }

  close(): void {
    this.#typescript?.close();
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

    const { TypeScript } = await import('./typescript.js');
    this.#typescript ??= new TypeScript(this.project, (what, cause) =>
      this.warnings.add(`${what}, so some mutants may not compile: ${firstLineOf(cause)}`),
    );
    return this.#typescript.compilerOf(path, isTyped);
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
