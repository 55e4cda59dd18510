// The order in which a run tries its mutants.
import type { Engine } from '../engine/engine.js';
import type { Mutant, PlannedFile } from '../model/mutant.js';

/**
 * Those that no journey reaches come first, since they need no trial. Under a budget the rest go by the planner's
 * tier, and within a tier the cheapest first. Otherwise likely survivors come next, since their passes spare later
 * kills some repeats, and then the dearest, so that no slot is left with a long one at the end.
 */
export function inTrialOrder(
  { instrumented, history }: Engine,
  files: readonly PlannedFile[],
  mutants: readonly Mutant[],
  budgeted: boolean,
): Mutant[] {
  const wanted = new Set(mutants);
  const reached = instrumented.sites.filter((site) => wanted.has(site.mutant) && history.reaching(site).length > 0);
  const ranked = reached.map((site) => {
    const tier = Math.round(files[site.file]?.priorities?.get(site.mutant.id)?.rank ?? 0);
    return { mutant: site.mutant, tier, cost: history.costOf(site), survives: Number(history.neverDiffered(site)) };
  });
  ranked.sort((a, b) => (budgeted ? a.tier - b.tier || a.cost - b.cost : b.survives - a.survives || b.cost - a.cost));
  const later = new Set(ranked.map(({ mutant }) => mutant));
  return [...mutants.filter((mutant) => !later.has(mutant)), ...later];
}
