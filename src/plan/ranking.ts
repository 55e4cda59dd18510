// Orders a line's candidates, best first. docs/operators.md states the order.
import { createHash } from 'node:crypto';
import { operators } from '../../operators/index.js';
import type { Candidate } from '../candidates/candidates.js';
import type { Mutant, Priority } from '../model/mutant.js';
import { tiers } from '../syntax/operator.js';

export interface Ranking {
  /** Settles ties. Without one, the first in the line wins. */
  readonly seed?: number;
  /** A project's own preference: how many tiers to move a mutant up, or down if negative. Fractions count. */
  readonly adjust?: (mutant: Mutant) => number;
}

const ORDER = new Map(operators.map(({ name }, index) => [name, index]));
/** At the top of a module, these are likelier to stop the app from starting than to change what it does. */
const FATAL_AT_LOAD = new Set(['remove-statement', 'drop-argument', 'empty-value', 'empty-string', 'empty-block']);

/** A component that is given `null` for an object is likelier to throw than to show something wrong. */
function losesObject({ operator, original, replacement }: Mutant): boolean {
  const isFlag = /\b(is|has|can|should|show|hide)[A-Z]/.test(original);
  return operator === 'empty-binding' && /\b(null|undefined)[)}]?$/.test(replacement) && !isFlag;
}

export function priorityOf({ mutant, tier, site }: Candidate, { adjust }: Ranking): Priority {
  const atLoad = !site.getFunctionParent();
  const fatal = atLoad && FATAL_AT_LOAD.has(mutant.operator);
  return {
    rank:
      tiers.indexOf(tier) +
      (fatal || losesObject(mutant) || mutant.operator === 'optional-chain' ? 1 : 0) -
      (adjust?.(mutant) ?? 0),
    atLoad,
  };
}

/** `distanceOf` says how far a break is from what the author changed. */
export function rank(
  candidates: readonly Candidate[],
  { seed, adjust }: Ranking = {},
  distanceOf: (candidate: Candidate) => number = () => 0,
): Candidate[] {
  const keyOf = (candidate: Candidate, { mutant } = candidate): number[] => [
    distanceOf(candidate),
    priorityOf(candidate, { adjust }).rank,
    ORDER.get(mutant.operator) ?? ORDER.size,
    seed === undefined ? 0 : createHash('sha256').update(`${seed}:${mutant.id}`).digest().readUInt32BE(),
  ];
  return candidates
    .map((candidate) => ({ candidate, key: keyOf(candidate) }))
    .sort((a, b) => a.key.map((part, index) => part - (b.key[index] ?? 0)).find((gap) => gap !== 0) ?? 0)
    .map(({ candidate }) => candidate);
}
