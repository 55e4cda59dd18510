// The few journeys that are tried on a mutant before the rest, where they are likely to settle it sooner.
import type { SuiteJourney } from '../runners/runner.js';
import type { Brief, Inquiry } from './inquiry.js';
import { complete, costOf, reaching, restartMs } from './selection.js';

type Journeys = readonly SuiteJourney[];

/** Throughout the map, the mutant would have done just as the original did, so no journey can tell them apart. */
export function neverDiffered({ site, sighting, blind }: Brief): boolean {
  return site.observed && !sighting.differed && !blind;
}

export function openingFor({ brief, baked }: Inquiry): Journeys | undefined {
  const { suite, sighting, killers = [], usual, exact } = brief;
  const reach = reaching(suite, sighting);
  const cheapestOf = (journeys: Journeys): Journeys | undefined =>
    journeys.length === 0
      ? undefined
      : complete(suite, [journeys.reduce((a, b) => (costOf(usual, [b]) < costOf(usual, [a]) ? b : a))]);
  if (exact) return undefined;
  // All that is left to show is that the mutant can be switched on.
  if (neverDiffered(brief) && !baked)
    return cheapestOf(reach.filter(({ id }) => sighting.journeys.has(id))) ?? cheapestOf(reach);

  const known = reach.find(({ id }) => killers.includes(id));
  const likely = known ?? reach.find(({ id }) => sighting.journeys.get(id)?.differed);
  if (!likely) return undefined;
  const alone = complete(suite, [likely]);
  const savedMs = costOf(usual, complete(suite, reach.slice(0, reach.indexOf(likely) + 1))) - costOf(usual, alone);
  return savedMs > (known ? 0 : costOf(usual, alone) + restartMs) ? alone : undefined;
}
