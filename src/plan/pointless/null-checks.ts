// Recognises the checks that only make sure that a value is there, or of the right type, before code that needs it.
import * as t from '@babel/types';
import { rangeOf } from '../../syntax/code/lines.js';
import { isCall, isMember, isNullish, leaves, nameOf, nodesIn, receiverOf } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';

interface Check {
  readonly subject: t.Node;
  readonly asks: 'presence' | 'type' | 'items';
  /** What the check gives when all is well. */
  readonly passesAs: boolean;
}

/**
 * The `user` of `user && user.name`, of `!user || user.banned`, or of `if (open && user) greet(user.name)`. Of a
 * condition with several parts, any may be the check, for a read that comes after them all.
 */
export function guardsRead(condition: NodePath): boolean {
  return operandsOf(condition).some((operand) => {
    const { subject, asks } = checkOf(operand.node);
    const isSubject = (part: t.Node): boolean => t.isNodesEquivalent(part, subject);
    const readsInto = (part: t.Node): boolean =>
      t.isMemberExpression(part)
        ? isSubject(part.object) || isItemOfPlural(part.object, subject)
        : t.isCallExpression(part) &&
          (isSubject(part.callee) || (nameOf(part) === 'isArray' && part.arguments.some(isSubject)));
    return asks === 'presence' && codeBehind(operand, condition).some(readsInto);
  });
}

/** `field.errors[0]`, which is there only if `field.error` holds. */
function isItemOfPlural(item: t.Node, flag: t.Node): boolean {
  const list = t.isMemberExpression(item, { computed: true }) ? item.object : undefined;
  return (
    isMember(list) && isMember(flag) && nameOf(list) === `${nameOf(flag)}s` && isSameValue(list.object, flag.object)
  );
}

/** Data of another type seldom comes, and a value that the code goes on to use is seldom missing. */
export function isPrecaution(operand: NodePath): boolean {
  return checkOf(operand.node).asks === 'type' || guardsUse(operand);
}

/** The `note` of `open && note && <Banner note={note} />`. */
export function guardsUse(operand: NodePath): boolean {
  const { subject, asks } = checkOf(operand.node);
  return asks !== 'type' && codeBehind(operand).some((part) => isSameValue(part, subject));
}

/** `if (!id) return null;` before `load(id)`. A guard that answers with a value or an error is behaviour. */
export function isDefence(guard: NodePath | null): boolean {
  if (!guard?.isIfStatement() || guard.node.alternate || !leavesWithNothing(guard.node.consequent)) return false;
  return operandsOf(guard.get('test')).every((one) => !checkOf(one.node).passesAs && isPrecaution(one));
}

/** `if (!list) return;` before `list.scrollTop`. Either the list is always there, or the break crashes. */
export function onlyPreventsRead(test: NodePath): boolean {
  return isDefence(test.parentPath) && guardsRead(test);
}

export function operandsOf(condition: NodePath): NodePath[] {
  return condition.isLogicalExpression()
    ? [condition.get('left'), condition.get('right')].flatMap(operandsOf)
    : [condition];
}

/** The nodes that run only once the check has passed: the rest of its condition, and the code that it lets in. */
function codeBehind(operand: NodePath, after = operand): t.Node[] {
  const whole = operand.find(({ parent }) => !t.isLogicalExpression(parent)) ?? operand;
  const { parent, parentPath } = whole;
  const choice = t.isConditional(parent) && whole.key === 'test' ? parent : undefined;
  const rest = t.isIfStatement(choice) && leaves(choice.consequent) ? parentPath?.getAllNextSiblings() : undefined;
  const branch = checkOf(operand.node).passesAs
    ? [choice?.consequent]
    : [choice?.alternate, ...(rest ?? []).map(({ node }) => node)];
  return [whole.node, ...branch]
    .flatMap((node) => (node ? nodesIn(node) : []))
    .filter((part) => rangeOf(part)[0] >= rangeOf(after.node)[1]);
}

export function checkOf(node: t.Node): Check {
  if (t.isUnaryExpression(node, { operator: '!' })) {
    const inner = checkOf(node.argument);
    return { ...inner, passesAs: !inner.passesAs };
  }
  if (isCall(node) && node.arguments[0] && /^is(Array|Finite|Object|String|\w*Error)$/.test(nameOf(node)))
    return { subject: node.arguments[0], asks: 'type', passesAs: true };
  if (isMember(node) && /^(length|size)$/.test(nameOf(node)))
    return { subject: node.object, asks: 'items', passesAs: true };
  if (t.isOptionalMemberExpression(node) && nameOf(node) === 'id') return checkOf(node.object);
  if (t.isBinaryExpression(node)) {
    const { left, operator, right } = node;
    const isEqual = /^===?$/.test(operator);
    if (operator === 'instanceof') return { subject: left, asks: 'type', passesAs: true };
    if (t.isUnaryExpression(left, { operator: 'typeof' }))
      return { subject: left.argument, asks: 'type', passesAs: isEqual !== (nameOf(right) === 'undefined') };
    const isCount = checkOf(left).asks === 'items' && t.isNumericLiteral(right, { value: 0 });
    if (isNullish(right) || isCount) return { ...checkOf(left), passesAs: !isEqual };
  }
  return { subject: node, asks: 'presence', passesAs: true };
}

/** It may write to the log first. */
export function leavesWithNothing(branch: t.Statement): boolean {
  const isLog = (step: t.Node): boolean =>
    t.isExpressionStatement(step) &&
    isCall(step.expression) &&
    /^(console|log|logger)$/.test(nameOf(receiverOf(step.expression)));
  const [exit] = (t.isBlockStatement(branch) ? branch.body : [branch]).filter((step) => !isLog(step));
  if (!t.isReturnStatement(exit)) return t.isContinueStatement(exit) || t.isBreakStatement(exit);
  const value = exit.argument;
  const isEmptyList = t.isArrayExpression(value) && value.elements.length === 0;
  const isEmptyObject = t.isObjectExpression(value) && value.properties.length === 0;
  return !value || isNullish(value) || t.isStringLiteral(value, { value: '' }) || isEmptyList || isEmptyObject;
}

/** `a?.b` is asked for, and `a.b` is then shown. */
export function isSameValue(a: t.Node, b: t.Node): boolean {
  if (!isMember(a) || !isMember(b)) return t.isNodesEquivalent(a, b);
  return t.isNodesEquivalent(a.property, b.property) && isSameValue(a.object, b.object);
}
