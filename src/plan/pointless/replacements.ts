// Says what a break puts in its node's place.
import * as t from '@babel/types';
import { nameOf } from '../../syntax/code/syntax.js';
import { type Break, replacementOf } from '../../syntax/operator.js';

/** The value that the code is left with. Of what is no empty value, such as a negation, only its truth is assumed. */
export function valueLeftBy(found: Break): unknown {
  const by = replacementOf(found);
  if (!by || t.isIdentifier(by, { name: 'undefined' })) return undefined;
  if (t.isStringLiteral(by) || t.isNumericLiteral(by)) return by.value;
  if (t.isNewExpression(by)) return nameOf(by) === 'Map' ? new Map() : new Set();
  return t.isNullLiteral(by) ? null : t.isArrayExpression(by) ? [] : t.isObjectExpression(by) ? {} : true;
}

/** `a ?? b` becomes `a`, and not `b`. */
export function losesFallback(found: Break): boolean {
  const { node } = found.nodePath;
  return t.isLogicalExpression(node) && replacementOf(found) === node.left;
}
