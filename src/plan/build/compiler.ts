// Finds the mutants that the TypeScript compiler would reject, in their own file or in those that import it.

import { memoise } from '../../base/memo.js';
import type { Mutant } from '../../model/mutant.js';
import { applyEdit } from '../../syntax/edit/apply.js';
import type { Range, TypeCondition } from '../../syntax/operator.js';
import type { ParsedSource } from '../../syntax/parse.js';
import { Bodies, blanked } from './bodies.js';
import { compare, type Single } from './comparison.js';
import { dependentsIn } from './dependents.js';
import { steersFlow } from './flow-calls.js';
import { Imports } from './imports.js';
import { applyGroup, checkGroup, type Group, groupsOf } from './mutant-groups.js';
import { Programs } from './programs.js';
import { reachOf, type Signatures } from './reach.js';
import { confine, type Scripts, scriptsOf } from './regions.js';
import { checkReusingCalls } from './reused-calls.js';
import type { Tsconfig } from './tsconfigs.js';
import { holds } from './type-conditions.js';
import type { ts } from './typescript.js';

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
  /** Of the files that earlier passes found no error in. */
  readonly passed: readonly Signatures[];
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
  /** The importers that a mutant has broken. They are checked first, since its neighbours mostly break them too. */
  readonly #brokenImporters = new Set<string>();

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
        const passed = this.#checkAlone(check);
        const reach = passed && reachOf(passed);
        const further = reach?.paths.flatMap((path) => this.#imports.usersOf(path, reach.names)) ?? [];
        const importers = [...new Set([...check.importers, ...further])].filter((path) => path !== check.path);
        const mayCompile = passed !== undefined && importers.length <= MAX_IMPORTERS;
        if (mayCompile && importers.length > check.importers.length) return [{ ...check, importers, passed }];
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
    const isImported = this.#isImported(path);
    return [...open].map((mutant) => {
      const dependents = inDeclarations.has(mutant) ? dependentsOf(mutant.range) : undefined;
      const blanks = dependents ? bodies.unneeded(dependents, { exports: isImported }) : [];
      return { path, source, mutant, dependents, blanks, importers: [], passed: [] };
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

  /** Returns the declarations of the file and its importers, or nothing if the mutant brings a new error. */
  #checkAlone(check: Check): Signatures[] | undefined {
    const { path, source, blanks, mutant, dependents } = check;
    const importers = check.importers.map((importer) => [importer, this.#imports.textOf(importer)] as const);
    const variants = this.#programs.current();
    const plain = variants.plain(new Map([[path, source], ...importers]));
    // A file that has passed is checked again only if it imports one that is new in this pass.
    const added = plain.paths.filter((one) => !check.passed.some((signatures) => signatures.path === one));
    const open = this.#imports.withImporters(added, plain.paths);
    const variant = new Map([[path, applyEdit(blanked(source, blanks), mutant)], ...importers]);
    // The compiler does not look into a reused call, and would take a name that only such a call has for unused.
    const mindsUnused = !dependents && (this.#options.noUnusedLocals || this.#options.noUnusedParameters);
    const originals = [
      ...(mindsUnused ? [] : [{ path, source, ranges: dependents }]),
      ...importers.map(([path, source]) => ({ path, source })),
    ];
    const rankOf = (one: string): number => (one === path ? 0 : this.#brokenImporters.has(one) ? 1 : 2);
    const inOrder = [...open].sort((a, b) => rankOf(a) - rankOf(b));
    const found = checkReusingCalls(variants, variant, originals, (mutated) =>
      compare(variants.program, plain, mutated, inOrder, check, (one) => this.#isImported(one)),
    );
    if ('signatures' in found) return [...check.passed.filter((one) => !open.has(one.path)), ...found.signatures];
    if (found.broken !== path) this.#brokenImporters.add(found.broken);
    return undefined;
  }

  #isImported(path: string): boolean {
    return this.#imports.importersOf(path).length > 0;
  }

  #include(files: readonly { readonly path: string; readonly importers?: readonly string[] }[]): void {
    for (const { path, importers = [] } of files) this.#programs.include(this.#imports.near(path, importers));
  }
}
