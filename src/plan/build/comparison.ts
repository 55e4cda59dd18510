// Compares what the compiler makes of one mutant, alone in its variant, with what it makes of the plain files.
import type { Mutant } from '../../model/mutant.js';
import type { Range } from '../../syntax/operator.js';
import { errorsIn, isAboutUnusedName, isIn, signatureOf } from './outcome.js';
import { hasNewProblem } from './problems.js';
import type { Signatures } from './reach.js';
import type { ts } from './typescript.js';
import type { Copies } from './variants.js';

/** A mutant that has a copy of the file to itself. `path` is absolute. */
export interface Single {
  readonly path: string;
  readonly mutant: Mutant;
  /** All the code of its file that it can affect. Without them, the whole file is checked. */
  readonly dependents?: readonly Range[];
}

/** The first file to which the mutant brings a new error, or else the declarations that importers see. */
export type Comparison = { readonly broken: string } | { readonly signatures: readonly Signatures[] };

/** Checks the files at `paths`, in that order. */
export function compare(
  program: ts.Program,
  plain: Copies,
  mutated: Copies,
  paths: readonly string[],
  { path: mutatedPath, mutant, dependents }: Single,
  isImported: (path: string) => boolean,
): Comparison {
  const fails = (path: string): boolean => {
    // Only the whole of the mutant's own file can show that it leaves a name unused.
    const mindsUnused = path === mutatedPath && !dependents;
    const errorCodes = (file: ts.SourceFile, ranges?: readonly Range[]): number[] =>
      errorsIn(program, file, ranges)
        .filter((problem) => mindsUnused || !isAboutUnusedName(problem))
        .filter((problem) => !ranges || ranges.some((range) => isIn(range, problem)))
        .map(({ code }) => code);
    const ranges = path === mutatedPath ? dependents : undefined;
    const after = errorCodes(
      mutated.of(path),
      ranges?.map((range) => movedBy(mutant, range)),
    );
    return after.length > 0 && hasNewProblem(errorCodes(plain.of(path), ranges), after);
  };
  const broken = paths.find(fails);
  if (broken) return { broken };
  const signaturesOf = (path: string): Signatures => {
    if (!isImported(path)) return { path, before: '', after: '' };
    return { path, before: signatureOf(program, plain.of(path)), after: signatureOf(program, mutated.of(path)) };
  };
  return { signatures: paths.map(signaturesOf) };
}

function movedBy({ range, original, replacement }: Mutant, [start, end]: Range): Range {
  const move = (offset: number): number => (offset < range[1] ? offset : offset + replacement.length - original.length);
  return [move(start), move(end)];
}
