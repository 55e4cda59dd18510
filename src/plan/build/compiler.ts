// Finds the mutants that the TypeScript compiler would reject, in their own file or in those that import it.

import type { Mutant } from '../../model/mutant.js';
import { applyEdit } from '../../syntax/edit/apply.js';
import type { Range, TypeCondition } from '../../syntax/operator.js';
import type { ParsedSource } from '../../syntax/parse.js';
import { batches, type Copies } from './batches.js';
import { Bodies, blanked, costOfCopy } from './bodies.js';
import { comparison } from './comparison.js';
import { dependentsIn } from './dependents.js';
import { Imports } from './imports.js';
import { applyGroup, groupChecker, groupsOf } from './mutant-groups.js';
import { type Variant, Variants } from './program-variants.js';
import type { Reach } from './reach.js';
import { type Confined, confine, scriptsOf } from './regions.js';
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

/** A mutant that has a copy of the file to itself. */
interface Single {
  readonly mutant: Mutant;
  /** All the code that it can affect. Without them, the whole file is checked. */
  readonly dependents?: readonly Range[];
  readonly blanks: readonly Range[];
}

/** Mutants that are checked together with the same importers. */
type Check = Copies<Single>;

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
    files: readonly Pick<Subject, 'path' | 'source'>[],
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
    const sorted = subjects.map(({ path, source, parsed, mutants }) => {
      const scripts = scriptsOf(parsed);
      return {
        path,
        source,
        mutants,
        scripts,
        bodies: new Bodies(scripts),
        ...confine(scripts, mutants, this.#options),
      };
    });
    const unused = sorted.flatMap(({ rejected }) => rejected.map((mutant) => [mutant, false] as const));
    onChecked(unused.length);
    const settled = new Map([...unused, ...this.#checkInGroups(sorted, onChecked)]);
    const rejected = [...settled].flatMap(([mutant, compiles]) => (compiles ? [] : [mutant]));
    let checks = sorted.flatMap(({ path, source, mutants, scripts, bodies, confined }): Check[] => {
      const open = mutants.filter((mutant) => !settled.has(mutant));
      if (open.length === 0) return [];
      const inDeclarations = new Set(confined.flatMap(({ name, mutant }) => (name ? [mutant] : [])));
      const [dependentsOf, exports] = [dependentsIn(scripts), this.#isImported(path)];
      const items = open.map((mutant): Single => {
        const dependents = inDeclarations.has(mutant) ? dependentsOf(mutant.range) : undefined;
        return { mutant, dependents, blanks: dependents ? bodies.unneeded(dependents, { exports }) : [] };
      });
      return [{ path, source, importers: [], items }];
    });
    while (checks.length > 0) {
      const wider = new Map<string, Check>();
      for (const { check, single, reach } of batches(checks, sizeOf).flatMap((batch) =>
        this.#checkOneByOne(batch, onChecked),
      )) {
        const further = reach?.paths.flatMap((path) => this.#imports.importersOf(path, reach.uses)) ?? [];
        const importers = [...new Set([...check.importers, ...further])].filter((path) => path !== check.path);
        if (!reach || importers.length > MAX_IMPORTERS) rejected.push(single.mutant);
        else if (importers.length > check.importers.length) {
          const key = [check.path, ...importers].join('\n');
          wider.set(key, { ...check, importers, items: [...(wider.get(key)?.items ?? []), single] });
        }
      }
      checks = [...wider.values()];
    }
    return rejected;
  }

  /** Whether a mutant compiles, for those of which a group can tell. */
  #checkInGroups(
    files: readonly { path: string; source: string; bodies: Bodies; confined: Confined[] }[],
    onChecked: (count: number) => void,
  ): [Mutant, boolean][] {
    const grouped = files.map(({ path, source, bodies, confined }) => ({
      path,
      source,
      importers: [],
      items: groupsOf(confined).map((group) => ({
        group,
        blanks: bodies.unneeded(group.map(({ core, watched, region }) => core ?? watched ?? region)),
      })),
    }));
    return batches(grouped, sizeOf).flatMap((batch) => {
      const files = batch.map(({ path, source, items }) => ({
        path,
        plain: new Map([[path, source]]),
        groups: items.map(({ group, blanks }) => ({
          group,
          blanks,
          variant: new Map([[path, applyGroup(blanked(source, blanks), group)]]),
        })),
      }));
      const variants = files.flatMap(({ plain, groups }) => [plain, ...groups.map(({ variant }) => variant)]);
      const { program, sourceOf } = this.#variants.compile(variants, this.#readable(batch));
      return files.flatMap(({ path, plain, groups }) => {
        const check = groupChecker(program, sourceOf(plain, path));
        const known = groups.flatMap(({ group, blanks, variant }) => check(group, sourceOf(variant, path), blanks));
        onChecked(known.length);
        return known;
      });
    });
  }

  /** A mutant that brings a new error has no `reach`. */
  #checkOneByOne(
    batch: readonly Check[],
    onChecked: (count: number) => void,
  ): { check: Check; single: Single; reach?: Reach }[] {
    const trials = batch.map((check) => {
      const importers = check.importers.map((path) => [path, readSource(path) ?? ''] as const);
      const variantOf = (text: string): Variant => new Map([[check.path, text], ...importers]);
      const mutated = check.items.map((single) => ({
        single,
        variant: variantOf(applyEdit(blanked(check.source, single.blanks), single.mutant)),
      }));
      return { check, plain: variantOf(check.source), mutated };
    });
    const variants = trials.flatMap(({ plain, mutated }) => [plain, ...mutated.map(({ variant }) => variant)]);
    const compiled = this.#variants.compile(variants, this.#readable(batch));
    return trials.flatMap(({ check, plain, mutated }) => {
      const compare = comparison(compiled, plain, check.path, this.#isImported(check.path));
      if (check.importers.length === 0) onChecked(mutated.length);
      return mutated.map(({ single, variant }) => ({
        check,
        single,
        reach: compare(variant, single.mutant, single.dependents),
      }));
    });
  }

  #isImported(path: string): boolean {
    return this.#imports.importersOf(path, /^/).length > 0;
  }

  #readable(files: readonly Pick<Check, 'path' | 'importers'>[]): Set<string> {
    return new Set(files.flatMap(({ path, importers }) => [...this.#imports.near(path, importers)]));
  }
}

function sizeOf({ blanks }: { readonly blanks: readonly Range[] }, { source }: { readonly source: string }): number {
  return costOfCopy(source, blanks);
}
