// Finds the mutants that the TypeScript compiler would reject, in their own file or in those that import it.

import type { Mutant } from '../../model/mutant.js';
import { applyEdit } from '../../syntax/edit/apply.js';
import type { Range, TypeCondition } from '../../syntax/operator.js';
import type { ParsedSource } from '../../syntax/parse.js';
import { Bodies, blanked } from './bodies.js';
import { compare, type Single } from './comparison.js';
import { dependentsIn } from './dependents.js';
import { Imports } from './imports.js';
import { applyGroup, checkGroup, type Group, groupsOf } from './mutant-groups.js';
import { Programs } from './programs.js';
import type { Reach } from './reach.js';
import { confine, scriptsOf } from './regions.js';
import type { Tsconfig } from './tsconfigs.js';
import { holds } from './type-conditions.js';
import { readSource, type ts } from './typescript.js';

/** A change of type that reaches more files than this is taken to break one of them. */
const MAX_IMPORTERS = 40;

/** Some mutants of one file. `path` is absolute. */
export interface Subject {
  readonly path: string;
  readonly source: string;
  readonly parsed: ParsedSource;
  readonly mutants: readonly Mutant[];
}

/** A mutant that no group could settle, and the importers to check with it. */
interface Check extends Single {
  readonly source: string;
  readonly blanks: readonly Range[];
  readonly importers: readonly string[];
}

export class Compiler {
  readonly #imports: Imports;
  readonly #programs: Programs;
  readonly #options: ts.CompilerOptions;

  constructor(repository: string, config: Tsconfig) {
    this.#options = config.options;
    this.#imports = new Imports(repository, config);
    this.#programs = new Programs(config.options, this.#imports);
  }

  /** Gives a test of the type conditions of these files. */
  typeConditionTest(
    files: readonly Pick<Subject, 'path' | 'source'>[],
  ): (path: string, typeCondition: TypeCondition<Range>) => boolean {
    this.#include(files);
    const sources = new Map(files.map(({ path, source }) => [path, source]));
    return (path, typeCondition) => {
      const variants = this.#programs.current();
      const plain = variants.plain(new Map([[path, sources.get(path) ?? '']]));
      return holds(typeCondition, plain.of(path), variants.program.getTypeChecker());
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
        const reach = this.#checkAlone(check);
        const further = reach?.paths.flatMap((path) => this.#imports.importersOf(path, reach.uses)) ?? [];
        const importers = [...new Set([...check.importers, ...further])].filter((path) => path !== check.path);
        const mayCompile = reach !== undefined && importers.length <= MAX_IMPORTERS;
        if (mayCompile && importers.length > check.importers.length) return [{ ...check, importers }];
        settle(check.mutant, mayCompile);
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
    const scripts = scriptsOf(parsed);
    const bodies = new Bodies(scripts);
    const { confined, rejected } = confine(scripts, mutants, this.#options);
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
    const dependentsOf = dependentsIn(scripts);
    const isImported = this.#imports.importersOf(path, /^/).length > 0;
    return [...open].map((mutant) => {
      const dependents = inDeclarations.has(mutant) ? dependentsOf(mutant.range) : undefined;
      const blanks = dependents ? bodies.unneeded(dependents, { exports: isImported }) : [];
      return { path, source, mutant, dependents, blanks, isImported, importers: [] };
    });
  }

  #checkGroup({ path, source }: Subject, group: Group, bodies: Bodies): [Mutant, boolean][] {
    const blanks = bodies.unneeded(group.map(({ core, watched, region }) => core ?? watched ?? region));
    const variants = this.#programs.current();
    const plain = variants.plain(new Map([[path, source]]));
    const mutated = variants.add(new Map([[path, applyGroup(blanked(source, blanks), group)]]));
    return checkGroup(variants.program, plain.of(path), mutated.of(path), group, blanks);
  }

  /** Returns nothing if the mutant brings a new error. */
  #checkAlone(check: Check): Reach | undefined {
    const { path, source, blanks, mutant } = check;
    const importers = check.importers.map((importer) => [importer, readSource(importer) ?? ''] as const);
    const variants = this.#programs.current();
    const plain = variants.plain(new Map([[path, source], ...importers]));
    const mutated = variants.add(new Map([[path, applyEdit(blanked(source, blanks), mutant)], ...importers]));
    return compare(variants.program, plain, mutated, check);
  }

  #include(files: readonly { readonly path: string; readonly importers?: readonly string[] }[]): void {
    for (const { path, importers = [] } of files) this.#programs.include(this.#imports.near(path, importers));
  }
}
