// The traits by which a kind of noise is known when it is spread over several names.
import { child, lastName } from '../../arid/syntax.js';
import { isResolved, type Trait } from '../../marks/trait.js';
import { wordsOfName } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { commonRole, commonVerb, namesOf, spellingsOf, worthNaming } from './names.js';

/** The other declarations of the same name, such as a `trace` or a `busy` that each file has for itself. */
export function namesakesOf(value: NodePath): { name: string; via: string }[] {
  const names = namesOf(value);
  const via = worthNaming(names).findLast(isResolved);
  return via
    ? spellingsOf(names)
        .slice(-1)
        .map((name) => ({ name, via }))
    : [];
}

export function wideTraitsOf(callee: NodePath): Trait[] {
  const names = worthNaming(namesOf(callee));
  const steps = [child(callee, 'object'), callee].flatMap((step) => (step && lastName(step.node)) ?? []);
  const words = (names.length > 0 ? steps : []).flatMap((via) =>
    wordsOfName(via)
      .split(' ')
      .filter(isTelling)
      .map((name): Trait => ({ kind: 'word', name, via })),
  );
  return [
    ...namesakesOf(callee).map((namesake): Trait => ({ kind: 'callee', ...namesake })),
    ...names.filter(isResolved).flatMap((via) => sourcesOf(via).map((name): Trait => ({ kind: 'source', name, via }))),
    ...words,
  ];
}

/** `clock#time.start()` comes from `clock#`, from `clock#time` and from `clock#time.start`. */
function sourcesOf(name: string): string[] {
  const start = name.indexOf('#') + 1;
  const ends = [...name.matchAll(/[\w$](?=[.(]|$)/g)].map(({ index }) => index + 1).filter((end) => end > start);
  return start > 0 ? [start, ...ends].map((end) => name.slice(0, end)) : [];
}

function isTelling(word: string): boolean {
  return word.length > 2 && !commonVerb.test(word) && !commonRole.test(word);
}
