// Chooses the journeys for a trial, always in suite order.
import type { SuiteJourney } from '../runners/runner.js';
import type { Sighting } from './sightings.js';

type Journeys = readonly SuiteJourney[];

/** About what it costs to start a twin once more. */
export const restartMs = 500;

export function costOf(usual: ReadonlyMap<string, { readonly ms: number }>, journeys: Journeys): number {
  return journeys.reduce((sum, { id }) => sum + (usual.get(id)?.ms ?? 0), 0);
}

/** The journeys that reach a site: those that run it, and those that depend on one that does. */
export function reaching(suite: Journeys, sighting: Sighting): Journeys {
  if (sighting.shared) return suite;
  const reached = new Set<string>();
  return suite.filter(({ id, file, needs }) => {
    const reaches = sighting.journeys.has(id) || sighting.files.has(file) || needs.some((need) => reached.has(need));
    if (reaches) reached.add(id);
    return reaches;
  });
}

/** These, and all that must run before them. */
export function withNeeds(suite: Journeys, journeys: Journeys): Journeys {
  const wanted = new Set(journeys.map(({ id }) => id));
  for (const { id, needs } of suite.toReversed()) if (wanted.has(id)) for (const need of needs) wanted.add(need);
  return suite.filter(({ id }) => wanted.has(id));
}

/** These, and all that must run before and after them. */
export function complete(suite: Journeys, journeys: Journeys): Journeys {
  const wanted = new Set(withNeeds(suite, journeys).flatMap(({ id, cleanup }) => [id, ...cleanup]));
  return suite.filter(({ id }) => wanted.has(id));
}

/** These, and what comes earlier in the file of each that is `leaning`: a dependency that nobody declared is mostly there. */
export function withSupport(suite: Journeys, journeys: Journeys, leaning: ReadonlySet<string>): Journeys {
  const support = journeys
    .filter(({ id }) => leaning.has(id))
    .flatMap(({ id, file, project }) => {
      const own = suite.filter((other) => other.file === file && other.project === project);
      return own.slice(
        0,
        own.findIndex((other) => other.id === id),
      );
    });
  return support.length > 0 ? complete(suite, [...journeys, ...support]) : journeys;
}

/** These, and all that find what these leave in the runner's memory. */
export function sharingMemory(suite: Journeys, journeys: Journeys): Journeys {
  const memories = new Set(journeys.map(({ suite: index, memory }) => `${index} ${memory}`));
  return suite.filter(({ suite: index, memory }) => memories.has(`${index} ${memory}`));
}

/** What to run again on a warm twin to repeat a journey: set-up projects have done their work, a serial group has not. */
export function repeatable(suite: Journeys, journey: SuiteJourney): Journeys {
  return withNeeds(suite, [journey]).filter(
    ({ file, project }) => file === journey.file && project === journey.project,
  );
}
