// Recognises the early exits that only save work: the code after them would mostly come to the same result.
import * as t from '@babel/types';
import { isCall, isNullish, nameOf, nodesIn } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { checkOf, isPrecaution, operandsOf } from './null-checks.js';

/** `if (ids.length === 0) return []` only saves the work of finding nothing. */
export function skipsEmptyList(test: NodePath): boolean {
  const result = quietExitAfter(test);
  const { asks, passesAs } = checkOf(test.node);
  const givesNone = t.isReturnStatement(result) && t.isArrayExpression(result.argument) && !result.argument.elements[0];
  return givesNone && asks === 'items' && !passesAs;
}

/** The `return []` of such a check. */
export function endsShortCut(exit: NodePath): boolean {
  const guard = exit.parentPath?.isBlockStatement() ? exit.parentPath.parentPath : exit.parentPath;
  return (
    !!guard?.isIfStatement() && firstStepAfter(guard.get('test')) === exit.node && skipsEmptyList(guard.get('test'))
  );
}

/** The exit refuses nobody, and is taken when there is nothing to work on, or when the work is done or under way. */
export function onlySavesWork(test: NodePath): boolean {
  const exit = quietExitAfter(test);
  if (!exit) return givesFixedAnswer(test) && operandsOf(test).every(findsNothing);
  const later = (test.parentPath?.getAllNextSiblings() ?? []).flatMap(({ node }) => nodesIn(node));
  return operandsOf(test).every((one) => findsNothing(one) || isSettledBy(later, one.node));
}

function findsNothing(operand: NodePath): boolean {
  const { node } = operand;
  const isExplicit = (t.isBinaryExpression(node) && isNullish(node.right)) || checkOf(node).asks === 'items';
  return !checkOf(node).passesAs && (isExplicit || isPrecaution(operand));
}

/** `if (next === mode) return` before `mode = next`, `if (rates) return rates` before `rates = load()`, or a busy flag. */
function isSettledBy(later: readonly t.Node[], condition: t.Node): boolean {
  const isEquality = t.isBinaryExpression(condition, { operator: '===' }) && !t.isLiteral(condition.right);
  const asked = isEquality ? [condition.left, condition.right] : [checkOf(condition).subject];
  const isAsked = (side: t.Node): boolean => asked.some((one) => t.isNodesEquivalent(one, side));
  const isSetter = (name: string): boolean =>
    asked.some((one) => `set${nameOf(one)}`.toLowerCase() === name.toLowerCase());
  return later.some((part) =>
    t.isAssignmentExpression(part)
      ? isAsked(part.left) && (!isEquality || isAsked(part.right))
      : isCall(part) && !isEquality && isSetter(nameOf(part)),
  );
}

/** A lone jump, or a `return` of nothing or of a value at hand. `false`, a status or a call's result is an answer. */
function quietExitAfter(test: NodePath): t.Statement | undefined {
  const exit = firstStepAfter(test);
  if (!t.isReturnStatement(exit)) return t.isContinueStatement(exit) || t.isBreakStatement(exit) ? exit : undefined;
  const value = exit.argument;
  const isAtHand = t.isIdentifier(value) || t.isMemberExpression(value) || t.isArrayExpression(value);
  return !value || isNullish(value) || isAtHand || t.isBooleanLiteral(value, { value: true }) ? exit : undefined;
}

/** `return 0`, `return false`, `return of([])` or `return { rows: [], total: 0 }`: the answer for nothing at all. */
function givesFixedAnswer(test: NodePath): boolean {
  const exit = firstStepAfter(test);
  return t.isReturnStatement(exit) && !!exit.argument && isEmptyAnswer(exit.argument);
}

function isEmptyAnswer(value: t.Node): boolean {
  if (isCall(value)) return /^(of|resolve)$/.test(nameOf(value)) && value.arguments.every(isEmptyAnswer);
  if (t.isObjectExpression(value))
    return value.properties.every((field) => t.isObjectProperty(field) && isEmptyAnswer(field.value));
  if (t.isArrayExpression(value)) return value.elements.length === 0;
  return isNullish(value) || (t.isLiteral(value) && 'value' in value && !value.value);
}

function firstStepAfter({ parent }: NodePath): t.Statement | undefined {
  const branch = t.isIfStatement(parent) ? parent.consequent : undefined;
  return t.isBlockStatement(branch) ? branch.body[0] : branch;
}
