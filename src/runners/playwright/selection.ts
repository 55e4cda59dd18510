// Chooses the tests of a request out of the suite as it is now listed.
import { withSetupAndTeardown } from '../dependencies.js';
import type { RunRequest, SuiteJourney } from '../runner.js';
import { fingerprintOf, type Test } from './suite.js';

export interface Selection {
  readonly tests: readonly Test[];
  /** The tests among them that their file did not declare for the map: rows that a mutant has added to a table. */
  readonly added: ReadonlySet<string>;
  /** The journeys that were asked for, and that their file no longer declares. */
  readonly gone: readonly SuiteJourney[];
}

const sourceOf = ({ file, project }: SuiteJourney): string => `${project}\n${file}`;

export function select(tests: readonly Test[], { journeys, skippable }: RunRequest): Selection {
  const suite = tests.map(({ journey }) => journey);
  const unskipped = (): readonly SuiteJourney[] => suite.filter(({ id }) => !skippable?.ids.has(id));
  const asked = journeys === 'all' ? withSetupAndTeardown(suite, unskipped()) : journeys;
  const wanted = new Set(asked.map(({ id }) => id));
  const listed = new Set(suite.map(({ id }) => id));
  // Only a suite whose listing depends on the app has keys.
  const keyed = asked.filter((journey) => journey.key.includes(fingerprintOf(journey)));
  const keys = new Map(keyed.map((journey) => [sourceOf(journey), journey.key]));
  const isNew = (journey: SuiteJourney): boolean =>
    keys.get(sourceOf(journey))?.includes(fingerprintOf(journey)) === false;
  const added = new Set(suite.filter(isNew).map(({ id }) => id));
  return {
    tests: tests.filter(({ journey }) => wanted.has(journey.id) || added.has(journey.id)),
    added,
    gone: keyed.filter(({ id }) => !listed.has(id)),
  };
}
