// Recognises the breaks that often change nothing or only crash. They come after a line's other breaks.
import * as t from '@babel/types';
import type { Candidate } from '../../candidates/candidates.js';
import { expressionOf } from '../../syntax/code/jsx.js';
import { contains, isOneLine, rangeOf } from '../../syntax/code/lines.js';
import { isCall, isJsx, isMember, leaves, methodOf, nameOf, nodesIn, wordsOfName } from '../../syntax/code/syntax.js';
import { kindOf, namesFunction, suggestedKindOf } from '../../syntax/code/values.js';
import { bindingOf } from '../../syntax/markup/template.js';
import type { NodePath } from '../../syntax/traverse.js';
import { isVersionName } from './equivalents.js';
import { guardsRead, guardsUse, isDefence, isPrecaution, operandsOf } from './null-checks.js';
import { skipsEmptySearch, skipsRepeat } from './short-cuts.js';
import { isObject } from './strict-uses.js';

/** A break this doubtful loses its preference for being closest to the author's edit. */
export const GRAVE_DOUBT = 2;
/** It comes after all of the next tier, and is still the choice if it is just what the author changed. */
const SELDOM_SEEN = 1.5;

/** How many tiers the break goes down. */
export function doubtOf(candidate: Candidate): number {
  if (mayCrash(candidate)) return GRAVE_DOUBT;
  const { nodePath, mutant } = candidate;
  const { node } = nodePath;
  switch (mutant.operator) {
    case 'remove-guard':
      return isDefence(nodePath.parentPath) || skipsRepeat(nodePath) || skipsEmptySearch(nodePath) ? 2 : 0;
    case 'always-render':
    case 'force-branch':
      return mutant.replacement === 'true' && showsItsCondition(nodePath) ? SELDOM_SEEN : 0;
    case 'drop-fallback':
      return mutant.description === 'drops the fallback' && isLastResort(node) ? SELDOM_SEEN : 0;
    case 'drop-call':
      return onlyTidies(node) ? SELDOM_SEEN : 0;
    // A list of work that is left gives the same result from either end.
    case 'swap-method':
      return /^(pop|shift)$/.test(mutant.original) && nodePath.findParent((outer) => outer.isWhileStatement())
        ? SELDOM_SEEN
        : 0;
    // What a component passes on unread is mostly nothing, and a journey seldom calls off a request.
    case 'drop-attribute':
      return t.isJSXSpreadAttribute(node) && /^(rest|props|(rest|other)Props)$/.test(nameOf(node.argument))
        ? SELDOM_SEEN
        : 0;
    case 'drop-field':
      return nameOf(node) === 'signal' ? GRAVE_DOUBT : 0;
    case 'off-by-one':
      return isCapOnText(node) ? SELDOM_SEEN : 0;
    case 'drop-operand':
      return isPrecaution(nodePath) ? 1 : 0;
    case 'logical':
      return operandsOf(nodePath).some(isPrecaution) ? 1 : 0;
    case 'relational':
      return hasRemoteBoundary(node) ? SELDOM_SEEN : admitsEmptyList(nodePath) ? 1 : 0;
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
      return mutant.description === 'empties the result' ? 1 : 0;
    // It is narrower than the plain break that it stands in for, and must not pass it for that.
    case 'bypass':
      return t.isJSXExpressionContainer(nodePath.parent) ? GRAVE_DOUBT : 0;
    case 'optional-chain':
      return 1;
    default:
      return 0;
  }
}

