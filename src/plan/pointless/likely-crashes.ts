// Recognises a break that may well throw or hang, though the code in sight does not prove it.
import * as t from '@babel/types';
import type { Candidate } from '../../candidates/candidates.js';
import { expressionOf } from '../../syntax/code/jsx.js';
import { isJsx, isMember, leaves, nameOf } from '../../syntax/code/syntax.js';
import { namesFunction, suggestedKindOf } from '../../syntax/code/values.js';
import { replacementOf } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';
import { sendsResponse } from './hangs.js';
import { checkOf, guardsRead, guardsUse, operandsOf } from './null-checks.js';
import { isObject } from './strict-uses.js';

export function mayCrash({ nodePath, found, mutant: { operator, replacement } }: Candidate): boolean {
  const { node } = nodePath;
  switch (operator) {
    case 'negate-condition':
      return letsInMissing(nodePath);
    case 'relational':
      return letsInMissing(nodePath) || passesEndOfList(nodePath);
    case 'force-condition':
      return t.isLogicalExpression(replacementOf(found), { operator: '||' }) && letsInMissing(nodePath);
    // A function that is gone throws when it is called. An empty one does not.
    case 'drop-field':
      return isAllThatIsAsked(nodePath) || holdsFunction(node);
    // Whoever reads a field is likelier to be ready for its loss than for a value of a kind that is only guessed.
    case 'empty-value':
    case 'bypass':
      if (startsAddress(nodePath)) return true;
      if (nodePath.listKey === 'arguments') return replacement === 'undefined';
      return (t.isObjectProperty(nodePath.parent) && !suggestedKindOf(nodePath)) || namesFunction(node, nodePath.scope);
    case 'drop-argument':
      return nodePath.key === 0;
    // The item after `rows[0]` may not be there.
    case 'number':
    case 'off-by-one':
    case 'arithmetic':
      return isPlaceOfReadItem(nodePath);
    case 'remove-statement':
    case 'return-value':
      return sendsResponse(nodePath);
    case 'drop-attribute':
      return t.isJSXAttribute(node) && isObject(expressionOf(node), nodePath.scope);
    // `Column.name` is the name of a thing, and what follows it is its value.
    case 'swap-arguments':
      return isMember(node) && /^[A-Z]/.test(nameOf(node.object));
    default:
      return false;
  }
}

function isPlaceOfReadItem(part: NodePath): boolean {
  const place = part.find(({ parent }) => !t.isBinaryExpression(parent));
  return place?.key === 'property' && place.parentPath?.key === 'object';
}

function holdsFunction(field: t.Node): boolean {
  return t.isObjectMethod(field) || (t.isObjectProperty(field) && t.isFunction(field.value));
}

/** The `id` of `getHive({ id })`, without which the call has no argument to speak of. */
function isAllThatIsAsked({ node, parentPath: object }: NodePath): boolean {
  const isAlone = object?.isObjectExpression() && object.node.properties.length === 1;
  return !!isAlone && object.listKey === 'arguments' && object.key === 0 && /(^id|Id)$/.test(nameOf(node));
}

/** `if (!frame) frame.remove()`. Before an early exit the value is mostly there, so the inverted check only leaves. */
function letsInMissing(condition: NodePath): boolean {
  const { parent } = condition;
  const exits = t.isIfStatement(parent) && !parent.alternate && leaves(parent.consequent);
  // Alone before a view, a negated check mostly just hides what the view would show.
  const isBeforeView = t.isLogicalExpression(parent) && isJsx(parent.right) && !condition.isLogicalExpression();
  const letsIn =
    !isBeforeView && (t.isIfStatement(parent) || t.isLogicalExpression(parent) || condition.isLogicalExpression());
  const isNeeded = (one: NodePath): boolean =>
    guardsRead(one) || (letsIn && checkOf(one.node).asks === 'presence' && guardsUse(one));
  return !exits && operandsOf(condition).some(isNeeded);
}

/** `i <= rows.length` and `while (rows.length >= 0)` read a row that is not there. */
function passesEndOfList(test: NodePath): boolean {
  const { node, parent } = test;
  if (t.isWhileStatement(parent)) return admitsEmptyList(test);
  return t.isForStatement(parent) && t.isBinaryExpression(node, { operator: '<' }) && nameOf(node.right) === 'length';
}

/** With `rows.length >= 0`, most code does its work for no rows. Only a view would show it. */
export function admitsEmptyList(test: NodePath): boolean {
  const { node } = test;
  if (!t.isBinaryExpression(node, { operator: '>' }) || !t.isNumericLiteral(node.right, { value: 0 })) return false;
  return /^(length|size)$/.test(nameOf(node.left)) && !test.findParent((outer) => isJsx(outer.node));
}

/** An address such as `${base}/hives/${id}`, or its `base`. A request to no address throws, and one with no id is answered. */
function startsAddress({ node, parent, key }: NodePath): boolean {
  const text = t.isTemplateLiteral(parent) && key === 0 && !parent.quasis[0]?.value.raw ? parent : node;
  return t.isTemplateLiteral(text) && /^(https?:\/)?\/\w/.test(text.quasis.map(({ value }) => value.raw).join(''));
}
