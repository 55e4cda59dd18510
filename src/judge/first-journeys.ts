// The few journeys that are tried on a mutant before the rest, where they are likely to settle it sooner.
import { type Journeys, withSetupAndTeardown } from '../runners/dependencies.js';
import { costOf, reaching, restartMs } from '../slot/selection.js';
import type { JudgeInput, MutantAttempts } from './mutant-attempts.js';

export type MappedSite = Pick<JudgeInput, 'site' | 'coverage' | 'hasUnprobedCode'>;

/** Throughout the map, the mutant would have done just as the original did, so no journey can tell them apart. */
export function neverDiffered({ site, coverage, hasUnprobedCode }: MappedSite): boolean {
  return site.comparesValues && !coverage.differed && !hasUnprobedCode;
}

export function firstJourneys({ input, sources }: MutantAttempts): Journeys | undefined {
  const { suite, coverage, killers, usualTimes, exact } = input;
  if (exact) return undefined;
  const reach = reaching(suite, coverage);
  if (neverDiffered(input) && sources === 'switched') {
    // All that is left to show is that the mutant can be switched on, so the cheapest journey that runs it will do.
    const running = reach.filter(({ id }) => coverage.journeys.has(id));
    const byCost = (running.length > 0 ? running : reach).toSorted(
      (a, b) => costOf(usualTimes, [a]) - costOf(usualTimes, [b]),
    );
    return withSetupAndTeardown(suite, byCost.slice(0, 1));
  }

  const known = reach.find(({ id }) => killers.includes(id));
  const likely = known ?? reach.find(({ id }) => coverage.journeys.get(id)?.differed);
  if (!likely) return undefined;
  const alone = withSetupAndTeardown(suite, [likely]);
  const upToIt = withSetupAndTeardown(suite, reach.slice(0, reach.indexOf(likely) + 1));
  const savedMs = costOf(usualTimes, upToIt) - costOf(usualTimes, alone);
  // A mere guess is worth its own trial only if it saves more than it costs when it is wrong.
  return savedMs > (known ? 0 : costOf(usualTimes, alone) + restartMs) ? alone : undefined;
}
