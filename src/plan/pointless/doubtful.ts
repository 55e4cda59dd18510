// Recognises the breaks that often change nothing or only crash. They come after a line's other breaks.
import * as t from '@babel/types';
import type { Candidate } from '../../candidates/candidates.js';
import { expressionOf } from '../../syntax/code/jsx.js';
import { isOneLine } from '../../syntax/code/lines.js';
import { isJsx, isMember, leaves, nameOf } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { isVersionName } from './equivalents.js';
import { guardsRead, guardsUse, isDefence, isPrecaution, operandsOf } from './null-checks.js';
import { isObject } from './strict-uses.js';

/** A break this doubtful loses its preference for being closest to the author's edit. */
export const GRAVE_DOUBT = 2;

/** How many tiers the break goes down. */
export function doubtOf(candidate: Candidate): number {
  if (mayCrash(candidate)) return GRAVE_DOUBT;
  const { nodePath, mutant } = candidate;
  const { node } = nodePath;
  switch (mutant.operator) {
    case 'remove-guard':
      return isDefence(nodePath.parentPath) ? 2 : 0;
    case 'drop-operand':
      return isPrecaution(nodePath) ? 1 : 0;
    case 'logical':
      return operandsOf(nodePath).some(isPrecaution) ? 1 : 0;
    case 'relational':
      return admitsEmptyList(nodePath) ? 1 : 0;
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
  return !exits && operandsOf(condition).some((one) => guardsRead(one) || (isPart && guardsUse(one)));
}

/** `i <= rows.length` reads a row that is not there. */
function passesEndOfList({ node, parent }: NodePath): boolean {
  return t.isForStatement(parent) && t.isBinaryExpression(node, { operator: '<' }) && nameOf(node.right) === 'length';
}

/** With `rows.length >= 0`, most code does its work for no rows. Only a view would show it. */
function admitsEmptyList(test: NodePath): boolean {
  const { node } = test;
  if (!t.isBinaryExpression(node, { operator: '>' }) || !t.isNumericLiteral(node.right, { value: 0 })) return false;
  return /^(length|size)$/.test(nameOf(node.left)) && !test.findParent((outer) => isJsx(outer.node));
}
