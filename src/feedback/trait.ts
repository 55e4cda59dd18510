// A trait is something that marked mutants can have in common. Each stands for the patterns of one rule.
import { z } from 'zod';
import type { Pattern } from '../arid/rule.js';

/** Where several explain the same marks, the earlier kind is preferred. */
export const traitKinds = [
  'callee',
  'topic',
  'guard',
  'property',
  'attribute',
  'variable',
  'shape',
  'receiver',
  'fields',
] as const;

const text = z.string().min(1).max(1000);

export const traitSchema = z.object({
  kind: z.enum(traitKinds),
  /** A name as rules write it or, for a topic or a shape, code with placeholders. */
  name: text,
  /** The name of the property's owner, or of the code's `$A`. */
  of: text.optional(),
  /** The call starts on another line, so the reviewer may have meant just this argument. */
  distant: z.literal(true).optional(),
});

export type Trait = z.infer<typeof traitSchema>;

export function patternsOf({ kind, name, of }: Trait): Pattern[] {
  switch (kind) {
    case 'callee':
    case 'receiver':
      return [{ call: [name], wraps: 'callbacks' }];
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

/** A spelling is not, nor is a callback's parameter: `(=>)` stands for any of them. */
export function isResolved(name: string): boolean {
  return !/^[~"]|\(=>\)|\[\]/.test(name);
}

export function isTiedToResolvedName({ kind, name, of }: Trait): boolean {
  if (of !== undefined) return isResolved(of);
  return ['callee', 'guard', 'receiver', 'fields'].includes(kind) && isResolved(name);
}

/** On how many lines marks must agree. A shape that keeps no name at all is the loosest trait. */
export function marksNeeded(trait: Trait): number {
  if (isTiedToResolvedName(trait)) return 2;
  return trait.kind === 'shape' && !keepsName(trait.name) ? 4 : 3;
}

export function keepsName(shape: string): boolean {
  const keywords = /^(if|else|return|throw|break|continue|const|let|var|await|typeof|void|new|this|undefined)$/;
  return (shape.match(/[\w$]+/g) ?? []).some((word) => !word.startsWith('$') && !keywords.test(word));
}

/** The same for traits that differ only in layout. */
export function keyOf({ kind, name, of = '' }: Trait): string {
  return [kind, kind === 'shape' ? name.replace(/[\s;]/g, '') : name, of].join(' ');
}

export function describeTrait({ kind, name, of }: Trait): string {
  const owned = of ? ` of ${of}` : '';
  const descriptions = {
    callee: `calls of ${name}`,
    receiver: `calls of ${name}`,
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