function mayCrash({ nodePath, mutant: { operator, description, original } }: Candidate): boolean {
  const { node } = nodePath;
  switch (operator) {
    case 'negate-condition':
      return letsInMissing(nodePath);
    case 'relational':
      return letsInMissing(nodePath) || passesEndOfList(nodePath);
    case 'force-condition':
      return description === 'always takes the branch' && letsInMissing(nodePath);
    // A function that is gone throws when it is called. An empty one does not.
    case 'drop-field':
      return (
        (t.isObjectMethod(node) || (t.isObjectProperty(node) && t.isFunction(node.value))) &&
        !isOneLine(original.trim())
      );
    // Whoever reads a field is likelier to be ready for its loss than for a value of a kind that is only guessed.
    case 'empty-value':
    case 'bypass':
      return (t.isObjectProperty(nodePath.parent) && !suggestedKindOf(nodePath)) || namesFunction(node, nodePath.scope);
    case 'drop-attribute':
      return t.isJSXAttribute(node) && isObject(expressionOf(node), nodePath.scope);
    // `Column.name` is the name of a thing, and what follows it is its value.
    case 'swap-arguments':
      return isMember(node) && /^[A-Z]/.test(nameOf(node.object));
    default:
      return false;
  }
}

/** `if (!frame) frame.remove()`. Before an early exit the value is mostly there, so the inverted check only leaves. */
function letsInMissing(condition: NodePath): boolean {
  const { parent } = condition;
  const exits = t.isIfStatement(parent) && !parent.alternate && leaves(parent.consequent);
  const isPart = t.isLogicalExpression(parent) || condition.isLogicalExpression();
  return (
    !exits &&
    operandsOf(condition).some((one) => guardsRead(one) || (isPart && guardsUse(one) && !showsItsCondition(one)))
  );
}

/** `i <= rows.length` and `while (rows.length >= 0)` read a row that is not there. */
function passesEndOfList(test: NodePath): boolean {
  const { node, parent } = test;
  if (t.isWhileStatement(parent)) return admitsEmptyList(test);
  return t.isForStatement(parent) && t.isBinaryExpression(node, { operator: '<' }) && nameOf(node.right) === 'length';
}

/** With `rows.length >= 0`, most code does its work for no rows. Only a view would show it. */
function admitsEmptyList(test: NodePath): boolean {
  const { node } = test;
  if (!t.isBinaryExpression(node, { operator: '>' }) || !t.isNumericLiteral(node.right, { value: 0 })) return false;
  return /^(length|size)$/.test(nameOf(node.left)) && !test.findParent((outer) => isJsx(outer.node));
}

/** `note && <p>{note}</p>`: with no note, the branch shows nothing even if it is rendered. */
function showsItsCondition(condition: NodePath): boolean {
  const { node, parent } = condition;
  if (t.isUnaryExpression(node) || t.isBinary(node) || kindOf(node) === 'boolean') return false;
  const branch = bindingOf(node)?.branches?.yes;
  const root = branch ? condition.scope.getProgramParent().block : parent;
  const shown = nodesIn(root).flatMap((part) => (t.isJSXElement(part) || t.isJSXFragment(part) ? part.children : []));
  return shown.some(
    (child) =>
      t.isJSXExpressionContainer(child) &&
      child.expression !== node &&
      (!branch || contains(branch, rangeOf(child.expression))) &&
      t.isNodesEquivalent(child.expression, node),
  );
}

/** `width || 1024`, `code ?? 'unknown'` or `byId.get(id) ?? id`, for a value that is all but always there. */
function isLastResort(node: t.Node): boolean {
  if (!t.isLogicalExpression(node)) return false;
  const { left, right } = node;
  if (t.isStringLiteral(right)) return /^(unknown|n\/a|error)\b/i.test(right.value);
  if (t.isNumericLiteral(right)) return right.value >= 100 && !suggestsMoney(left);
  return t.isIdentifier(right) && nodesIn(left).some((part) => t.isNodesEquivalent(part, right));
}

function suggestsMoney(node: t.Node): boolean {
  return /\b(price|fee|cost|amount|total|cents)\b/.test(wordsOfName(nameOf(node)));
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
  return [node.left, node.right].some((side) => isMeasure(side) || isCapOnText(side));
}

function isCapOnText(node: t.Node): boolean {
  return /^MAX_\w*(CHARS|BYTES)$/.test(nameOf(node));
}
