// Recognises the breaks that often change nothing or only crash. They come after a line's other breaks.
import * as t from '@babel/types';
import { isBypassBreak } from '../../../operators/bypass.js';
import type { Candidate } from '../../candidates/candidates.js';
import { isPayload } from '../../syntax/code/http.js';
import { isCall, isMember, methodOf, nameOf, nodesIn, unwrapped, wordsOfName } from '../../syntax/code/syntax.js';
import { kindOf } from '../../syntax/code/values.js';
import type { NodePath } from '../../syntax/traverse.js';
import { shownBy } from './branches.js';
import { isVersionName } from './equivalents.js';
import { admitsEmptyList, mayCrash } from './likely-crashes.js';
import { checkOf, isDefence, isPrecaution, operandsOf } from './null-checks.js';
import { losesFallback, replacementOf } from './replacements.js';
import { onlySavesWork } from './short-cuts.js';

/** A break this doubtful loses its preference for being closest to the author's edit. */
export const GRAVE_DOUBT = 2;
/** It comes after all of the next tier, and is still the choice if it is just what the author changed. */
const SELDOM_SEEN = 1.5;
/** Few journeys type a text or make a list as long as this. */
const FAR_OFF = 200;

/** How many tiers the break goes down, or up if it stands in for one that goes down. */
export function doubtOf(candidate: Candidate): number {
  const { nodePath, found, mutant } = candidate;
  // No code is ready for the loss of a value that its types promise.
  if (isBypassBreak(found) && found.defiesType) return GRAVE_DOUBT + 1;
  if (mayCrash(candidate)) return GRAVE_DOUBT;
  const { node } = nodePath;
  switch (mutant.operator) {
    case 'remove-guard':
      return isDefence(nodePath.parentPath) || onlySavesWork(nodePath) ? 2 : 0;
    case 'always-render':
    case 'force-branch':
      return mutant.replacement === 'true' && showsItsCondition(nodePath) ? SELDOM_SEEN : 0;
    case 'drop-fallback':
      // Always to take such a fallback shows with any data.
      return !isLastResort(node) ? 0 : losesFallback(found) ? SELDOM_SEEN : -0.5;
    case 'drop-call':
      return onlyTidies(node) ? SELDOM_SEEN : 0;
    // A list of work that is left gives the same result from either end.
    case 'swap-method':
      return /^(pop|shift)$/.test(mutant.original) && nodePath.findParent((outer) => outer.isWhileStatement())
        ? SELDOM_SEEN
        : 0;
    // What a component passes on unread is mostly nothing.
    case 'drop-attribute':
      return t.isJSXSpreadAttribute(node) && /^(rest|props|(rest|other)Props)$/.test(nameOf(node.argument))
        ? SELDOM_SEEN
        : 0;
    case 'drop-field':
      return isRowOfTable(nodePath) || isSetting(nodePath) ? GRAVE_DOUBT : t.isSpreadElement(node) ? 1 : 0;
    case 'number':
      return isFallback(nodePath) || (nodePath.listKey === 'arguments' && isFarOff(node)) ? SELDOM_SEEN : 0;
    // A row's id is mostly only a key, so another column tells more.
    case 'boolean':
      if (isFallback(nodePath)) return SELDOM_SEEN;
      return isSetting(nodePath.parentPath) ? GRAVE_DOUBT : nameOf(nodePath.parent) === 'id' ? 0.5 : 0;
    // To lose the call that takes the function says the same more plainly.
    case 'empty-handler':
      return nodePath.listKey === 'arguments' ? 0.5 : 0;
    case 'off-by-one':
      return isCapOnText(node) ? SELDOM_SEEN : 0;
    case 'drop-operand':
      return isPrecaution(nodePath) ? 1 : 0;
    case 'logical':
      return operandsOf(nodePath).some(isPrecaution) ? 1 : 0;
    case 'relational':
      return hasRemoteBoundary(node) || repeatsTruthTest(nodePath) ? SELDOM_SEEN : admitsEmptyList(nodePath) ? 1 : 0;
    // A version has changed whichever way it moves.
    case 'assignment':
      return t.isUpdateExpression(node) && isVersionName(node.argument) ? 2 : 0;
    // A component that is given `null` for an object is likelier to throw than to show something wrong.
    case 'empty-binding':
      return /\b(null|undefined)[)}]?$/.test(mutant.replacement) &&
        !/\b(is|has|can|should|show|hide)[A-Z]/.test(mutant.original)
        ? 1
        : 0;
    // It loses the call's work too, so a break of what the call is given tells more.
    case 'empty-value':
      return isCall(unwrapped(node)) && t.isObjectExpression(replacementOf(found)) ? 1 : 0;
    // It is narrower than the plain break that it stands in for, and must not pass it for that.
    case 'bypass':
      return t.isJSXExpressionContainer(nodePath.parent) ? GRAVE_DOUBT : 0;
    // The value is either always there, or the break throws.
    case 'optional-chain':
      return GRAVE_DOUBT;
    default:
      return 0;
  }
}

