// Follows an empty value through the code, to see whether it is read into or called before anything checks it.
import * as t from '@babel/types';
import { isCall, isMember, isTested, isTypeWrapper, methodOf, nameOf } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { itemOf, parameterOf, propsOf, readsOf, resultsOf, stateOf } from './destinations.js';
import { takesStrictly } from './strict-uses.js';

/** A value mostly meets its end within a few steps, and recursive code would lead on for ever. */
const MAX_STEPS = 4;
/** The first reads of a variable decide, and one may have thousands. */
const MAX_READS = 12;
/** These throw if their callback gives no stream. */
const NEEDS_STREAM = /^((switch|merge|concat|exhaust)Map|catchError)$/;

/** Stands for an object that has every field but these. */
export function objectWithout(names: readonly string[]): object {
  return new Proxy({}, { has: (_, key) => typeof key === 'string' && !names.includes(key) });
}

/** The code throws if this expression gives `value`. */
export function throwsOn(expression: NodePath, value: unknown, steps = MAX_STEPS): boolean {
  const { parent, parentPath, key, listKey } = expression;
  if (!parentPath || steps < 0) return false;
  if (passesOn(expression, value)) return throwsOn(parentPath, value, steps);
  const converted = value === '' ? conversionOf(expression) : undefined;
  if (converted) return throwsOn(converted, value, steps);
  const item = Array.isArray(value) && value.length > 0 ? itemOf(expression) : undefined;
  if (item) return throwsIn(item, (value as unknown[])[0], steps - 1);
  if (isMember(parent)) {
    if (key !== 'object' || isMissing(value)) return key === 'object' && !parent.optional;
    const isWritten = parentPath.key === 'left' && t.isAssignmentExpression(parentPath.parent);
    return !isWritten && lacks(value, parent) && throwsOn(parentPath, undefined, steps);
  }
  if (key === 'callee' || key === 'tag' || t.isJSXOpeningElement(parent))
    return !(isCall(parent) && parent.optional && isMissing(value));
  if (t.isForOfStatement(parent) || (t.isSpreadElement(parent) && !t.isObjectExpression(parentPath.parent)))
    return !isIterable(value);
  if (t.isVariableDeclarator(parent)) return throwsIn(parentPath.get('id') as NodePath, value, steps - 1);
  if (t.isClassProperty(parent)) return throwsIn(parentPath, value, steps - 1);
  if (t.isAssignmentExpression(parent, { operator: '=' }))
    return key === 'right' && throwsIn(parentPath.get('left') as NodePath, value, steps - 1);
  if (t.isReturnStatement(parent) || key === 'body') return callersThrowOn(expression, value, steps - 1);
  if (t.isJSXAttribute(parentPath.parent))
    return componentThrowsOn(parentPath.parentPath as NodePath, value, steps - 1);
  if (Array.isArray(value) && nameOf(parent) === 'all' && listKey === 'arguments')
    return throwsOn(parentPath, value, steps);
  if (listKey === 'elements') return throwsAfterAll(expression, value, steps - 1);
  // No entry of a form, a query or a map has an empty name.
  if (!value && key === 0 && methodOf(parent) === 'get' && throwsOn(parentPath, null, steps - 1)) return true;
  if (isMissing(value) && /^(ref|shallowRef)$/.test(nameOf(parent)))
    return throwsOn(parentPath, objectWithout(['value']), steps);
  const parameter = stateOf(expression) ?? parameterOf(expression);
  if (parameter) return throwsIn(parameter, value, steps - 1);
  return (isMissing(value) || value === '') && takesStrictly(expression, isMissing(value));
}

/** The code throws if this variable, field, parameter or pattern is given `value`. */
export function throwsIn(target: NodePath, value: unknown, steps = MAX_STEPS): boolean {
  if (steps < 0) return false;
  if (target.isAssignmentPattern()) return value !== undefined && throwsIn(target.get('left'), value, steps);
  if (target.isArrayPattern()) {
    const items = target.get('elements') as NodePath[];
    return !isIterable(value) || items.some((item) => item.node && throwsIn(item, undefined, steps));
  }
  if (target.isObjectPattern())
    return (
      isMissing(value) || fieldsOf(target).some((one) => lacks(value, one.parent) && throwsIn(one, undefined, steps))
    );
  const reads = target.isRestElement() ? [] : readsOf(target).slice(0, MAX_READS);
  // A class's methods run in any order, so a check anywhere may come first.
  const check = reads.findIndex((read) => isChecked(read, value));
  const unchecked = check < 0 ? reads : target.isIdentifier() ? reads.slice(0, check) : [];
  return unchecked.some((read) => throwsOn(read, value, steps));
}

