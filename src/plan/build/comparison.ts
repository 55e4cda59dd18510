// Compares what the compiler makes of one mutant, alone in its variant, with what it makes of the plain files.
import type { Mutant } from '../../model/mutant.js';
import type { Range } from '../../syntax/operator.js';
import { errorsIn, isAboutUnusedName, isIn, type Problem } from './outcome.js';
import { hasNewProblem } from './problems.js';
import type { ts } from './typescript.js';

/** A mutant that has a copy of the file to itself. `path` is absolute. */
export interface Single {
  readonly path: string;
  readonly mutant: Mutant;
  /** All the code of its file that it can affect. Without them, the whole file is checked. */
  readonly dependents?: readonly Range[];
}

/** `plain` is asked for only if the copy has an error. */
export function breaksOwnFile(
  program: ts.Program,
  plain: () => ts.SourceFile,
  mutated: ts.SourceFile,
  { mutant, dependents }: Single,
): boolean {
  // Only the whole file can show that the mutant leaves a name unused.
  const errorCodes = (file: ts.SourceFile, ranges?: readonly Range[]): number[] =>
    errorsIn(program, file, ranges)
      .filter((problem) => !ranges || (!isAboutUnusedName(problem) && ranges.some((range) => isIn(range, problem))))
      .map(({ code }) => code);
  const moved = dependents?.map((range) => movedBy(mutant, range));
  const after = errorCodes(mutated, moved);
  return after.length > 0 && hasNewProblem(errorCodes(plain(), dependents), after);
}

/** Without `uses`, the whole file is checked. With them, an error counts wherever the check comes across it. */
export function breaksImporter(
  program: ts.Program,
  plain: () => ts.SourceFile,
  mutated: ts.SourceFile,
  uses: readonly Range[] | undefined,
): boolean {
  const after = errorsIn(program, mutated, uses).filter((problem) => !isAboutUnusedName(problem));
  if (after.length === 0) return false;
  const before = errorsIn(program, plain(), uses && [...uses, ...after.map(({ start }): Range => [start, start + 1])]);
  const spell = ({ code, start }: Problem): string => (uses ? `${code} at ${start}` : `${code}`);
  return hasNewProblem(before.map(spell), after.map(spell));
}

function movedBy({ range, original, replacement }: Mutant, [start, end]: Range): Range {
  const move = (offset: number): number => (offset < range[1] ? offset : offset + replacement.length - original.length);
  return [move(start), move(end)];
}
