// Finds the mutants that the TypeScript compiler would reject, in their own file or in those that import it.

import type { API, CompilerOptions } from 'typescript/sync';
import { sumBy } from '../../base/collections.js';
import { memoise } from '../../base/memo.js';
import type { Mutant } from '../../model/mutant.js';
import type { Range, TypeCondition } from '../../syntax/operator.js';
import type { ParsedSource } from '../../syntax/parse.js';
import { Bodies, blanked } from './bodies.js';
import { type Answer, type Check, isCheck } from './check.js';
import type { Copy } from './copy.js';
import { dependentsIn } from './dependents.js';
import { steersFlow } from './flow-calls.js';
import { Imports } from './imports.js';
import { applyGroup, checkGroup, type Group, groupsOf } from './mutant-groups.js';
import { type CopyOf, Programs, type Variant } from './programs.js';
import { confine, type Scripts, scriptsOf } from './regions.js';
import { SingleChecks } from './single-checks.js';
import type { Tsconfig } from './tsconfigs.js';
import { holds } from './type-conditions.js';

/** Some mutants of one file. `path` is absolute. */
export interface Subject {
  readonly path: string;
  readonly parsed: ParsedSource;
  readonly mutants: readonly Mutant[];
}

/** Gives what `ask` gives, or nothing if the compiler's process has failed. */
export type Attempt = <Result>(ask: () => Result) => Result | undefined;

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

/** A program forgets nothing that it has checked. To bound memory, its copies have about this many characters at most. */
const PROGRAM_CHARACTERS = 6_000_000;

export class Compiler {
  readonly options: CompilerOptions;
  readonly #imports: Imports;
  readonly #programs: Programs;
  readonly #plain = new Map<string, Variant>();
  #singles: SingleChecks;
  #plainCopyOf?: CopyOf;

  constructor(
    api: API,
    config: Tsconfig,
    private readonly attempt: Attempt,
  ) {
    this.options = config.options;
    this.#imports = new Imports(api, config);
    this.#programs = new Programs(api, config.options, this.#imports);
    this.#singles = new SingleChecks(this.#imports);
  }

  /** Names a file that it will be asked about. Naming all of them first lets one program answer for all. */
  add(path: string, source: string): void {
    this.#plain.set(path, new Map([[path, source]]));
    this.#plainCopyOf = undefined;
  }

  /** Forgets the files so far, and frees the memory that they have taken. */
  release(): void {
    this.#plain.clear();
    this.#singles = new SingleChecks(this.#imports);
    this.attempt(() => this.#programs.close());
  }

  meets(path: string, typeCondition: TypeCondition<Range>): boolean {
    return this.attempt(() => holds(typeCondition, this.#plainCopy(path))) ?? Boolean(typeCondition.likely);
  }

  /** `onChecked` is told of each mutant that is done. */
  rejected(subjects: readonly Subject[], onChecked: () => void): Mutant[] {
    const rejected: Mutant[] = [];
    this.attempt(() => {
      for (const { mutant, compiles } of this.#answers(subjects.flatMap((subject) => this.#checksOf(subject)))) {
        if (!compiles) rejected.push(mutant);
        onChecked();
      }
    });
    return rejected;
  }

  /** Runs the checks, and those that they lead to, with as many in each program as fit. */
  *#answers(first: readonly (Answer | Check)[]): Generator<Answer> {
    const waiting = first.filter(isCheck);
    yield* first.filter((one): one is Answer => !isCheck(one));
    while (waiting.length > 0) {
      const checks = waiting.splice(0, countThatFits(waiting));
      const copyOf = this.#programs.compile('checks', new Set(checks.flatMap(({ variants }) => variants)));
      for (const check of checks)
        for (const next of check.run(copyOf)) {
          if (isCheck(next)) waiting.push(next);
          else yield next;
        }
    }
  }

  #checksOf({ path, parsed, mutants }: Subject): (Answer | Check)[] {
    const { source } = parsed;
    const { scripts, bodies, dependentsOf } = outlineOf(parsed) as Outline;
    const found = confine(scripts, mutants, this.options, (callee) => steersFlow(callee, this.#plainCopy(path)));
    const alone = (mutant: Mutant, dependents?: readonly Range[]): Check =>
      this.#singles.of({ path, source, bodies, mutant, dependents });
    const together = (group: Group): Check => {
      const blanks = bodies.unneeded(group.flatMap(({ core, region, elsewhere }) => [core ?? region, ...elsewhere]));
      const plain = this.#plain.get(path) as Variant;
      const mutated = new Map([[path, applyGroup(blanked(source, blanks), group)]]);
      return {
        variants: [plain, mutated],
        run(copyOf) {
          const answers = new Map(checkGroup(source, copyOf(plain, path), copyOf(mutated, path), group));
          return group.map(({ mutant, name }) => {
            const compiles = answers.get(mutant);
            return compiles === undefined ? alone(mutant, name && dependentsOf(mutant.range)) : { mutant, compiles };
          });
        },
      };
    };
    const placed = new Set([...found.rejected, ...found.confined.map(({ mutant }) => mutant)]);
    const others = mutants.filter((mutant) => !placed.has(mutant));
    return [
      ...found.rejected.map((mutant) => ({ mutant, compiles: false })),
      ...groupsOf(found.confined).map(together),
      ...others.map((mutant) => alone(mutant)),
    ];
  }

  #plainCopy(path: string): Copy {
    this.#plainCopyOf ??= this.#programs.compile('questions', new Set(this.#plain.values()));
    return this.#plainCopyOf(this.#plain.get(path) as Variant, path);
  }
}

/** How many of the first checks go into one program. */
function countThatFits(checks: readonly Check[]): number {
  const variants = new Set<Variant>();
  let room = PROGRAM_CHARACTERS;
  const index = checks.findIndex((check) => {
    if (room <= 0) return true;
    for (const variant of check.variants.filter((one) => !variants.has(one))) {
      variants.add(variant);
      room -= sumBy([...variant.values()], ({ length }) => length);
    }
    return false;
  });
  return index < 0 ? checks.length : index;
}
