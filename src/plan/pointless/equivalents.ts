// Recognises a break after which the app does what it did before.
import * as t from '@babel/types';
import { memoise } from '../../base/memo.js';
import type { Candidate } from '../../candidates/candidates.js';
import { isPayload, overwrites } from '../../syntax/code/http.js';
import { isOneLine } from '../../syntax/code/lines.js';
import { isCall, isNullish, methodOf, nameOf, nodesIn } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { callsOffDeadline, givesOrder, spellsOwnName, startsCounter } from './bookkeeping.js';
import { endsDefence, ignoresFailure, onlyGivesUp } from './defences.js';
import { asksForOneRow, isRowCount, narrowsColumns, narrowsRefresh, selectsOnlyId } from './query-options.js';
import { losesFallback } from './replacements.js';
import { skipsEmptyList } from './short-cuts.js';

/** What these give behaves like the value itself, or differs only in how often work is done. */
const TRANSPARENT =
  /^(lean|forUpdate|forShare|skipLocked|transacting|clone|toString|valueOf|asObservable|asReadonly|describe|openapi|meta|readonly|brand|\$castTo|\$narrowType)$/;
const STATE = /^(useState|useRef|ref|shallowRef|reactive|signal|\$state|writable)$/;

export function changesNothing({ nodePath, found, mutant: { operator, original, replacement } }: Candidate): boolean {
  // What can be left out whole can be broken in any way.
  if (nodePath.find((part) => callsOffDeadline(part) || selectsOnlyId(part) || spellsOutDefault(part))) return true;
  switch (operator) {
    case 'query-limit':
      return nodePath.listKey === 'arguments' && !isRowCount(nodePath);
    case 'drop-field':
      return (
        narrowsColumns(nodePath) ||
        (nodePath.isObjectProperty() && asksForOneRow(nodePath.get('value'))) ||
        narrowsRefresh(nodePath) ||
        isBlank(nodePath) ||
        (t.isObjectMethod(nodePath.node) && nodePath.node.body.body.length === 0)
      );
    case 'empty-value':
      return (
        narrowsColumns(nodePath.parentPath) || isAlreadyEmpty(nodePath, replacement) || isIdlePromise(nodePath.node)
      );
    case 'drop-call':
      return (
        found.action.kind === 'unchain' && (TRANSPARENT.test(methodOf(nodePath.node)) || ignoresFailure(nodePath.node))
      );
    case 'empty-block':
      // What tells in a `catch` is its `throw`, its `return` or its call, and each has a break of its own.
      return nodePath.parentPath?.isCatchClause() === true && (!isOneLine(original) || onlyGivesUp(nodePath));
    case 'empty-string':
      return spellsOwnName(nodePath);
    case 'drop-argument':
      return isAlreadyEmpty(nodePath, 'undefined');
    case 'drop-fallback':
      return losesFallback(found) && hasWordsToFallBackOn(nodePath.node);
    case 'remove-guard':
      return skipsEmptyList(nodePath);
    case 'remove-statement':
    case 'return-value':
      return endsDefence(nodePath);
    case 'number':
      return startsCounter(nodePath) || givesOrder(nodePath) || asksForOneRow(nodePath);
    default:
      return false;
  }
}

/** Without `note: ''` or `tags: []`, code does the same or throws, unless the field is sent or clears a value. */
function isBlank(field: NodePath): boolean {
  const value = field.isObjectProperty() ? field.node.value : undefined;
  if (!t.isStringLiteral(value, { value: '' }) && !(t.isArrayExpression(value) && !value.elements[0])) return false;
  const isReturned = !!field
    .findParent((outer) => !outer.isObjectExpression() && !outer.isObjectProperty())
    ?.isReturnStatement();
  return !overwrites(field) && (isReturned || !isPayload(field.parentPath as NodePath));
}

/** `method: 'GET'` for `fetch`, `type="text"`, or `type="button"` in a file that has no form for the button to submit. */
function spellsOutDefault({ node, parentPath, scope }: NodePath): boolean {
  if (t.isObjectProperty(node))
    return nameOf(node) === 'method' && nameOf(node.value) === 'GET' && nameOf(parentPath?.parent) === 'fetch';
  const type = t.isJSXAttribute(node) && nameOf(node) === 'type' ? nameOf(node.value) : '';
  return type === 'text' || (type === 'button' && !hasForm(scope.getProgramParent().block));
}

const hasForm = memoise((program: t.Node) =>
  nodesIn(program).some((part) => t.isJSXOpeningElement(part) && /form$/i.test(nameOf(part))),
);

/** `reply.reason || 'Could not save it'`: a sentence for a failure that gave none. */
function hasWordsToFallBackOn(node: t.Node): boolean {
  return (
    t.isLogicalExpression(node) &&
    t.isStringLiteral(node.right) &&
    /\b(fail|error|wrong|unable|could not)/i.test(node.right.value)
  );
}

/** `useState(null)` as `useState()`, or a context's default, which its provider replaces. */
function isAlreadyEmpty({ node, parent, listKey }: NodePath, replacement: string): boolean {
  if (listKey !== 'arguments') return false;
  if (nameOf(parent) === 'createContext') return true;
  return (
    STATE.test(nameOf(parent)) &&
    replacement === 'undefined' &&
    (isNullish(node) || t.isStringLiteral(node, { value: '' }) || t.isNumericLiteral(node, { value: 0 }))
  );
}

/** The `Promise.resolve()` of a branch that has nothing to wait for. */
function isIdlePromise(node: t.Node): boolean {
  return isCall(node) && t.matchesPattern(node.callee, 'Promise.resolve') && node.arguments.length === 0;
}
