// Finds the mutants that the TypeScript compiler would reject, in their own file or in those that import it.

import { memoise } from '../../base/memo.js';
import type { Mutant } from '../../model/mutant.js';
import type { Range, TypeCondition } from '../../syntax/operator.js';
import type { ParsedSource } from '../../syntax/parse.js';
import { Bodies, blanked } from './bodies.js';
import { dependentsIn } from './dependents.js';
import { steersFlow } from './flow-calls.js';
import { Imports } from './imports.js';
import { applyGroup, checkGroup, type Group, groupsOf } from './mutant-groups.js';
import { Programs } from './programs.js';
import { confine, type Scripts, scriptsOf } from './regions.js';
import { checkReusingCalls } from './reused-calls.js';
import { type Check, SingleChecks } from './single-checks.js';
import type { Tsconfig } from './tsconfigs.js';
import { holds } from './type-conditions.js';
import type { ts } from './typescript.js';

/** Some mutants of one file. `path` is absolute. */
export interface Subject {
  readonly path: string;
  readonly source: string;
  readonly parsed: ParsedSource;
  readonly mutants: readonly Mutant[];
}

/** What is worked out once for a file, however many rounds its mutants come in. */
interface Outline {
  readonly scripts: Scripts;
  readonly bodies: Bodies;
  readonly dependentsOf: (edit: Range) => Range[];
}

const outlineOf = memoise((parsed: ParsedSource): Outline => {
  const scripts = scriptsOf(parsed);
  return { scripts, bodies: new Bodies(scripts), dependentsOf: dependentsIn(scripts) };
});

export class Compiler {
  readonly #imports: Imports;
  readonly #programs: Programs;
  readonly #options: ts.CompilerOptions;
  readonly #singles: SingleChecks;

  constructor(repository: string, config: Tsconfig) {
    this.#options = config.options;
    this.#imports = new Imports(repository, config);
    this.#programs = new Programs(config.options, this.#imports);
    const { noUnusedLocals, noUnusedParameters } = config.options;
    this.#singles = new SingleChecks(this.#imports, Boolean(noUnusedLocals || noUnusedParameters));
  }

  /** Gives a test of the type conditions of these files. */
  typeConditionTest(
    files: readonly Pick<Subject, 'path' | 'source'>[],
  ): (path: string, typeCondition: TypeCondition<Range>) => boolean {
    this.#include(files);
    const sources = new Map(files.map(({ path, source }) => [path, source]));
    return (path, typeCondition) => {
      const variants = this.#programs.current();
      return holds(typeCondition, variants.plainFile(path, sources.get(path) ?? ''), variants.program.getTypeChecker());
    };
  }

  /** `onChecked` is told of each few mutants that are done. */
  rejected(subjects: readonly Subject[], onChecked: (count: number) => void): Mutant[] {
    this.#include(subjects);
    const rejected: Mutant[] = [];
    const settle = (mutant: Mutant, compiles: boolean): void => {
      if (!compiles) rejected.push(mutant);
      onChecked(1);
    };
    let checks = subjects.flatMap((subject) => this.#checkInGroups(subject, settle));
    // Each pass follows a changed type one step further, to the files that import it.
    while (checks.length > 0) {
      this.#include(checks);
      checks = checks.flatMap((check) => {
        const next = this.#singles.run(check, this.#programs.current());
        if (typeof next !== 'boolean') return [next];
        settle(check.mutant, next);
        return [];
      });
    }
    return rejected;
  }

  /** Frees the memory that the files so far have taken. */
  release(): void {
    this.#programs.clear();
  }

  /** Returns the mutants of which a group cannot tell. */
  #checkInGroups(subject: Subject, settle: (mutant: Mutant, compiles: boolean) => void): Check[] {
    const { path, source, parsed, mutants } = subject;
    const { scripts, bodies, dependentsOf } = outlineOf(parsed) as Outline;
    const { confined, rejected } = confine(scripts, mutants, this.#options, (callee) => {
      const variants = this.#programs.current();
      return steersFlow(callee, variants.plainFile(path, source), variants.program.getTypeChecker());
    });
    const open = new Set(mutants);
    const close = (mutant: Mutant, compiles: boolean): void => {
      open.delete(mutant);
      settle(mutant, compiles);
    };
    for (const mutant of rejected) close(mutant, false);
    for (const group of groupsOf(confined))
      for (const [mutant, compiles] of this.#checkGroup(subject, group, bodies)) close(mutant, compiles);
    if (open.size === 0) return [];

    const inDeclarations = new Set(confined.flatMap(({ name, mutant }) => (name ? [mutant] : [])));
    const isImported = this.#imports.importersOf(path).length > 0;
    return [...open].map((mutant) => {
      const dependents = inDeclarations.has(mutant) ? dependentsOf(mutant.range) : undefined;
      const blanks = dependents ? bodies.unneeded(dependents, { exports: isImported }) : [];
      return { path, source, mutant, dependents, blanks, importers: [], names: [], passed: [] };
    });
  }

  #checkGroup({ path, source }: Subject, group: Group, bodies: Bodies): [Mutant, boolean][] {
    const needed = group.flatMap(({ core, region, elsewhere }) => [core ?? region, ...elsewhere]);
    const blanks = bodies.unneeded(needed);
    const variants = this.#programs.current();
    const plain = variants.plainFile(path, source);
    const variant = new Map([[path, applyGroup(blanked(source, blanks), group)]]);
    return checkReusingCalls(variants, variant, [{ path, source, ranges: needed }], (mutated) =>
      checkGroup(variants.program, plain, mutated.of(path), group, blanks),
    );
  }

  #include(files: readonly { readonly path: string; readonly importers?: readonly string[] }[]): void {
    for (const { path, importers = [] } of files) this.#programs.include(this.#imports.near(path, importers));
  }
}
