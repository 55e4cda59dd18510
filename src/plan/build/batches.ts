// Splits copies of files over several programs, to bound memory.
import type { Check } from './compiler.js';

/** How much source one program holds in copies. */
const MAX_CHARACTERS = 1_500_000;

/** `size` is the number of characters that each item brings. */
export function chunks<Item>(items: readonly Item[], size: number): Item[][] {
  const most = Math.ceil(MAX_CHARACTERS / Math.max(size, 1));
  return Array.from({ length: Math.ceil(items.length / most) }, (_, index) =>
    items.slice(index * most, (index + 1) * most),
  );
}

export function batches(checks: readonly Check[]): Check[][] {
  const all: Check[][] = [];
  let room = 0;
  for (const check of checks) {
    const size = check.source.length * (1 + check.importers.length);
    for (const mutants of chunks(check.mutants, size)) {
      if (room < size * mutants.length) {
        all.push([]);
        room = MAX_CHARACTERS;
      }
      all.at(-1)?.push({ ...check, mutants });
      room -= size * mutants.length;
    }
  }
  return all;
}
