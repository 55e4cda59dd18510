// Finds the mutants that the TypeScript compiler would reject, in their own file or in those that import it.
import { applyEdit } from '../edit/apply.js';
import type { Mutant } from '../mutant.js';
import type { Premise, Range } from '../operator.js';
import { batches, chunks } from './batches.js';
import { Imports } from './imports.js';
import { errorsIn, signatureOf } from './outcome.js';
import { applyPack, blame, packsOf } from './packs.js';
import { holds } from './premises.js';
import { hasNewProblem } from './problems.js';
import { type Reach, reachOf } from './reach.js';
import type { Tsconfig } from './tsconfigs.js';
import { readSource, type ts } from './typescript.js';
import { type Compiled, type World, Worlds } from './worlds.js';

/** A change of type that reaches more files than this is taken to break one of them. */
const MAX_IMPORTERS = 40;
/** Packs take a program of their own, which costs about as much as checking this much source. */
const MIN_SAVED_CHARACTERS = 200_000;

/** Some mutants of one file. `path` is absolute. */
export interface Subject {
  readonly path: string;
  readonly source: string;
  readonly mutants: readonly Mutant[];
}

/** Mutants that are checked together with the same importers. */
export interface Check extends Subject {
  readonly importers: readonly string[];
}

export class Compiler {
  readonly #imports: Imports;
  readonly #worlds: Worlds;

  constructor(repository: string, config: Tsconfig) {
    this.#imports = new Imports(repository, config);
    this.#worlds = new Worlds(config.options, this.#imports);
  }

  /** Gives a test of the premises of these files. */
  premisesOf(files: readonly Omit<Subject, 'mutants'>[]): (path: string, premise: Premise<Range>) => boolean {
    const world = new Map(files.map(({ path, source }) => [path, source]));
    const { program, sourceOf } = this.#worlds.compile(
      [world],
      this.#readable(files.map(({ path }) => ({ path, importers: [] }))),
    );
    return (path, premise) => holds(premise, sourceOf(world, path), program.getTypeChecker());
  }

  rejected(subjects: readonly Subject[]): Mutant[] {
    const settled = new Map(subjects.flatMap((subject) => this.#screen(subject)));
    const rejected = [...settled].flatMap(([mutant, compiles]) => (compiles ? [] : [mutant]));
    let checks: Check[] = subjects.map((subject) => ({
      ...subject,
      mutants: subject.mutants.filter((mutant) => !settled.has(mutant)),
      importers: [],
    }));
    while (checks.length > 0) {
      const wider = new Map<string, Check>();
      for (const { check, mutant, reach } of batches(checks).flatMap((batch) => this.#judge(batch))) {
        const further = reach?.paths.flatMap((path) => this.#imports.importersOf(path, reach.uses)) ?? [];
        const importers = [...new Set([...check.importers, ...further])].filter((path) => path !== check.path);
        if (!reach || importers.length > MAX_IMPORTERS) rejected.push(mutant);
        else if (importers.length > check.importers.length) {
          const key = [check.path, ...importers].join('\n');
          wider.set(key, { ...check, importers, mutants: [...(wider.get(key)?.mutants ?? []), mutant] });
        }
      }
      checks = [...wider.values()];
    }
    return rejected;
  }

  /** Whether a mutant compiles, for those of which a pack can tell. */
  #screen({ path, source, mutants }: Subject): [Mutant, boolean][] {
    if (mutants.length * source.length < MIN_SAVED_CHARACTERS) return [];
    const packs = packsOf(path, source, mutants).filter((pack) => pack.length > 1);
    if ((packs.flat().length - packs.length) * source.length < MIN_SAVED_CHARACTERS) return [];
    return chunks(packs, source.length).flatMap((chunk) => {
      const plain = new Map([[path, source]]);
      const packed = chunk.map((pack) => ({ pack, world: new Map([[path, applyPack(source, pack)]]) }));
      const { program, sourceOf } = this.#worlds.compile(
        [plain, ...packed.map(({ world }) => world)],
        this.#imports.near(path, []),
      );
      const [errors, signature] = [
        errorsIn(program, sourceOf(plain, path)),
        signatureOf(program, sourceOf(plain, path)),
      ];
      return packed.flatMap(({ pack, world }) => {
        const { guilty, stray } = blame(pack, errors, errorsIn(program, sourceOf(world, path)));
        const isClear = !stray && signatureOf(program, sourceOf(world, path)) === signature;
        const known = isClear ? pack.map(({ mutant }) => mutant) : guilty;
        return known.map((mutant): [Mutant, boolean] => [mutant, !guilty.includes(mutant)]);
      });
    });
  }

  /** A mutant that brings a new error has no `reach`. */
  #judge(batch: readonly Check[]): { check: Check; mutant: Mutant; reach?: Reach }[] {
    const trials = batch.map((check) => {
      const importers = check.importers.map((path) => [path, readSource(path) ?? ''] as const);
      const worldOf = (text: string): World => new Map([[check.path, text], ...importers]);
      const mutated = check.mutants.map((mutant) => ({ mutant, world: worldOf(applyEdit(check.source, mutant)) }));
      return { check, plain: worldOf(check.source), mutated };
    });
    const worlds = trials.flatMap(({ plain, mutated }) => [plain, ...mutated.map(({ world }) => world)]);
    const compiled = this.#worlds.compile(worlds, this.#readable(batch));
    return trials.flatMap(({ check, plain, mutated }) => {
      const compare = comparison(compiled, plain);
      return mutated.map(({ mutant, world }) => ({ check, mutant, reach: compare(world) }));
    });
  }

  #readable(files: readonly Pick<Check, 'path' | 'importers'>[]): Set<string> {
    return new Set(files.flatMap(({ path, importers }) => [...this.#imports.near(path, importers)]));
  }
}

function comparison({ program, sourceOf }: Compiled, plain: World): (world: World) => Reach | undefined {
  const errorCodes = (file: ts.SourceFile): number[] => errorsIn(program, file).map(({ code }) => code);
  const before = [...plain.keys()].map((path) => {
    const file = sourceOf(plain, path);
    return { path, errors: errorCodes(file), signature: signatureOf(program, file) };
  });
  return (world) => {
    if (before.some(({ path, errors }) => hasNewProblem(errors, errorCodes(sourceOf(world, path))))) return undefined;
    return reachOf(
      before.map(({ path, signature }) => ({
        path,
        before: signature,
        after: signatureOf(program, sourceOf(world, path)),
      })),
    );
  };
}
