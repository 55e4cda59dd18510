// Checks a mutant that no group could settle: in its own file, and then in each ring of files that import a changed type.
import { applyEdit } from '../../syntax/edit/apply.js';
import type { Range } from '../../syntax/operator.js';
import { blanked } from './bodies.js';
import { usesOfChanged } from './changed-imports.js';
import { breaksImporter, breaksOwnFile, type Single } from './comparison.js';
import type { Imports } from './imports.js';
import { signatureOf } from './outcome.js';
import { reachOf, type Signatures } from './reach.js';
import { checkReusingCalls } from './reused-calls.js';
import type { Variants } from './variants.js';

/** A change of type that reaches more files than this is taken to break one of them. */
const MAX_IMPORTERS = 40;

/** One pass over a mutant's file and the importers found so far. */
export interface Check extends Single {
  readonly source: string;
  readonly blanks: readonly Range[];
  readonly importers: readonly string[];
  /** The exports whose types the earlier passes found changed. */
  readonly names: readonly string[];
  /** The files that need no second look, unless they import one that is new in this pass. */
  readonly passed: readonly Passed[];
}

interface Passed extends Signatures {
  /** Only its uses of the changed names were checked, and they change none of its exports. */
  readonly isPartial?: boolean;
}

export class SingleChecks {
  /** The importers that a mutant has broken. They are checked first, since its neighbours mostly break them too. */
  readonly #broken = new Set<string>();

  constructor(
    private readonly imports: Imports,
    private readonly forbidsUnused: boolean,
  ) {}

  /** Says whether the mutant compiles, or gives the next pass. */
  run(check: Check, variants: Variants): boolean | Check {
    const passed = this.#compare(check, variants);
    if (!passed) return false;
    const reach = reachOf(passed);
    const further = reach.paths.flatMap((path) => this.imports.usersOf(path, reach.names));
    const importers = [...new Set([...check.importers, ...further])].filter((path) => path !== check.path);
    if (importers.length > MAX_IMPORTERS) return false;
    const newNames = reach.names.filter((name) => !check.names.includes(name));
    const done = passed.filter(({ path, isPartial }) => !(isPartial && this.imports.mayUse(path, newNames)));
    return (
      done.length > importers.length || { ...check, importers, names: [...check.names, ...newNames], passed: done }
    );
  }

  /** Returns the declarations of the file and its importers, or nothing if the mutant brings a new error. */
  #compare(check: Check, variants: Variants): Passed[] | undefined {
    const { path, source, blanks, mutant, dependents } = check;
    const { program } = variants;
    const importers = check.importers.map((importer) => [importer, this.imports.textOf(importer)] as const);
    const plain = variants.plain(new Map([[path, source], ...importers]));
    const added = plain.paths.filter((one) => !check.passed.some((passed) => passed.path === one));
    const open = this.imports.withImporters(added, plain.paths);
    const rankOf = (one: string): number => (one === path ? 0 : this.#broken.has(one) ? 1 : 2);
    const variant = new Map([[path, applyEdit(blanked(source, blanks), mutant)], ...importers]);
    // The compiler does not look into a reused call, and would take a name that only such a call has for unused.
    const originals = [
      ...(this.forbidsUnused && !dependents ? [] : [{ path, source, ranges: dependents }]),
      ...importers.map(([path, source]) => ({ path, source, ranges: [] })),
    ];

    return checkReusingCalls(variants, variant, originals, (mutated, reuseIn) => {
      const partial = new Set<string>();
      const breaks = (one: string): boolean => {
        const copy = mutated.of(one);
        if (one === path) return breaksOwnFile(program, () => plain.of(one), copy, check);
        const alone = variants.plainFile(one, this.imports.textOf(one));
        const uses = usesOfChanged(check.names, alone, copy, program.getTypeChecker());
        if (uses) partial.add(one);
        reuseIn(one, uses);
        return breaksImporter(program, () => plain.of(one), copy, uses);
      };
      const broken = [...open].sort((a, b) => rankOf(a) - rankOf(b)).find(breaks);
      if (broken && broken !== path) this.#broken.add(broken);
      if (broken) return undefined;
      const outcomeOf = (one: string): Passed =>
        partial.has(one) || this.imports.importersOf(one).length === 0
          ? { path: one, before: '', after: '', isPartial: partial.has(one) }
          : { path: one, before: signatureOf(program, plain.of(one)), after: signatureOf(program, mutated.of(one)) };
      return [...check.passed.filter((passed) => !open.has(passed.path)), ...[...open].map(outcomeOf)];
    });
  }
}
