// Places an edit on a decorator: one that takes it away, or that changes the list of its arguments.

import { rangeOf } from '../../syntax/code/lines.js';
import type { Edit } from '../../syntax/edit/apply.js';
import { parseExpression } from '../fragment.js';
import { edited, type Place, type PlaceRequest } from './place.js';

/** A decorator that returns nothing leaves its target as it is. */
const DOES_NOTHING = '()=>{}';

export function decoratorPlace({ source, script, cursor, edit }: PlaceRequest): Place | undefined {
  const { node } = cursor;
  if (node.type !== 'Decorator') return undefined;
  const text = edited(source, rangeOf(node), edit).replace(/^@/, '') || DOES_NOTHING;
  const mutated = parseExpression(text, script, cursor);
  return (
    mutated && {
      kind: 'decorator',
      script,
      cursor: { node: node.expression, parent: cursor, key: 'expression' },
      mutated,
    }
  );
}

/** TypeScript records a field's type only while it has a decorator, and libraries convert values by that record. */
export function dropsMetadata({ kind, script, cursor }: Place, { replacement }: Edit): boolean {
  const field = cursor.parent?.parent?.node;
  const isOnly = field?.type === 'ClassProperty' && field.decorators?.length === 1;
  return kind === 'decorator' && script.typescript && isOnly && replacement === '';
}
