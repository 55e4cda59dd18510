// Recognises the code that makes a difference only with data that few journeys have.
import * as t from '@babel/types';
import { isCall, methodOf, nameOf, nodesIn, wordsOfName } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { isSameValue } from './null-checks.js';

/** Few journeys type a text or make a list as long as this. */
const FAR_OFF = 200;

/** `width || 1024` or `byId.get(id) ?? id`. A fixed fallback is mostly for a value that is all but always there. */
export function isLastResort(node: t.Node): boolean {
  if (!t.isLogicalExpression(node)) return false;
  const { left, right } = node;
  const isFixed =
    t.isLiteral(right) ||
    t.isObjectExpression(right) ||
    /^[A-Z_]+$/.test(nameOf(right)) ||
    (isCall(right) && right.arguments.every((one) => t.isStringLiteral(one)));
  return isFixed || (t.isIdentifier(right) && nodesIn(left).some((part) => t.isNodesEquivalent(part, right)));
}

export function isFallback({ parent, key }: NodePath): boolean {
  return key === 'right' && t.isLogicalExpression(parent) && parent.operator !== '&&';
}

/** With `if (fee >= 0) total += fee`, the branch does its work with zero, which mostly changes nothing. */
export function admitsZero({ node, parent }: NodePath): boolean {
  if (!t.isBinaryExpression(node, { operator: '>' }) || !t.isNumericLiteral(node.right, { value: 0 })) return false;
  return t.isIfStatement(parent) && nodesIn(parent.consequent).some((part) => isSameValue(part, node.left));
}

/** In `count && count > 0`, zero never gets as far as the comparison. */
export function repeatsTruthTest({ node, parent }: NodePath): boolean {
  if (!t.isBinaryExpression(node, { operator: '>' }) || !t.isLogicalExpression(parent, { operator: '&&' }))
    return false;
  return t.isNumericLiteral(node.right, { value: 0 }) && isSameValue(parent.left, node.left);
}

/** It changes only odd data: blanks in a list, or an id with a slash in it. */
export function onlyTidies(call: t.Node): boolean {
  if (!isCall(call)) return false;
  const [first] = call.arguments;
  if (nameOf(call) === 'encodeURIComponent') return /\b(id|uuid|token|slug)$/.test(wordsOfName(nameOf(first)));
  return methodOf(call) === 'filter' && t.isIdentifier(first, { name: 'Boolean' });
}

/** No journey stands just on a length of time or on a cap of many characters. */
export function hasRemoteBoundary(node: t.Node): boolean {
  if (!t.isBinaryExpression(node) || !/^[<>]/.test(node.operator)) return false;
  const isLongText = nameOf(node.left) === 'length' && isFarOff(node.right);
  return isLongText || [node.left, node.right].some(isFineMeasure);
}

export function isFineMeasure(node: t.Node): boolean {
  return /\b(elapsed|ms|millis|px|distance|chars|bytes)$/.test(wordsOfName(nameOf(node)));
}

export function isFarOff(node: t.Node): boolean {
  return t.isNumericLiteral(node) && node.value >= FAR_OFF;
}
