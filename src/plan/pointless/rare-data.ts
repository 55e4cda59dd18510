// Recognises the code that makes a difference only with data that few journeys have.
import * as t from '@babel/types';
import { isCall, methodOf, nameOf, nodesIn, wordsOfName } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { isSameValue } from './null-checks.js';

/** Few journeys type a text or make a list as long as this. */
const FAR_OFF = 100;
const ACCESS =
  /\b(admin|owner|owns|role|roles|permissions?|can|may|allowed|access|auth\w*|member|verified|valid|token|session|(logged|signed) in|(user|tenant|team|account|org\w*|workspace) id)\b/;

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

/** It changes only odd data: spaces round a text, an id with a slash in it, a `null`, a fraction, or a very long text. */
export function onlyTidies(call: t.Node): boolean {
  if (!isCall(call)) return false;
  const [first] = call.arguments;
  if (nameOf(call) === 'encodeURIComponent') return /\b(id|uuid|token|slug)$/.test(wordsOfName(nameOf(first)));
  if (methodOf(call) === 'max') return !!first && isFarOff(first);
  return /^(null(able|ish)|trim|round|normalize\w*)$/.test(nameOf(call));
}

/** `filter(Boolean)`, for a list that all but never has a blank in it. */
export function dropsBlanks(call: t.Node): boolean {
  return isCall(call) && methodOf(call) === 'filter' && t.isIdentifier(call.arguments[0], { name: 'Boolean' });
}

/** No journey stands just on a length of time or on a cap of many characters. */
export function hasRemoteBoundary(node: t.Node): boolean {
  if (!t.isBinaryExpression(node) || !/^[<>]/.test(node.operator)) return false;
  const isLongText = nameOf(node.left) === 'length' && isFarOff(node.right);
  return isLongText || [node.left, node.right].some(isFineMeasure);
}

export function isFineMeasure(node: t.Node): boolean {
  return /\b(elapsed|exp|unix|ms|millis|px|distance|height|width|chars|bytes|\w+ length)$/.test(
    wordsOfName(nameOf(node)),
  );
}

export function isFarOff(node: t.Node): boolean {
  return t.isNumericLiteral(node) && node.value >= FAR_OFF;
}

/** Such a check is worth a journey of its own, however rare the state. */
export function asksAboutAccess(check: t.Node): boolean {
  return nodesIn(check).some((part) => ACCESS.test(wordsOfName(nameOf(part))));
}

/** RxJS's `take(1)` or `first()`, which mostly follows a stream that gives one value anyway. */
export function takesOnlyAnswer(step: t.Node): boolean {
  if (!isCall(step) || methodOf(step)) return false;
  const [count] = step.arguments;
  return count ? nameOf(step) === 'take' && t.isNumericLiteral(count, { value: 1 }) : nameOf(step) === 'first';
}
