// A seeded sample, and how far a score from one can be trusted.
import { createHash } from 'node:crypto';

/** The first N items of the result are a fair sample, for any N. An item keeps its rank when others come and go. */
export function shuffled<Item>(items: readonly Item[], idOf: (item: Item) => string, seed = 0): Item[] {
  return items
    .map((item) => ({
      item,
      rank: createHash('sha256')
        .update(`${seed} ${idOf(item)}`)
        .digest('hex'),
    }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ item }) => item);
}

const z = 1.959964;

/** Wilson's 95% interval, narrowed because a sample takes no mutant twice. `judged` is at least 1. */
export function intervalOf(killed: number, judged: number, population: number): [low: number, high: number] {
  const share = killed / judged;
  if (judged >= population) return [share, share];
  const n = (judged * (population - 1)) / (population - judged);
  const middle = (share + z ** 2 / (2 * n)) / (1 + z ** 2 / n);
  const reach = (z * Math.sqrt((share * (1 - share)) / n + z ** 2 / (4 * n ** 2))) / (1 + z ** 2 / n);
  return [Math.max(0, Math.min(share, middle - reach)), Math.min(1, Math.max(share, middle + reach))];
}
