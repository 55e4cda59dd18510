// Writes mutants that cannot affect each other's types into one copy of their file, so that it is checked less often.
import { groupBy } from '../../base/collections.js';
import type { Mutant } from '../../model/mutant.js';
import { contains, overlaps } from '../../syntax/code/lines.js';
import { applyEdit } from '../../syntax/edit/apply.js';
import type { Range } from '../../syntax/operator.js';
import { type Copy, isAboutUnusedName, type Problem } from './copy.js';
import { hasNewProblem } from './problems.js';
import type { Confined } from './regions.js';

/** In source order. No code is affected by two of them. */
export type Group = readonly Confined[];

/** A mutant that may change a declaration's type would spoil the check of the others, so that kind keeps to itself. */
export function groupsOf(confined: readonly Confined[]): Group[] {
  const inOrder = confined.toSorted((a, b) => a.region[0] - b.region[0]);
  return [...groupBy(inOrder, ({ name }) => name !== undefined).values()].flatMap((ofKind) => {
    const groups: { members: Confined[]; taken: Range[] }[] = [];
    for (const one of ofKind) {
      const own = [one.region, ...one.elsewhere];
      const free = groups.find(({ taken }) => !taken.findLast((other) => own.some((range) => overlaps(range, other))));
      free?.members.push(one);
      free?.taken.push(...own);
      if (!free) groups.push({ members: [one], taken: own });
    }
    return groups.map(({ members }) => members);
  });
}

export function applyGroup(source: string, group: Group): string {
  return group.reduceRight((text, { mutant }) => applyEdit(text, mutant), source);
}

/** Says which mutants of a group compile. It leaves out those of which the group cannot tell. */
export function checkGroup(source: string, plain: Copy, mutated: Copy, group: Group): [Mutant, boolean][] {
  let growth = 0;
  const shifts = group.map(({ mutant }) => {
    const shift = growth;
    growth += mutant.replacement.length - mutant.original.length;
    return { shift, growth, end: mutant.range[1] };
  });
  const move = (offset: number): number => offset + (shifts.findLast(({ end }) => end <= offset)?.growth ?? 0);
  const places = group.map((one, index) => {
    const { shift, growth } = shifts[index] as (typeof shifts)[number];
    const { region, elsewhere } = one;
    const moved: Range[] = [
      [region[0] + shift, region[1] + growth],
      ...elsewhere.map(([start, end]): Range => [move(start), move(end)]),
    ];
    return { ...one, shift, ranges: [region, ...elsewhere], moved };
  });
  const after = mutated.errors().filter((problem) => !isAboutUnusedName(problem));
  const placeOf = (problem: Problem) => places.find(({ moved }) => moved.some((range) => isIn(range, problem)));
  const plainStart = ({ start }: Problem): number =>
    start - (shifts.findLast(({ end, growth }) => end + growth <= start)?.growth ?? 0);
  const before = after.length > 0 ? plain.errors() : [];
  const codesIn = (ranges: readonly Range[], problems: readonly Problem[]): number[] =>
    problems.filter((problem) => ranges.some((range) => isIn(range, problem))).map(({ code }) => code);

  const isStray = (problem: Problem): boolean =>
    !placeOf(problem) && !before.some((old) => old.start === plainStart(problem) && old.code === problem.code);
  const retyped = places.filter(
    ({ name, shift }) => name && mutated.typeOfNameAt(name.offset + shift) !== plain.typeOfNameAt(name.offset),
  );
  // A declaration with another type explains errors anywhere.
  const hasStray = retyped.length === 0 && after.some(isStray);

  return places.flatMap((place): [Mutant, boolean][] => {
    const text = source.slice(...place.region);
    const others = retyped.filter((other) => other !== place);
    if (others.some(({ name }) => text.includes(name?.text ?? ''))) return [];
    // A member with another type can break code that does not name it, such as `register(this)`.
    if (hasNewProblem(codesIn(place.ranges, before), codesIn(place.moved, after)))
      return others.some(({ name }) => name?.isMember) ? [] : [[place.mutant, false]];
    return hasStray || retyped.includes(place) ? [] : [[place.mutant, true]];
  });
}

function isIn(range: Range, { start }: Problem): boolean {
  return contains(range, [start, start + 1]);
}
