// Orders a line's candidates, best first. docs/operators.md states the order.
import { createHash } from 'node:crypto';
import { operators } from '../../operators/index.js';
import type { Candidate } from './candidates.js';
import type { Mutant, Outlook } from './mutant.js';
import { tiers } from './operator.js';

export interface Ranking {
  /** Settles ties. Without one, the first in the line wins. */
  readonly seed?: number;
  /** A project's own preference: how many tiers to move a mutant up, or down if negative. Fractions count. */
  readonly adjust?: (mutant: Mutant) => number;
}

const ORDER = new Map(operators.map(({ name }, index) => [name, index]));
/** At the top of a module, these are likelier to stop the app from starting than to change what it does. */
const FATAL_AT_LOAD = new Set(['remove-statement', 'drop-argument', 'empty-value', 'empty-string', 'empty-block']);

export function outlookOf({ mutant, tier, site }: Candidate, { adjust }: Ranking): Outlook {
  const atLoad = !site.getFunctionParent();
  const fatal = atLoad && FATAL_AT_LOAD.has(mutant.operator);
  return { rank: tiers.indexOf(tier) + (fatal ? 1 : 0) - (adjust?.(mutant) ?? 0), atLoad };
}

export function rank(candidates: readonly Candidate[], { seed, adjust }: Ranking = {}): Candidate[] {
  const keyOf = (candidate: Candidate, { mutant } = candidate): number[] => [
    outlookOf(candidate, { adjust }).rank,
    ORDER.get(mutant.operator) ?? ORDER.size,
    seed === undefined ? 0 : createHash('sha256').update(`${seed}:${mutant.id}`).digest().readUInt32BE(),
  ];
  return candidates
    .map((candidate) => ({ candidate, key: keyOf(candidate) }))
    .sort((a, b) => a.key.map((part, index) => part - (b.key[index] ?? 0)).find((gap) => gap !== 0) ?? 0)
    .map(({ candidate }) => candidate);
}
