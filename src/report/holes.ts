// The survivors in the order in which they are read: hole by hole, and first those that a user could have seen.
import { groupBy } from '../base/collections.js';
import { count } from '../base/text.js';
import type { Report } from '../model/report.js';
import type { Hole } from '../model/verdict.js';
import { mutantsToShow, type ShownMutant } from './shown-mutants.js';

/** One survivor, or several that are one hole. The first speaks for them all. */
export type ShownHole = readonly [ShownMutant, ...ShownMutant[]];

const viewsOf = ({ mutant }: ShownMutant): number => mutant.traffic?.views ?? 0;
const isHidden = ({ mutant: { verdict } }: ShownMutant): number =>
  Number(!(verdict.kind === 'survived' && verdict.difference));

export function holeOf({ mutant: { verdict } }: Pick<ShownMutant, 'mutant'>): Hole | undefined {
  return verdict.kind === 'survived' ? verdict.hole : undefined;
}

/** Where the user has given the app's traffic, that counts for more. */
export function holesToShow(report: Pick<Report, 'files'>): ShownHole[] {
  const survivors = mutantsToShow(report, 'survived').sort(
    (a, b) => viewsOf(b) - viewsOf(a) || isHidden(a) - isHidden(b),
  );
  return [...groupBy(survivors, (shown) => holeOf(shown)?.id ?? shown.mutant.id).values()];
}

const ties: Record<Hole['why'], string> = {
  guard: 'on one guard',
  function: 'a function and the calls to it',
  difference: 'changing the same value',
};

/** Introduces the others of a hole. */
export function describeHole([first, ...others]: ShownHole): string {
  return `One hole with ${count(others.length, 'other survivor')}, ${ties[holeOf(first)?.why ?? 'difference']}:`;
}

/** Undefined if each survivor is a hole by itself. */
export function countHoles(holes: readonly ShownHole[]): string | undefined {
  return holes.some(({ length }) => length > 1) ? `The survivors make up ${count(holes.length, 'hole')}.` : undefined;
}
