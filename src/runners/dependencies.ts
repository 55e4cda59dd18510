// Adds to some journeys those that they declare a need for: set-up projects, serial groups and teardowns.
import type { SuiteJourney } from './runner.js';

/** In suite order. */
export type Journeys = readonly SuiteJourney[];

/** These, and all that must run before them. */
export function withPrerequisites(suite: Journeys, journeys: Journeys): Journeys {
  const wanted = new Set(journeys.map(({ id }) => id));
  for (const { id, needs } of suite.toReversed()) if (wanted.has(id)) for (const need of needs) wanted.add(need);
  return suite.filter(({ id }) => wanted.has(id));
}

/** These, and all that must run before and after them. */
export function withSetupAndTeardown(suite: Journeys, journeys: Journeys): Journeys {
  const wanted = new Set(withPrerequisites(suite, journeys).flatMap(({ id, cleanup }) => [id, ...cleanup]));
  return suite.filter(({ id }) => wanted.has(id));
}

/** Those that cannot run once this one has failed. */
export function dependentsOf(suite: Journeys, journey: SuiteJourney): Journeys {
  const failed = new Set([journey.id]);
  return suite.filter(({ id, needs }) => needs.some((need) => failed.has(need)) && failed.add(id));
}

/** The ids of those in set-up and teardown projects, whose job is not to check anything. */
export function setupJourneysOf(suite: Journeys): Set<string> {
  const projects = new Map(suite.map(({ id, project }) => [id, project]));
  return new Set(
    suite.flatMap(({ project, needs, cleanup }) => [...needs.filter((id) => projects.get(id) !== project), ...cleanup]),
  );
}
