// Runs the operators on a text, with no project round it.
import { findCandidates } from '../../src/plan/candidates.js';
import { applyEdit } from '../../src/plan/edit/apply.js';
import type { Mutant } from '../../src/plan/mutant.js';
import { parseSource } from '../../src/plan/parse.js';

/** Every mutant that needs no word from the compiler. */
export function mutantsOf(source: string, path = 'app.tsx'): Mutant[] {
  const lines = source.split(/[\n\r\u2028\u2029]/).map((_, index) => index + 1);
  return findCandidates(parseSource(path, source), lines).flatMap(({ mutant, premise }) => (premise ? [] : [mutant]));
}

export function mutatedBy(operator: string, source: string): string[] {
  return mutantsOf(source).flatMap((mutant) => (mutant.operator === operator ? [applyEdit(source, mutant)] : []));
}
