// The order in which to try mutants when there may not be time for them all.
import type { PlannedFile } from '../plan/mutant.js';
import type { Site } from './sites.js';

/** The planner's best tier first, and within a tier the cheapest. */
export function mostTellingFirst(
  sites: readonly Site[],
  planned: readonly PlannedFile[],
  costOf: (site: Site) => number,
): Site[] {
  return sites
    .map((site) => ({ site, rank: planned[site.file]?.outlooks?.get(site.mutant.id)?.rank ?? 0, cost: costOf(site) }))
    .sort((a, b) => Math.round(a.rank) - Math.round(b.rank) || a.cost - b.cost)
    .map(({ site }) => site);
}
