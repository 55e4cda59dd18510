// Leaves whole files out of a run of the suite, for runners that learn of a file's journeys only by running it.
import { sourceKey } from './hosted/protocol.cjs';
import type { SkippableJourneys, SuiteJourney } from './runner.js';

/** The journeys of the files in which every journey may be left out. */
export function inSkippableFiles({ suite, ids }: SkippableJourneys): SuiteJourney[] {
  const needed = new Set(suite.filter(({ id }) => !ids.has(id)).map(sourceKey));
  return suite.filter((journey) => !needed.has(sourceKey(journey)));
}

/** The whole suite: the files in the order that they had, and new ones last. */
export function rejoined(skippable: SkippableJourneys, ran: readonly SuiteJourney[]): SuiteJourney[] {
  const files = [...new Set([...skippable.suite, ...ran].map(sourceKey))];
  const places = new Map(files.map((key, index) => [key, index]));
  const placeOf = (journey: SuiteJourney): number => places.get(sourceKey(journey)) as number;
  return [...inSkippableFiles(skippable), ...ran].sort((a, b) => placeOf(a) - placeOf(b));
}
