// Orders differences by how telling they are.
import type { Difference } from '../model/difference.js';

/** What a user would notice first comes first. */
export function byTelling(a: Difference, b: Difference): number {
  const [one, other] = [ranksOf(a), ranksOf(b)];
  return one.map((rank, index) => rank - (other[index] as number)).find(Boolean) ?? 0;
}

function ranksOf({ where, path, lines, overwritten, without, with: withIt }: Difference): number[] {
  const isDetail = /^(?:[[/@]|title$)/.test(path.at(-1) ?? '') || /^(?:style|header|request)$/.test(path[0] ?? '');
  const isOnPage = where === 'page' || where === 'address';
  return [
    isOnPage && overwritten ? 2 : { page: 0, address: 1, response: 3, output: 4, rows: 5 }[where],
    Number(lines.length === 0),
    Number(isDetail || !(without ?? withIt)),
    Number(without === undefined || withIt === undefined),
    // The name of a row or a region repeats all the text in it.
    Number((without ?? withIt ?? '').length > 80 || path.at(-1) === 'row'),
  ];
}
