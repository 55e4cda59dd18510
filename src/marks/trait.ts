// A trait is something that marked mutants can have in common. Each stands for the patterns of one rule.
import { z } from 'zod';
import type { Pattern } from '../arid/rule.js';

/** Where several explain the same marks, the earlier kind is preferred. */
export const traitKinds = [
  'argument',
  'callee',
  'topic',
  'guard',
  'property',
  'attribute',
  'variable',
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
  /** A name as rules write it or, for a topic or a shape, code with placeholders. For a path, a glob. */
  name: text,
  /** The name of the property's owner, or of the code's `$A`. */
  of: text.optional(),
  /** Which argument of the call, from 1. */
  position: z.int().min(1).optional(),
  /** The narrower name that this one was widened from. Marks bear out a wide trait only by way of different ones. */
  via: text.optional(),
  /** The reviewer may have meant a narrower part of it, so it explains only the marks that nothing else does. */
  distant: z.literal(true).optional(),
});

export type Trait = z.infer<typeof traitSchema>;

/** A rule for a source or a word takes functions that nobody has marked, but none that seems to store or to check. */
const doesWork =
  '~**.{save,store,create,insert,update,upsert,delete,remove,destroy,submit,send,check,verify,validate,require,auth}*';

export function patternsOf({ kind, name, of, position }: Trait): Pattern[] {
  switch (kind) {
    case 'argument':
      return [
        { argument: position, of: [name] },
        { argument: position, of: [name], holds: 'function' },
      ];
    case 'path':
      return [{ file: [name] }];
    case 'callee':
    case 'family':
    case 'receiver':
      return [{ call: [name], wraps: 'callbacks' }];
    case 'source':
      return [
        { call: [name.endsWith('#') ? `${name}**` : `${name}{,.**,()**}`], except: [doesWork], wraps: 'callbacks' },
      ];
    case 'word':
      return [{ call: [`~**${name}*{,.*}`], except: [doesWork], holds: 'unused', wraps: 'callbacks' }];
    case 'guard':
    case 'attribute':
    case 'variable':
      return [{ [kind]: [name] }];
    case 'property':
      return [{ property: [name], ...(of && { of: [of] }) }];
    case 'fields':
      return [
        { property: ['*'], of: [name] },
        { code: '$A.$_++', where: { $A: [name] } },
      ];
    case 'topic':
    case 'shape':
      return [{ code: name, ...(of && { where: { $A: [of] } }) }];
  }
}

/** Whether the name was traced to one declaration. A bare spelling (`~name`) or a callback's parameter (`(=>)`) was not. */
export function isResolved(name: string): boolean {
  return !/^[~"]|\(=>\)|\[\]/.test(name);
}

export function isTiedToResolvedName({ kind, name, of }: Trait): boolean {
  if (of !== undefined) return isResolved(of);
  return ['argument', 'callee', 'guard', 'family', 'receiver', 'fields'].includes(kind) && isResolved(name);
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
    family: `calls of ${name}`,
    callee: `calls of ${name}`,
    receiver: `calls of ${name}`,
    source: `calls of all that comes from ${name}`,
    word: `calls with the word "${name}" in their name`,
    topic: `calls of ${name.replace('$A', () => of ?? '')}`,
    guard: `conditions on ${name}`,
    property: `the property ${name}${owned}`,
    attribute: `the attribute ${name}`,
    variable: `the variable ${name}`,
    fields: `writes to ${name}`,
    shape: `code of the shape ${name}${of ? `, where $A is ${of}` : ''}`,
  };
  return descriptions[kind];
}
