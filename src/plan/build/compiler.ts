// Finds the mutants that the TypeScript compiler would reject, in their own file or in those that import it.

import type { Mutant } from '../../model/mutant.js';
import { applyEdit } from '../../syntax/edit/apply.js';
import type { Range, TypeCondition } from '../../syntax/operator.js';
import { batches, type Copies } from './batches.js';
import { comparison } from './comparison.js';
import { Imports } from './imports.js';
import { applyGroup, groupChecker, groupsOf } from './mutant-groups.js';
import { type Variant, Variants } from './program-variants.js';
import type { Reach } from './reach.js';
import { type Confined, confine } from './regions.js';
import type { Tsconfig } from './tsconfigs.js';
import { holds } from './type-conditions.js';
import { readSource, type ts } from './typescript.js';

/** A change of type that reaches more files than this is taken to break one of them. */
const MAX_IMPORTERS = 40;

/** Some mutants of one file. `path` is absolute. */
export interface Subject {
  readonly path: string;
  readonly source: string;
  readonly mutants: readonly Mutant[];
}

/** Mutants that are checked together with the same importers. */
type Check = Copies<Mutant>;

export class Compiler {
  readonly #imports: Imports;
  readonly #variants: Variants;
  readonly #options: ts.CompilerOptions;

  constructor(repository: string, config: Tsconfig) {
    this.#options = config.options;
    this.#imports = new Imports(repository, config);
    this.#variants = new Variants(config.options, this.#imports);
  }

  /** Gives a test of the type conditions of these files. */
  typeConditionTest(
    files: readonly Omit<Subject, 'mutants'>[],
  ): (path: string, typeCondition: TypeCondition<Range>) => boolean {
    const variant = new Map(files.map(({ path, source }) => [path, source]));
    const { program, sourceOf } = this.#variants.compile(
      [variant],
      this.#readable(files.map(({ path }) => ({ path, importers: [] }))),
    );
    return (path, typeCondition) => holds(typeCondition, sourceOf(variant, path), program.getTypeChecker());
  }

  /** `onChecked` is told of each few mutants that are done. */
  rejected(subjects: readonly Subject[], onChecked: (count: number) => void): Mutant[] {
    const sorted = subjects.map(({ path, source, mutants }) => ({
      path,
      source,
      ...confine(path, source, mutants, this.#options),
    }));
    const unused = sorted.flatMap(({ rejected }) => rejected.map((mutant) => [mutant, false] as const));
    onChecked(unused.length);
    const settled = new Map([...unused, ...this.#checkInGroups(sorted, onChecked)]);
    const inDeclarations = new Set(
      sorted.flatMap(({ confined }) => confined.flatMap(({ name, mutant }) => (name ? [mutant] : []))),
    );
    const rejected = [...settled].flatMap(([mutant, compiles]) => (compiles ? [] : [mutant]));
    let checks: Check[] = subjects.map((subject) => ({
      ...subject,
      items: subject.mutants.filter((mutant) => !settled.has(mutant)),
      importers: [],
    }));
    while (checks.length > 0) {
      const wider = new Map<string, Check>();
      for (const { check, mutant, reach } of batches(checks).flatMap((batch) =>
        this.#checkOneByOne(batch, inDeclarations, onChecked),
      )) {
        const further = reach?.paths.flatMap((path) => this.#imports.importersOf(path, reach.uses)) ?? [];
        const importers = [...new Set([...check.importers, ...further])].filter((path) => path !== check.path);
        if (!reach || importers.length > MAX_IMPORTERS) rejected.push(mutant);
        else if (importers.length > check.importers.length) {
          const key = [check.path, ...importers].join('\n');
          wider.set(key, { ...check, importers, items: [...(wider.get(key)?.items ?? []), mutant] });
        }
      }
      checks = [...wider.values()];
    }
    return rejected;
  }

  /** Whether a mutant compiles, for those of which a group can tell. */
  #checkInGroups(
    subjects: readonly (Omit<Subject, 'mutants'> & { confined: Confined[] })[],
    onChecked: (count: number) => void,
  ): [Mutant, boolean][] {
    const grouped = subjects.map(({ path, source, confined }) => ({
      path,
      source,
      importers: [],
      items: groupsOf(confined),
    }));
    return batches(grouped).flatMap((batch) => {
      const files = batch.map(({ path, source, items }) => ({
        path,
        plain: new Map([[path, source]]),
        groups: items.map((group) => ({ group, variant: new Map([[path, applyGroup(source, group)]]) })),
      }));
      const variants = files.flatMap(({ plain, groups }) => [plain, ...groups.map(({ variant }) => variant)]);
      const { program, sourceOf } = this.#variants.compile(variants, this.#readable(batch));
      return files.flatMap(({ path, plain, groups }) => {
        const check = groupChecker(program, sourceOf(plain, path));
        const known = groups.flatMap(({ group, variant }) => check(group, sourceOf(variant, path)));
        onChecked(known.length);
        return known;
      });
    });
  }

  /** A mutant that brings a new error has no `reach`. */
  #checkOneByOne(
    batch: readonly Check[],
    inDeclarations: ReadonlySet<Mutant>,
    onChecked: (count: number) => void,
  ): { check: Check; mutant: Mutant; reach?: Reach }[] {
    const trials = batch.map((check) => {
      const importers = check.importers.map((path) => [path, readSource(path) ?? ''] as const);
      const variantOf = (text: string): Variant => new Map([[check.path, text], ...importers]);
      const mutated = check.items.map((mutant) => ({ mutant, variant: variantOf(applyEdit(check.source, mutant)) }));
      return { check, plain: variantOf(check.source), mutated };
    });
    const variants = trials.flatMap(({ plain, mutated }) => [plain, ...mutated.map(({ variant }) => variant)]);
    const compiled = this.#variants.compile(variants, this.#readable(batch));
    return trials.flatMap(({ check, plain, mutated }) => {
      const isImported = this.#imports.importersOf(check.path, /^/).length > 0;
      const compare = comparison(compiled, plain, check.path, isImported);
      if (check.importers.length === 0) onChecked(mutated.length);
      return mutated.map(({ mutant, variant }) => ({
        check,
        mutant,
        reach: compare(variant, inDeclarations.has(mutant) ? mutant : undefined),
      }));
    });
  }

  #readable(files: readonly Pick<Check, 'path' | 'importers'>[]): Set<string> {
    return new Set(files.flatMap(({ path, importers }) => [...this.#imports.near(path, importers)]));
  }
}
