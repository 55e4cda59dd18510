// Checks a mutant that no group could settle: in its own file, and then in each ring of files that import a changed type.
import type { Mutant } from '../../model/mutant.js';
import { applyEdit } from '../../syntax/edit/apply.js';
import type { Range } from '../../syntax/operator.js';
import { type Bodies, blanked } from './bodies.js';
import type { Answer, Check } from './check.js';
import { type Copy, isAboutUnusedName } from './copy.js';
import type { Imports } from './imports.js';
import { hasNewProblem } from './problems.js';
import type { Variant } from './programs.js';
import { reachOf, type Signatures } from './reach.js';

/** A change of type that reaches more files than this is taken to break one of them. */
const MAX_IMPORTERS = 40;

/** A mutant that has a copy of the file to itself. `path` is absolute. */
export interface Single {
  readonly path: string;
  readonly source: string;
  readonly bodies: Bodies;
  readonly mutant: Mutant;
  /** All the code of its file that it can affect. Without them, the whole file is checked. */
  readonly dependents?: readonly Range[];
}

export class SingleChecks {
  /** The importers that a mutant has broken. They are checked first, since its neighbours mostly break them too. */
  readonly #broken = new Set<string>();
  readonly #plain = new Map<string, Variant>();

  constructor(private readonly imports: Imports) {}

  /** The files that have `passed` need no second look, unless they import one that is new among the `importers`. */
  of(single: Single, importers: readonly string[] = [], passed: readonly Signatures[] = []): Check {
    const { path, source, bodies, mutant, dependents } = single;
    const blanks = dependents ? bodies.unneeded(dependents, { exports: importers.length > 0 }) : [];
    const texts = importers.map((importer) => [importer, this.imports.textOf(importer)] as const);
    const key = [path, blanks, ...importers].join('\n');
    const plain = this.#plain.get(key) ?? new Map([[path, blanked(source, blanks)], ...texts]);
    this.#plain.set(key, plain);
    const mutated = new Map([[path, applyEdit(plain.get(path) as string, mutant)], ...texts]);

    return {
      variants: [plain, mutated],
      run: (copyOf) => {
        const paths = [...plain.keys()];
        const added = paths.filter((one) => !passed.some((done) => done.path === one));
        const open = [...this.imports.withImporters(added, paths)];
        const broken = open
          .toSorted((a, b) => Number(this.#broken.has(b)) - Number(this.#broken.has(a)))
          // Only the whole of its own file can show that the mutant leaves a name unused.
          .find((one) => hasNewError(copyOf(plain, one), copyOf(mutated, one), one === path && !dependents));
        if (broken && broken !== path) this.#broken.add(broken);
        if (broken) return [{ mutant, compiles: false }];
        const signaturesOf = (one: string): Signatures => {
          if (this.imports.importersOf(one).length === 0) return { path: one, before: '', after: '' };
          const { text, hasGaps } = copyOf(mutated, one).signature();
          return { path: one, before: copyOf(plain, one).signature().text, after: text, hasGaps };
        };
        const earlier = passed.filter((done) => !open.includes(done.path));
        return [this.#next(single, importers, [...earlier, ...open.map(signaturesOf)])];
      },
    };
  }

  #next(single: Single, checked: readonly string[], passed: readonly Signatures[]): Answer | Check {
    const reach = reachOf(passed);
    const further = reach.paths.flatMap((path) => this.imports.usersOf(path, reach.names));
    const importers = [...new Set([...checked, ...further])].filter((path) => path !== single.path);
    if (importers.length > MAX_IMPORTERS) return { mutant: single.mutant, compiles: false };
    return importers.length > checked.length
      ? this.of(single, importers, passed)
      : { mutant: single.mutant, compiles: true };
  }
}

/** The plain file is checked only if the other has an error. */
function hasNewError(plain: Copy, mutated: Copy, mindsUnusedNames: boolean): boolean {
  const codesOf = (copy: Copy): number[] =>
    copy.errors().flatMap((problem) => (mindsUnusedNames || !isAboutUnusedName(problem) ? [problem.code] : []));
  const after = codesOf(mutated);
  return after.length > 0 && hasNewProblem(codesOf(plain), after);
}
