// The defaults of a Vue component's props, which its compiler moves out of the set-up.
import * as t from '@babel/types';
import { nameOf } from '../syntax/code/syntax.js';
import type { Edit } from '../syntax/edit/apply.js';
import { type Cursor, selfAndAncestors } from './cursor.js';

/** The edit gives a default another flag or number. That keeps its type, which no compiler here could check. */
export function changesPropDefault(cursor: Cursor, { replacement }: Edit): boolean {
  const { node, key, parent } = cursor;
  if (!(t.isBooleanLiteral(node) || t.isNumericLiteral(node)) || !/^(true|false|[\d.]+)$/.test(replacement))
    return false;
  const holder = selfAndAncestors(cursor).find(
    (step) => t.isCallExpression(step.node) || t.isVariableDeclarator(step.node),
  );
  const macro = nameOf(t.isVariableDeclarator(holder?.node) ? (holder.node.init ?? undefined) : holder?.node);
  if (macro === 'withDefaults') return true;
  return /^define(Props|Model)$/.test(macro) && (key === 'right' || nameOf(parent?.node) === 'default');
}