/** `note && <p>{note}</p>`: with no note, the branch shows little or nothing even if it is rendered. */
function showsItsCondition(condition: NodePath): boolean {
  const { subject, asks, passesAs } = checkOf(condition.node);
  if (asks === 'type' || !passesAs || t.isBinary(subject) || kindOf(subject) === 'boolean') return false;
  const isInView = !t.isIfStatement(condition.parent);
  return isInView && shownBy(condition).some((part) => isSameValue(part, subject));
}

/** `a?.b` is asked for, and `a.b` is then shown. */
function isSameValue(a: t.Node, b: t.Node): boolean {
  if (!isMember(a) || !isMember(b)) return t.isNodesEquivalent(a, b);
  return t.isNodesEquivalent(a.property, b.property) && isSameValue(a.object, b.object);
}

/** `width || 1024` or `byId.get(id) ?? id`. A fixed fallback is mostly for a value that is all but always there. */
function isLastResort(node: t.Node): boolean {
  if (!t.isLogicalExpression(node)) return false;
  const { left, right } = node;
  const isFixed =
    t.isLiteral(right) ||
    t.isObjectExpression(right) ||
    /^[A-Z_]+$/.test(nameOf(right)) ||
    (isCall(right) && right.arguments.every((one) => t.isStringLiteral(one)));
  return isFixed || (t.isIdentifier(right) && nodesIn(left).some((part) => t.isNodesEquivalent(part, right)));
}

function isFallback({ parent, key }: NodePath): boolean {
  return key === 'right' && t.isLogicalExpression(parent) && parent.operator !== '&&';
}

/** A field of a one-line row such as `{ path, component }` in a list. Code counts on each, so the whole row is dropped. */
function isRowOfTable({ parentPath: row }: NodePath): boolean {
  return row?.listKey === 'elements' && row.node.loc?.start.line === row.node.loc?.end.line && !isPayload(row);
}

/** A flag or a `signal` among the options that follow a call's real arguments, as in `watch(a, f, { deep: true })`. */
function isSetting(field: NodePath | null): boolean {
  if (!field?.isObjectProperty()) return false;
  const { listKey, key } = field.parentPath;
  const isFlag = listKey === 'arguments' && key !== 0 && t.isBooleanLiteral(field.node.value);
  return (
    (isFlag && !isPayload(field.parentPath) && !/cookie/i.test(nameOf(field.parentPath.parent))) ||
    nameOf(field.node) === 'signal'
  );
}

/** In `count && count > 0`, zero never gets as far as the comparison. */
function repeatsTruthTest({ node, parent }: NodePath): boolean {
  if (!t.isBinaryExpression(node, { operator: '>' }) || !t.isLogicalExpression(parent, { operator: '&&' }))
    return false;
  return t.isNumericLiteral(node.right, { value: 0 }) && isSameValue(parent.left, node.left);
}

/** It changes only odd data: blanks in a list, or an id with a slash in it. */
function onlyTidies(call: t.Node): boolean {
  if (!isCall(call)) return false;
  const [first] = call.arguments;
  if (nameOf(call) === 'encodeURIComponent') return /\b(id|uuid|token|slug)$/.test(wordsOfName(nameOf(first)));
  return methodOf(call) === 'filter' && t.isIdentifier(first, { name: 'Boolean' });
}

/** No journey stands just on a length of time or on a cap of many characters. */
function hasRemoteBoundary(node: t.Node): boolean {
  if (!t.isBinaryExpression(node) || !/^[<>]/.test(node.operator)) return false;
  const isMeasure = (side: t.Node): boolean => /\b(elapsed|ms|millis|px|distance)$/.test(wordsOfName(nameOf(side)));
  const isLongText = nameOf(node.left) === 'length' && isFarOff(node.right);
  return isLongText || [node.left, node.right].some((side) => isMeasure(side) || isCapOnText(side));
}

function isCapOnText(node: t.Node): boolean {
  return /^MAX_\w*(CHARS|BYTES)$/.test(nameOf(node));
}

function isFarOff(node: t.Node): boolean {
  return t.isNumericLiteral(node) && node.value >= FAR_OFF;
}
