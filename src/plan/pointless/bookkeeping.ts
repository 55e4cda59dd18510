// Recognises the values that the program keeps only for itself, and for which any other value would do.
import * as t from '@babel/types';
import { isCall, isMember, isTypeWrapper, nameOf, nodesIn, wordsOfName } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';

/** `SHARE_HEADER = 'x-share'`, or the type of an action: a mere name, which its writer and its reader both take from here. */
export function spellsOwnName(text: NodePath): boolean {
  if (nameOf(text.parent) === 'createAction') return true;
  const holder = text.findParent(({ node }) => !isTypeWrapper(node))?.node;
  const name = nameOf(t.isVariableDeclarator(holder) ? holder.id : t.isProperty(holder) ? holder : undefined);
  const value = nameOf(text.node);
  if (!/^[A-Z][A-Z\d_]+$/.test(name) || !/^[\w-]+([.:/_-][\w-]+)+$/.test(value)) return false;
  const words = wordsOfName(value).split(/[ .:/]/);
  const own = wordsOfName(name).split(' ');
  return own.filter((word) => words.includes(word)).length >= own.length / 2;
}

/** `clearTimeout(deadline)`, where the timer would only abort or reject work that has ended. */
export function callsOffDeadline({ node, scope }: NodePath): boolean {
  const call = t.isExpressionStatement(node) ? node.expression : undefined;
  if (!isCall(call) || nameOf(call) !== 'clearTimeout') return false;
  const timer = scope.getBinding(nameOf(call.arguments[0]));
  const starts = timer?.scope.getFunctionParent() ? [timer.path, ...timer.constantViolations] : [];
  return starts.some((start) =>
    nodesIn(start.node).some((part) => isCall(part) && /^(abort|reject)$/.test(nameOf(part))),
  );
}

/** A version is only compared with its own earlier value. */
const VERSION = /\b(version|generation|epoch|seq|sequence|revision|nonce|request( id)?|token)$/;
/** The handle of a frame, or a count of retries. */
const OTHER_COUNTER = /\b(frame( id)?|raf( id)?|retries|retry count|(retry|reconnect) attempts)$/;

/** A version has changed whichever way it moves. A ref goes by its own name, and not by its `current` or `value`. */
export function movesVersion({ node }: NodePath): boolean {
  const moved = t.isUpdateExpression(node) ? node.argument : undefined;
  const named = isMember(moved) && /^(current|value)$/.test(nameOf(moved)) ? moved.object : moved;
  return VERSION.test(wordsOfName(nameOf(named)));
}

export function startsCounter({ node, parent, parentPath, listKey }: NodePath): boolean {
  const holder = listKey === 'arguments' ? parentPath?.parent : parent;
  const named = t.isVariableDeclarator(holder) ? holder.id : t.isClassProperty(holder) ? holder : undefined;
  return (
    t.isNumericLiteral(node, { value: 0 }) &&
    [VERSION, OTHER_COUNTER].some((kind) => kind.test(wordsOfName(nameOf(named))))
  );
}

/** Of a comparator's `1` or `-1`, only the sign counts. */
export function givesOrder(one: NodePath): boolean {
  const owner = one.getFunctionParent();
  const isComparator =
    owner?.node.params.slice(0, 2).map(nameOf).join() === 'a,b' || /sort/i.test(nameOf(owner?.parent));
  const holder = one.findParent((outer) => !outer.isUnaryExpression() && !outer.isConditionalExpression());
  return (
    t.isNumericLiteral(one.node, { value: 1 }) && isComparator && (holder === owner || !!holder?.isReturnStatement())
  );
}
