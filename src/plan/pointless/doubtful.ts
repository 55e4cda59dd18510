// Recognises the breaks that often change nothing or only crash. They come after a line's other breaks.
import * as t from '@babel/types';
import type { Candidate } from '../../candidates/candidates.js';
import { isCall, isJsx, nameOf } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { leavesIfMissing } from './null-checks.js';

/** How many tiers the break goes down. */
export function doubtOf({ site, mutant: { operator, original, replacement } }: Candidate): number {
  switch (operator) {
    case 'remove-guard':
      return leavesIfMissing(site) ? 2 : 0;
    case 'drop-operand':
      return checksType(site.node) ? 1 : 0;
    case 'relational':
      return passesEndOfList(site) ? 2 : admitsEmptyList(site) ? 1 : 0;
    // A component that is given `null` for an object is likelier to throw than to show something wrong.
    case 'empty-binding':
      return /\b(null|undefined)[)}]?$/.test(replacement) && !/\b(is|has|can|should|show|hide)[A-Z]/.test(original)
        ? 1
        : 0;
    case 'optional-chain':
      return 1;
    default:
      return 0;
  }
}

/** Data of another type seldom comes, and no journey can send it. */
function checksType(node: t.Node): boolean {
  if (t.isUnaryExpression(node, { operator: '!' })) return checksType(node.argument);
  if (isCall(node)) return /^is(Array|Finite)$/.test(nameOf(node));
  return (
    t.isBinaryExpression(node) &&
    (node.operator === 'instanceof' || t.isUnaryExpression(node.left, { operator: 'typeof' }))
  );
}

/** `i <= rows.length` reads a row that is not there. */
function passesEndOfList({ node, parent }: NodePath): boolean {
  return t.isForStatement(parent) && t.isBinaryExpression(node, { operator: '<' }) && nameOf(node.right) === 'length';
}

/** With `rows.length >= 0`, most code does its work for no rows. Only a view would show it. */
function admitsEmptyList(test: NodePath): boolean {
  const { node } = test;
  if (!t.isBinaryExpression(node, { operator: '>' }) || !t.isNumericLiteral(node.right, { value: 0 })) return false;
  return /^(length|size)$/.test(nameOf(node.left)) && !test.findParent((outer) => isJsx(outer.node));
}
