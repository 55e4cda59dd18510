// Recognises the code that makes a difference only with data that few journeys have.
import * as t from '@babel/types';
import { isCall, isJsx, methodOf, nameOf, nodesIn, wordsOfName } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { isSameValue, operandsOf } from './null-checks.js';

/** Few journeys type a text or make a list as long as this. */
const FAR_OFF = 100;
const ACCESS =
  /\b(admin|owner|owns|role|roles|permissions?|can|may|allowed|access|auth\w*|member|verified|valid|token|(user|tenant|team|account|org\w*|workspace) id)\b/;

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

/** It changes only odd data: blanks in a list, an id with a slash in it, a `null`, or a very long text. */
export function onlyTidies(call: t.Node): boolean {
  if (!isCall(call)) return false;
  const [first] = call.arguments;
  if (nameOf(call) === 'encodeURIComponent') return /\b(id|uuid|token|slug)$/.test(wordsOfName(nameOf(first)));
  if (/^null(able|ish)$/.test(methodOf(call))) return true;
  if (methodOf(call) === 'max') return !!first && isFarOff(first);
  return methodOf(call) === 'filter' && t.isIdentifier(first, { name: 'Boolean' });
}

/** No journey stands just on a length of time or on a cap of many characters. */
export function hasRemoteBoundary(node: t.Node): boolean {
  if (!t.isBinaryExpression(node) || !/^[<>]/.test(node.operator)) return false;
  const isLongText = nameOf(node.left) === 'length' && isFarOff(node.right);
  return isLongText || [node.left, node.right].some(isFineMeasure);
}

export function isFineMeasure(node: t.Node): boolean {
  return /\b(elapsed|ms|millis|px|distance|chars|bytes|\w+ length)$/.test(wordsOfName(nameOf(node)));
}

export function isFarOff(node: t.Node): boolean {
  return t.isNumericLiteral(node) && node.value >= FAR_OFF;
}

/** Of three parts or more on one line, one alone decides only in a state in which all the others hold. */
export function isInLongCondition(part: NodePath): boolean {
  const whole = part.find(({ parent }) => !t.isLogicalExpression(parent)) ?? part;
  return (
    whole.node.loc?.start.line === whole.node.loc?.end.line &&
    operandsOf(whole).filter(({ node }) => !isJsx(node)).length > 2
  );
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
