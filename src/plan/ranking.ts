// Orders a line's candidates, best first. docs/operators.md states the order.
import { createHash } from 'node:crypto';
import { operators } from '../../operators/index.js';
import type { Candidate } from '../candidates/candidates.js';
import type { Mutant, Priority } from '../model/mutant.js';
import { tiers } from '../syntax/operator.js';
import { Distance } from './edits.js';
import { doubtOf, GRAVE_DOUBT } from './pointless/doubtful.js';

export interface Ranking {
  /** Settles ties. Without one, the first in the line wins. */
  readonly seed?: number;
  /** A project's own preference: how many tiers to move a mutant up, or down if negative. Fractions count. */
  readonly adjust?: (mutant: Mutant) => number;
}

const ORDER = new Map(operators.map(({ name }, index) => [name, index]));
/** At the top of a module, these are likelier to stop the app from starting than to change what it does. */
const FATAL_AT_LOAD = new Set([
  'remove-statement',
  'drop-argument',
  'empty-value',
  'empty-string',
  'empty-block',
  'bypass',
]);

export function priorityOf(candidate: Candidate, { adjust }: Ranking): Priority {
  const { mutant, tier, nodePath } = candidate;
  const atLoad = !nodePath.getFunctionParent();
  const doubt = atLoad && FATAL_AT_LOAD.has(mutant.operator) ? 1 : doubtOf(candidate);
  return { rank: tiers.indexOf(tier) + doubt - (adjust?.(mutant) ?? 0), atLoad };
}

/** `distanceOf` says how far a break is from what the author changed. */
export function rank(
  candidates: readonly Candidate[],
  { seed, adjust }: Ranking = {},
  distanceOf: (candidate: Candidate) => number = () => Distance.hits,
): Candidate[] {
  const keyOf = (candidate: Candidate, { mutant } = candidate): number[] => [
    doubtOf(candidate) < GRAVE_DOUBT ? distanceOf(candidate) : Math.max(distanceOf(candidate), Distance.around),
    priorityOf(candidate, { adjust }).rank,
    ORDER.get(mutant.operator) ?? ORDER.size,
    seed === undefined ? 0 : createHash('sha256').update(`${seed}:${mutant.id}`).digest().readUInt32BE(),
  ];
  return candidates
    .map((candidate) => ({ candidate, key: keyOf(candidate) }))
    .sort((a, b) => a.key.map((part, index) => part - (b.key[index] ?? 0)).find((gap) => gap !== 0) ?? 0)
    .map(({ candidate }) => candidate);
}
