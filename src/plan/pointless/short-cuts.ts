// Recognises the early exits that only save work: the code after them would come to the same result.
import * as t from '@babel/types';
import { methodOf, nameOf, nodesIn, wordsOfName } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';

/** `if (ids.length === 0) return []` only saves the work of finding nothing. */
export function skipsEmptyList(test: NodePath): boolean {
  const { node } = test;
  const result = returnAfter(test)?.argument;
  const counted = t.isUnaryExpression(node)
    ? node.argument
    : t.isBinaryExpression(node) && t.isNumericLiteral(node.right, { value: 0 })
      ? node.left
      : undefined;
  return t.isArrayExpression(result) && result.elements.length === 0 && /^(length|size)$/.test(nameOf(counted));
}

/** `if (next === mode) return` before `mode = next`, or `if (rates) return rates` before `rates = load()`. */
export function skipsRepeat(test: NodePath): boolean {
  const { node } = test;
  const exit = returnAfter(test);
  if (!exit) return false;
  const assignments = (): t.AssignmentExpression[] => codeAfter(test).filter((part) => t.isAssignmentExpression(part));
  if (exit.argument)
    return (
      t.isNodesEquivalent(exit.argument, node) && assignments().some(({ left }) => t.isNodesEquivalent(left, node))
    );
  if (!t.isBinaryExpression(node, { operator: '===' }) || t.isLiteral(node.right)) return false;
  const isCompared = (side: t.Node): boolean => [node.left, node.right].some((one) => t.isNodesEquivalent(one, side));
  return assignments().some(({ left, right }) => isCompared(left) && isCompared(right));
}

/** `if (!search) return rows`, where every row includes the empty text anyway. */
export function skipsEmptySearch(test: NodePath): boolean {
  const { node } = test;
  const result = returnAfter(test)?.argument;
  if (!t.isUnaryExpression(node, { operator: '!' }) || !result) return false;
  const names = nodesIn(node).map((part) => wordsOfName(nameOf(part)));
  const keepsAll =
    t.isBooleanLiteral(result, { value: true }) || t.isIdentifier(result) || t.isMemberExpression(result);
  return (
    keepsAll &&
    names.some((name) => /\b(search|query|term|keyword|filter|q)\b/.test(name)) &&
    codeAfter(test).some((part) => methodOf(part) === 'includes')
  );
}

function codeAfter({ parentPath }: NodePath): t.Node[] {
  return (parentPath?.getAllNextSiblings() ?? []).flatMap((later) => nodesIn(later.node));
}

function returnAfter({ parent }: NodePath): t.ReturnStatement | undefined {
  const branch = t.isIfStatement(parent) ? parent.consequent : undefined;
  const exit = t.isBlockStatement(branch) ? branch.body[0] : branch;
  return t.isReturnStatement(exit) ? exit : undefined;
}
