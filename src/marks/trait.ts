// A trait is something that marked mutants can have in common. Each stands for one rule.
import { z } from 'zod';

/** Where several explain the same marks, the earlier kind is preferred. */
export const traitKinds = [
  'argument',
  'flag',
  'topic',
  'callee',
  'guard',
  'property',
  'attribute',
  'variable',
  'element',
  'shape',
  'family',
  'receiver',
  'fields',
  'source',
  'word',
  'path',
] as const;

const text = z.string().min(1).max(1000);

export const traitSchema = z.object({
  kind: z.enum(traitKinds),
  /** A name as rules write it or, for a topic or a shape, code with placeholders. For a path, a glob. For a flag, a word. */
  name: text,
  /** The name of the property's owner, of the attribute's element, or of the code's `$A`. */
  of: text.optional(),
  /** Which argument of the call, from 1. */
  position: z.int().min(1).optional(),
  /** The argument is a function. Until one such is marked, a rule for the argument spares functions. */
  callback: z.literal(true).optional(),
  /** The method is named like one that stores. Until one such is marked, a rule for the receiver spares them. */
  storing: z.literal(true).optional(),
  /** The narrower name that this one was widened from. Marks bear out a wide trait only by way of different ones. */
  via: text.optional(),
  /** The reviewer may have meant a narrower part of it, so that is tried first, unless another mark is on the whole. */
  distant: z.literal(true).optional(),
  /** The mutant is in code that only chooses, holds or feeds the match, so only a rule that spreads takes it. */
  indirect: z.literal(true).optional(),
  /** The call's result is not used. While that holds for all its marks, a family or a receiver takes only such calls. */
  unused: z.literal(true).optional(),
});

export type Trait = z.infer<typeof traitSchema>;

/** Whether the name was traced to one declaration. A bare spelling (`~name`) or a callback's parameter (`(=>)`) was not. */
export function isResolved(name: string): boolean {
  return !/^[~"]|\(=>\)|\[\]/.test(name);
}

export function isTiedToResolvedName({ kind, name, of }: Trait): boolean {
  if (of !== undefined) return isResolved(of);
  return (
    ['argument', 'flag', 'callee', 'guard', 'element', 'family', 'receiver', 'fields'].includes(kind) &&
    isResolved(name)
  );
}

/** On how many lines marks must agree. A shape that keeps no name at all is the loosest trait. */
export function marksNeeded(trait: Trait): number {
  // `createUser` and `deleteUser` end alike by chance more often than `spyStart` and `spyEnd` begin alike.
  if (trait.kind === 'family' && /\*./.test(trait.name)) return 3;
  if (trait.via) return 3;
  if (isTiedToResolvedName(trait)) return 2;
  return trait.kind === 'shape' && !keepsName(trait.name) ? 4 : 3;
}

export function keepsName(shape: string): boolean {
  const keywords = /^(if|else|return|throw|break|continue|const|let|var|await|typeof|void|new|this|undefined)$/;
  return (shape.match(/[\w$]+/g) ?? []).some((word) => !word.startsWith('$') && !keywords.test(word));
}

/** The same for traits that differ only in layout. */
export function keyOf({ kind, name, of = '', position }: Trait): string {
  return [kind, kind === 'shape' ? name.replace(/[\s;]/g, '') : name, position ?? of].join(' ');
}

export function describeTrait({ kind, name, of, position }: Trait): string {
  const owned = of ? ` of ${of}` : '';
  const descriptions = {
    argument: `argument ${position} of ${name}`,
    path: `the code in ${name}`,
    flag: `flags with ${name} in their name`,
    family: `calls of ${name}`,
    callee: `calls of ${name}`,
    receiver: `calls of ${name}`,
    source: `calls of all that comes from ${name}`,
    word: `calls with the word "${name}" in their name`,
    topic: `calls of ${name.replace('$A', () => of ?? '')}`,
    guard: `conditions on ${name}`,
    property: `the property ${name}${owned}`,
    attribute: `the attribute ${name}${owned}`,
    variable: `the variable ${name}`,
    element: `the element ${name}`,
    fields: `writes to ${name}`,
    shape: `code of the shape ${name}${of ? `, where $A is ${of}` : ''}`,
  };
  return descriptions[kind];
}
