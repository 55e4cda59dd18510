// Gives the responses or outputs of several recordings the keys by which each is found in the others.
import { groupBy } from '../base/collections.js';
import type { View } from './views.js';

/** A view that has to be found again among others like it. */
export interface Item {
  readonly view: View;
  /** What it is known by if its subject is not in every recording, as when that holds an id. */
  readonly likeness: string;
  /** It may be repeated any number of times, as in polling. */
  readonly isRepeatable?: boolean;
}

/** `lists` has the items of each recording, in order. */
export function pair(lists: readonly (readonly Item[])[]): [string, View][][] {
  const subjects = lists.map((items) => new Set(items.map(({ view }) => view.subject)));
  const nameOf = ({ view, likeness }: Item): string =>
    `${view.where} ${subjects.every((some) => some.has(view.subject)) ? view.subject : likeness}`;
  const groups = lists.map((items) => groupBy(items, nameOf));
  return groups.map((own) =>
    [...own].flatMap(([name, items]) => {
      const isUneven = items[0].isRepeatable && groups.some((other) => other.get(name)?.length !== items.length);
      return (isUneven ? items.slice(-1) : items).map(({ view }, nth): [string, View] => [`${name} ${nth}`, view]);
    }),
  );
}
