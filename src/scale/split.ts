// Splits a plan's mutants into shards. Shards never talk, so the split rests only on what the commit says.
import type { Plan } from '../model/mutant.js';

/** `index` counts from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

export const mostShards = 1000;

/**
 * The expected cost of each mutant, by id, in the plan's order. A known killer is tried first and settles the mutant,
 * while a line that runs at load is reached by every journey.
 */
export function expectedCosts(plan: Pick<Plan, 'files'>, knownKills: ReadonlySet<string>): Map<string, number> {
  const costs = plan.files.flatMap(({ mutants, priorities }) =>
    mutants.map(({ id }) => [id, knownKills.has(id) ? 1 : priorities?.get(id)?.atLoad ? 6 : 2] as const),
  );
  return new Map(costs);
}

/**
 * The costliest goes first, each to the shard with the least so far. Neighbouring lines tend to share their journeys,
 * and so their true cost: equals keep their order, which spreads them over the shards.
 */
export function split(costs: ReadonlyMap<string, number>, count: number): Set<string>[] {
  const shards = Array.from({ length: count }, () => ({ ids: new Set<string>(), load: 0 }));
  for (const [id, cost] of [...costs].sort(([, a], [, b]) => b - a)) {
    const lightest = shards.reduce((best, shard) => (shard.load < best.load ? shard : best));
    lightest.ids.add(id);
    lightest.load += cost;
  }
  return shards.map(({ ids }) => ids);
}
