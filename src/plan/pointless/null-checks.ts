// Recognises a check for null without which the next read throws. Either the value is never null, or the break crashes.
import * as t from '@babel/types';
import { rangeOf } from '../../syntax/code/lines.js';
import { isCall, isNullish, nameOf, nodesIn } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';

/** The `user` of `user && user.name`, of `!user || user.banned`, or of `if (open && user) greet(user.name)`. */
export function guardsRead(operand: NodePath): boolean {
  const whole = operand.find(({ parent }) => !t.isLogicalExpression(parent));
  if (!whole) return false;
  const { parent } = whole;
  const isNeededInBranch = t.isConditional(parent) && whole.key === 'test' && !asksIfMissing(operand.node);
  return isReadAfter(operand.node, whole.node) || (isNeededInBranch && isReadAfter(operand.node, parent.consequent));
}

/** `if (!list) return;` before `list.scrollTop`. A guard that answers with a value or an error is behaviour. */
export function onlyPreventsRead({ node, parent, parentPath }: NodePath): boolean {
  const exit = exitOf(parent);
  const isSilent = t.isReturnStatement(exit) && !exit.argument;
  return isSilent && asksIfMissing(node) && !!parentPath && isReadAfter(node, parentPath.parent);
}

/** `if (!id) return null;` before `load(id)`: it leaves with nothing, for want of what the rest works on. */
export function leavesIfMissing({ node, parent, parentPath }: NodePath): boolean {
  const exit = exitOf(parent);
  if (!t.isContinueStatement(exit) && !(t.isReturnStatement(exit) && isNothing(exit.argument))) return false;
  const isUsedAfter = (subject: t.Node): boolean =>
    nodesIn(parentPath?.parent ?? parent).some(
      (part) => rangeOf(part)[0] >= rangeOf(parent)[1] && t.isNodesEquivalent(part, subject),
    );
  const checks = (test: t.Node): boolean =>
    t.isLogicalExpression(test, { operator: '||' })
      ? checks(test.left) && checks(test.right)
      : asksIfMissing(test) && isUsedAfter(listOf(subjectOf(test)));
  return checks(node);
}

/** The only statement of an `if`. */
function exitOf(guard: t.Node): t.Node | undefined {
  const branch = t.isIfStatement(guard) ? guard.consequent : undefined;
  return t.isBlockStatement(branch) ? (branch.body.length === 1 ? branch.body[0] : undefined) : branch;
}

function isNothing(value: t.Node | null | undefined): boolean {
  const isEmptyList = t.isArrayExpression(value) && value.elements.length === 0;
  return !value || isNullish(value) || t.isStringLiteral(value, { value: '' }) || isEmptyList;
}

function asksIfMissing(test: t.Node): boolean {
  if (t.isUnaryExpression(test, { operator: '!' })) return true;
  return t.isBinaryExpression(test) && /^===?$/.test(test.operator) && subjectOf(test) !== test;
}

function isReadAfter(check: t.Node, within: t.Node): boolean {
  const subject = subjectOf(check);
  const isSubject = (part: t.Node | undefined): boolean => !!part && t.isNodesEquivalent(part, subject);
  return nodesIn(within).some(
    (part) =>
      rangeOf(part)[0] >= rangeOf(check)[1] &&
      (t.isMemberExpression(part)
        ? isSubject(part.object)
        : isCall(part) && nameOf(part) === 'isArray' && isSubject(part.arguments[0])),
  );
}

function subjectOf(check: t.Node): t.Node {
  if (t.isUnaryExpression(check, { operator: '!' })) return subjectOf(check.argument);
  if (!t.isBinaryExpression(check)) return check;
  const isEmpty = listOf(check.left) !== check.left && t.isNumericLiteral(check.right, { value: 0 });
  return isNullish(check.right) || isEmpty ? check.left : check;
}

/** `rows` for `rows.length`. */
function listOf(node: t.Node): t.Node {
  return 'object' in node && /^(length|size)$/.test(nameOf(node)) ? node.object : node;
}
