// Lines up two lists, so that what has changed stands beside what it was.
import { diffArrays } from 'diff';
import type { Fact } from './fact.js';

/** A stretch of both lists. */
export interface Run<T> {
  readonly isSame: boolean;
  readonly a: T[];
  readonly b: T[];
}

/** Past this many edits, two lists count as having nothing in common. That keeps the time in step with their length. */
const maxEditLength = 400;

export function runsOf<T>(a: readonly T[], b: readonly T[], keyOf: (item: T) => string): Run<T>[] {
  const changes = diffArrays(a.map(keyOf), b.map(keyOf), { maxEditLength });
  if (!changes) return [{ isSame: false, a: [...a], b: [...b] }];
  const runs: Run<T>[] = [];
  let [atA, atB] = [0, 0];
  for (const { added, removed, count } of changes) {
    const isSame = !added && !removed;
    const earlier = !isSame && runs.at(-1)?.isSame === false ? runs.pop() : undefined;
    const [endA, endB] = [added ? atA : atA + count, removed ? atB : atB + count];
    runs.push({
      isSame,
      a: [...(earlier?.a ?? []), ...a.slice(atA, endA)],
      b: [...(earlier?.b ?? []), ...b.slice(atB, endB)],
    });
    [atA, atB] = [endA, endB];
  }
  return runs;
}

/** One side is missing where a fact has no counterpart. */
export type Pair = readonly [a: Fact | undefined, b: Fact | undefined];

/** Facts are matched by each of these in turn: what is equal, what is equal but for its numbers, what is of one kind. */
const likenesses: readonly ((fact: Fact) => string)[] = [
  ({ kind, parent, value }) => `${kind}\n${parent?.value}\n${value}`,
  ({ kind, value }) => `${kind}\n${value.replace(/\S+/g, (word) => (/\d/.test(word) ? '#' : word))}`,
  ({ kind }) => kind,
];

export function align(a: readonly Fact[], b: readonly Fact[], level = 0): Pair[] {
  if (a.length === b.length && a.every(({ kind }, index) => kind === b[index]?.kind))
    return a.map((one, index) => [one, b[index]]);
  const likeness = likenesses[level];
  if (!likeness || a.length === 0 || b.length === 0)
    return [...a.map((one): Pair => [one, undefined]), ...b.map((one): Pair => [undefined, one])];
  return runsOf(a, b, likeness).flatMap((run) => align(run.a, run.b, level + 1));
}
