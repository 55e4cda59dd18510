// Recognises a check for null without which the next read throws. Either the value is never null, or the break crashes.
import * as t from '@babel/types';
import { rangeOf } from '../../syntax/code/lines.js';
import { isNullish, nodesIn } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';

/** The `user` of `user && user.name`, or the `!user` of `!user || user.banned`. */
export function guardsRead(operand: NodePath): boolean {
  const whole = operand.find(({ parent }) => !t.isLogicalExpression(parent));
  return whole !== null && isReadAfter(operand.node, whole.node);
}

/** `if (!list) return;` before `list.scrollTop`. A guard that answers with a value or an error is behaviour. */
export function onlyPreventsRead({ node, parent, parentPath }: NodePath): boolean {
  const branch = t.isIfStatement(parent) ? parent.consequent : undefined;
  const [exit, ...more] = t.isBlockStatement(branch) ? branch.body : [branch];
  const isSilent = t.isReturnStatement(exit) && !exit.argument && more.length === 0;
  const asksIfMissing = t.isUnaryExpression(node, { operator: '!' }) || t.isBinaryExpression(node);
  return isSilent && asksIfMissing && !!parentPath && isReadAfter(node, parentPath.parent);
}

function isReadAfter(check: t.Node, within: t.Node): boolean {
  const subject = subjectOf(check);
  return nodesIn(within).some(
    (part) =>
      t.isMemberExpression(part) && rangeOf(part)[0] >= rangeOf(check)[1] && t.isNodesEquivalent(part.object, subject),
  );
}

function subjectOf(check: t.Node): t.Node {
  if (t.isUnaryExpression(check, { operator: '!' })) return subjectOf(check.argument);
  return t.isBinaryExpression(check) && isNullish(check.right) ? check.left : check;
}
