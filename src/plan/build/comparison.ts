// Compares what the compiler makes of one mutant, alone in its variant, with what it makes of the plain files.
import type { Mutant } from '../../model/mutant.js';
import type { Range } from '../../syntax/operator.js';
import { errorsIn, isAboutUnusedName, isIn, signatureOf } from './outcome.js';
import { hasNewProblem } from './problems.js';
import type { Compiled, Variant } from './program-variants.js';
import { type Reach, reachOf } from './reach.js';
import type { ts } from './typescript.js';

/**
 * The function that it gives returns nothing for a variant with a new error. Of the `mutatedPath` it checks only
 * the `dependents` of the mutant, if they are known.
 */
export function comparison(
  { program, sourceOf }: Compiled,
  plain: Variant,
  mutatedPath: string,
  isImported: boolean,
): (variant: Variant, mutant: Mutant, dependents?: readonly Range[]) => Reach | undefined {
  const errorCodes = (file: ts.SourceFile, ranges?: readonly Range[]): number[] =>
    errorsIn(program, file, ranges)
      .filter((problem) => !ranges || (!isAboutUnusedName(problem) && ranges.some((range) => isIn(range, problem))))
      .map(({ code }) => code);
  const signatures = new Map<string, string>();
  const signatureBefore = (path: string): string => {
    if (!signatures.has(path)) signatures.set(path, signatureOf(program, sourceOf(plain, path)));
    return signatures.get(path) as string;
  };

  return (variant, mutant, dependents) => {
    const fails = (path: string): boolean => {
      const ranges = path === mutatedPath ? dependents : undefined;
      const after = errorCodes(
        sourceOf(variant, path),
        ranges?.map((range) => movedBy(mutant, range)),
      );
      return after.length > 0 && hasNewProblem(errorCodes(sourceOf(plain, path), ranges), after);
    };
    const paths = [...plain.keys()];
    if (paths.some(fails)) return undefined;
    return reachOf(
      (isImported ? paths : []).map((path) => ({
        path,
        before: signatureBefore(path),
        after: signatureOf(program, sourceOf(variant, path)),
      })),
    );
  };
}

function movedBy({ range, original, replacement }: Mutant, [start, end]: Range): Range {
  const move = (offset: number): number => (offset < range[1] ? offset : offset + replacement.length - original.length);
  return [move(start), move(end)];
}