/** The code throws if the function round `part` gives `value`. */
export function callersThrowOn(part: NodePath, value: unknown, steps = MAX_STEPS): boolean {
  const owner = part.getFunctionParent();
  if (!owner) return false;
  if (owner.listKey === 'arguments' && NEEDS_STREAM.test(nameOf(owner.parent))) return isMissing(value);
  // TanStack Query refuses a query that gives nothing.
  if (nameOf(owner.parent) === 'queryFn') return value === undefined;
  // A reducer's result is its own first parameter in the next round.
  const [total] = owner.get('params');
  if (nameOf(owner.parent) === 'reduce' && total && throwsIn(total, value, steps)) return true;
  // Who does not wait for a promise holds that, and not the value.
  const isPromised = owner.node.async || nameOf(owner.parent) === 'then';
  const isReached = (result: NodePath): boolean => !isPromised || t.isAwaitExpression(result.parent);
  return resultsOf(owner)
    .slice(0, MAX_READS)
    .some((result) => isReached(result) && throwsOn(result, value, steps));
}

/** The component throws if this attribute holds `value`. */
export function componentThrowsOn(attribute: NodePath, value: unknown, steps = MAX_STEPS): boolean {
  const props = propsOf(attribute);
  const fields = props?.isObjectPattern() ? fieldsOf(props) : [];
  return fields.some((field) => nameOf(field.parent) === nameOf(attribute.node) && throwsIn(field, value, steps));
}

/** `const [user, cart] = await Promise.all([a, b])` hands each item to the name in its place. */
function throwsAfterAll(item: NodePath, value: unknown, steps: number): boolean {
  const target = patternFor(item)?.get('elements')[Number(item.key)] as NodePath | undefined;
  return !!target?.node && throwsIn(target, value, steps);
}

/** The pattern that takes apart the list of which this is an item. */
export function patternFor({ parentPath: list }: NodePath): NodePath<t.ArrayPattern> | undefined {
  const whole = /^(all|allSettled)$/.test(nameOf(list?.parent)) ? list?.parentPath : list;
  const holder = whole?.findParent(({ node }) => !t.isAwaitExpression(node) && !isTypeWrapper(node));
  const pattern = holder?.isVariableDeclarator() ? holder.get('id') : undefined;
  return pattern?.isArrayPattern() ? pattern : undefined;
}

function fieldsOf(pattern: NodePath<t.ObjectPattern>): NodePath[] {
  return pattern.get('properties').flatMap((field) => (field.isObjectProperty() ? [field.get('value')] : []));
}

/** The expression round this one then gives the same value. */
function passesOn({ parent, key }: NodePath, value: unknown): boolean {
  if (t.isLogicalExpression(parent)) return key === 'right' || (parent.operator !== '&&' && !!value);
  return isTypeWrapper(parent) || t.isAwaitExpression(parent) || (t.isConditionalExpression(parent) && key !== 'test');
}

/** The call that makes another text of this one, and so an empty text of an empty one. */
function conversionOf({ key, parent, parentPath }: NodePath): NodePath | undefined {
  const isDecoded =
    isCall(parent) &&
    (t.matchesPattern(parent.callee, 'Buffer.from') || /^(String|atob|decodeURIComponent)$/.test(nameOf(parent)));
  if (key === 0 && isDecoded) return parentPath ?? undefined;
  const isTidied =
    key === 'object' && parentPath?.key === 'callee' && /^(toString|trim|toLowerCase)$/.test(nameOf(parent));
  return isTidied ? (parentPath.parentPath ?? undefined) : undefined;
}

/** The read asks whether the value is there, or, of a value that is there, whether one of its fields is. */
function isChecked(read: NodePath, value: unknown): boolean {
  const { parent, parentPath, key } = read;
  if (key === 'object' && !isMissing(value))
    return !!parentPath && lacks(value, parent) && !letsEmptyIn(parentPath) && isChecked(parentPath, undefined);
  if (value) return t.isBinaryExpression(parent, { operator: 'instanceof' }) || isTypeTest(read);
  return (
    isTested(read) ||
    isTypeTest(read) ||
    (t.isBinaryExpression(parent) && /^([=!]==?|instanceof)$/.test(parent.operator)) ||
    (t.isLogicalExpression(parent) && key === 'left') ||
    ('optional' in parent && parent.optional === true)
  );
}

/** The `page.done` of `!page.done && page.rows.length`, which an empty object passes. */
function letsEmptyIn({ parentPath: check }: NodePath): boolean {
  return (
    !!check?.isUnaryExpression({ operator: '!' }) &&
    check.key === 'left' &&
    t.isLogicalExpression(check.parent, { operator: '&&' })
  );
}

function isTypeTest({ parent }: NodePath): boolean {
  return (
    t.isUnaryExpression(parent, { operator: 'typeof' }) ||
    (isCall(parent) && /^is(Array|Nil|Empty|Object|String|\w*Error)$/.test(nameOf(parent)))
  );
}

const lacks = (value: unknown, field: t.Node): boolean => !(nameOf(field) in Object(value));
const isMissing = (value: unknown): boolean => value === undefined || value === null;
const isIterable = (value: unknown): boolean => Symbol.iterator in Object(value);
