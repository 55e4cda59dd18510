// Recognises the raising of a flag that only lasts while a function waits, as `saving = true` does.
import * as t from '@babel/types';
import { memoise } from '../base/memo.js';
import { isCall, isMember, nameOf, nodesIn, wordsOfName } from '../syntax/code/syntax.js';
import type { NodePath } from '../syntax/traverse.js';
import { contains } from './syntax.js';

/** A flag for work under way is named for that work. One such as `open` or `paid` is not. */
const UNDER_WAY = /\b(\w{3,}ing|busy|in progress)\b/;
/** The callbacks of these run once the work has ended. */
const AFTER_WORK = /^(then|catch|finally|finalize|subscribe)$/;

/** The same function lowers the flag after a wait, and no `if` asks about it, as one would about a lock. */
export function raisesBusyFlag(write: NodePath): boolean {
  const [flag, owner] = [flagSetBy(write.node, true), write.getFunctionParent()];
  if (!flag || !owner || !UNDER_WAY.test(flag)) return false;
  const later = nodesIn(owner.node).filter(({ start }) => (start ?? 0) > (write.node.end ?? 0));
  const followsWait = (lowering: t.Node): boolean =>
    later.some((node) =>
      t.isAwaitExpression(node)
        ? (node.end ?? 0) <= (lowering.start ?? 0)
        : isCall(node) && AFTER_WORK.test(nameOf(node)) && contains(node, lowering),
    );
  const isLowered = later.some((node) => flagSetBy(node, false) === flag && followsWait(node));
  return isLowered && !testedNames(write.scope.getProgramParent().path)?.has(flag);
}

/** For `saving = value`, the same on `this` or a ref, `saving.set(value)` and `setSaving(value)`. */
function flagSetBy(node: t.Node, value: boolean): string | undefined {
  if (t.isAssignmentExpression(node, { operator: '=' }) && t.isBooleanLiteral(node.right, { value }))
    return flagAt(isMember(node.left) && nameOf(node.left) === 'value' ? node.left.object : node.left);
  if (!isCall(node) || node.arguments.length !== 1 || !t.isBooleanLiteral(node.arguments[0], { value }))
    return undefined;
  if (isMember(node.callee)) return nameOf(node) === 'set' ? flagAt(node.callee.object) : undefined;
  return /^set[A-Z]/.test(nameOf(node)) ? wordsOfName(nameOf(node).slice('set'.length)) : undefined;
}

/** The field of any other object may be stored. */
function flagAt(target: t.Node): string | undefined {
  const isOwn = t.isIdentifier(target) || (isMember(target) && t.isThisExpression(target.object));
  return isOwn ? wordsOfName(nameOf(target)) : undefined;
}

const testedNames = memoise((program: NodePath) => {
  const tests = nodesIn(program.node).flatMap((node) => (t.isIfStatement(node) ? nodesIn(node.test) : []));
  return new Set(tests.flatMap((node) => (t.isIdentifier(node) ? [wordsOfName(node.name)] : [])));
});
