// A mutant that only keeps the app from starting says nothing of the journeys, so its line's next candidate is tried.
import type { Verdicts } from '../engine/judge-all.js';
import type { Mutant, PlannedFile } from '../model/mutant.js';
import type { JudgedMutant } from '../model/report.js';

/** Each planned mutant, followed by the candidates that may take its place. */
export type MutantsWithFallbacks = readonly (readonly [Mutant, ...Mutant[]])[];

export function withFallbacks({ mutants, fallbacks }: PlannedFile): MutantsWithFallbacks {
  return mutants.map((mutant) => [mutant, ...(fallbacks?.get(mutant.id) ?? [])]);
}

/** For each line that is not settled yet, the candidate to try now. */
export function nextToTry(lines: MutantsWithFallbacks, verdicts: Verdicts): Mutant[] {
  return lines.flatMap((candidates) => {
    const next = candidates.find(({ id }) => !stopsStart(verdicts.get(id)));
    return next && !verdicts.has(next.id) ? next : [];
  });
}

/** By the planned mutant's id. It keeps its own kill unless a later candidate was killed by a journey, or survived. */
export function chosenVerdicts(lines: MutantsWithFallbacks, verdicts: Verdicts): Verdicts {
  const chosen = lines.flatMap(([planned, ...later]): [string, JudgedMutant][] => {
    const own = verdicts.get(planned.id);
    const next = later.map(({ id }) => verdicts.get(id)).find((judged) => !stopsStart(judged));
    const isBetter = stopsStart(own) && (next?.verdict.kind === 'killed' || next?.verdict.kind === 'survived');
    return own ? [[planned.id, isBetter ? { ...next, replaces: planned.id } : own]] : [];
  });
  return new Map(chosen);
}

function stopsStart(judged: JudgedMutant | undefined): boolean {
  return judged?.verdict.kind === 'killed' && judged.verdict.stopsStart === true;
}
