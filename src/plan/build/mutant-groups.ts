// Writes mutants that cannot affect each other's types into one copy of their file, so that it is checked less often.
import { groupBy } from '../../base/collections.js';
import type { Mutant } from '../../model/mutant.js';
import { applyEdit } from '../../syntax/edit/apply.js';
import type { Range } from '../../syntax/operator.js';
import { errorsIn, haveSameType, isAboutUnusedName, isIn, type Problem } from './outcome.js';
import { hasNewProblem } from './problems.js';
import type { Confined } from './regions.js';
import { nodeAt, type ts } from './typescript.js';

/** In source order, with no two regions overlapping. */
export type Group = readonly Confined[];

/**
 * Each kind keeps to itself. A mutant that may change a declaration's type would spoil the check of the others, and
 * the rest of a function would get the blame when a call above it turns out to narrow a type.
 */
export function groupsOf(confined: readonly Confined[]): Group[] {
  const inOrder = confined.toSorted((a, b) => a.region[0] - b.region[0]);
  const kinds = groupBy(inOrder, ({ name, isFlow }) => (name ? 'declaration' : isFlow ? 'flow' : 'other'));
  return [...kinds.values()].flatMap((ofKind) => {
    const groups: Confined[][] = [];
    for (const one of ofKind) {
      const free = groups.find((group) => (group.at(-1)?.region[1] ?? 0) <= one.region[0]);
      if (free) free.push(one);
      else groups.push([one]);
    }
    return groups;
  });
}

export function applyGroup(source: string, group: Group): string {
  return group.reduceRight((text, { mutant }) => applyEdit(text, mutant), source);
}

/** Says which mutants of a group compile. It leaves out those of which the group cannot tell. */
export function checkGroup(
  program: ts.Program,
  plain: ts.SourceFile,
  mutated: ts.SourceFile,
  group: Group,
  blanks: readonly Range[],
): [Mutant, boolean][] {
  let growth = 0;
  const places = group.map((one) => {
    const shift = growth;
    growth += one.mutant.replacement.length - one.mutant.original.length;
    return { ...one, shift, growth, moved: [one.region[0] + shift, one.region[1] + growth] as Range };
  });
  const move = (offset: number): number =>
    offset + (places.findLast(({ mutant }) => mutant.range[1] <= offset)?.growth ?? 0);
  const watched = places.map(({ watched, moved }): Range => (watched ? [move(watched[0]), move(watched[1])] : moved));
  const after = errorsIn(program, mutated, watched).filter((problem) => !isAboutUnusedName(problem));
  const placeOf = (problem: Problem) => places.find(({ moved }) => isIn(moved, problem));
  const plainStart = ({ start }: Problem): number =>
    start - (places.findLast(({ moved }) => moved[1] <= start)?.growth ?? 0);
  // The plain file is checked only where the copy has an error, to see whether that is new.
  const before = errorsIn(
    program,
    plain,
    after.map((problem) => placeOf(problem)?.region ?? [plainStart(problem), plainStart(problem) + 1]),
  ).filter((problem) => !blanks.some((blank) => isIn(blank, problem)));
  const codesIn = (range: Range, problems: readonly Problem[]): number[] =>
    problems.filter((problem) => isIn(range, problem)).map(({ code }) => code);

  const isStray = (problem: Problem): boolean =>
    !placeOf(problem) && !before.some((old) => old.start === plainStart(problem) && old.code === problem.code);
  const nameAt = (file: ts.SourceFile, offset: number): ts.Node => nodeAt(file, [offset, offset + 1]);
  const retyped = places.filter(
    ({ name, shift }) =>
      name && !haveSameType(program, nameAt(mutated, name.offset + shift), nameAt(plain, name.offset)),
  );
  const hasStray = after.some(isStray);

  return places.flatMap((place): [Mutant, boolean][] => {
    const text = plain.text.slice(...place.region);
    const others = retyped.filter((other) => other !== place);
    if (others.some(({ name }) => text.includes(name?.text ?? ''))) return [];
    // A member with another type can break code that does not name it, such as `register(this)`.
    if (hasNewProblem(codesIn(place.region, before), codesIn(place.moved, after)))
      return others.some(({ name }) => name?.isMember) ? [] : [[place.mutant, false]];
    return hasStray || retyped.includes(place) ? [] : [[place.mutant, true]];
  });
}
