// Recognises a break after which the app does what it did before.
import * as t from '@babel/types';
import { memoise } from '../../arid/memo.js';
import type { Candidate } from '../../candidates/candidates.js';
import { isPayload, overwrites } from '../../syntax/code/http.js';
import { isOneLine } from '../../syntax/code/lines.js';
import { isQueryOption } from '../../syntax/code/queries.js';
import {
  isCall,
  isMember,
  isNullish,
  isTypeWrapper,
  methodOf,
  nameOf,
  nodesIn,
  receiverOf,
  wordsOfName,
} from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { isDefence, leavesWithNothing } from './null-checks.js';
import { losesFallback } from './replacements.js';
import { skipsEmptyList } from './short-cuts.js';

/** What these give behaves like the value itself, or differs only in how often work is done. */
const TRANSPARENT =
  /^(lean|forUpdate|forShare|skipLocked|transacting|clone|toString|valueOf|asObservable|asReadonly|describe|openapi|meta|readonly|brand|\$castTo|\$narrowType)$/;
const STATE = /^(useState|useRef|ref|shallowRef|reactive|signal|\$state|writable)$/;

export function changesNothing({ nodePath, found, mutant: { operator, original, replacement } }: Candidate): boolean {
  // What can be left out whole can be broken in any way.
  if (nodePath.find((part) => callsOffDeadline(part) || selectsOnlyId(part))) return true;
  switch (operator) {
    case 'query-limit':
      return nodePath.listKey === 'arguments' && !isRowCount(nodePath);
    case 'drop-field':
      return (
        narrowsColumns(nodePath) ||
        onlyNarrowsWork(nodePath) ||
        startsBlank(nodePath) ||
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
    case 'drop-attribute':
      return spellsOutDefault(nodePath);
    case 'empty-string':
      return spellsOwnName(nodePath);
    case 'drop-argument':
      return isAlreadyEmpty(nodePath, 'undefined');
    case 'drop-fallback':
      return losesFallback(found) && hasWordsToFallBackOn(nodePath.node);
    case 'remove-guard':
      return skipsEmptyList(nodePath);
    case 'remove-statement':
      return forgetsHandle(nodePath.node) || endsDefence(nodePath);
    case 'return-value':
      return endsDefence(nodePath);
    case 'number':
      return startsCounter(nodePath) || givesOrder(nodePath);
    case 'boolean':
      return /^(\$?sideEffects|passive|skipHydration)$/.test(nameOf(nodePath.parent));
    default:
      return false;
  }
}

/** `limiter.limit(key)` has the name of a query's clause, and is none. */
function isRowCount(count: NodePath): boolean {
  const { node, parent } = count;
  const receiver = isCall(parent) ? receiverOf(parent) : undefined;
  const isOnLimiter = /limiter|rate ?limit|throttl/.test(wordsOfName(nameOf(receiver)));
  return (
    !isOnLimiter &&
    !t.isTemplateLiteral(node) &&
    !/\b(key|id|ip|identifier|token|email)$/.test(wordsOfName(nameOf(node)))
  );
}

/** Without its `select`, a query gives every column, the wanted ones among them. */
function narrowsColumns(field: NodePath | null): boolean {
  if (!field?.isObjectProperty() || !/^(select|columns|attributes|projection)$/.test(nameOf(field.node))) return false;
  const { value } = field.node;
  const addsRelation =
    t.isObjectExpression(value) &&
    value.properties.some((one) => t.isObjectProperty(one) && t.isObjectExpression(one.value));
  const taker = field.findParent((outer) => !outer.isObjectExpression() && !outer.isObjectProperty());
  return !addsRelation && (isQueryOption(field) || /^(create|update|upsert|delete)/.test(methodOf(taker?.node)));
}

/** `select: { id: true }` in a query for one row, which mostly asks only whether the row is there. */
function selectsOnlyId(field: NodePath): boolean {
  if (!field.isObjectProperty() || !t.isObjectExpression(field.node.value)) return false;
  const isForOneRow = /^find(First|Unique|One)/.test(nameOf(field.parentPath.parent));
  return isForOneRow && field.node.value.properties.map(nameOf).join() === 'id' && narrowsColumns(field);
}

/** The `note: ''` of a form's first state reads much the same when it is missing. */
function startsBlank(field: NodePath): boolean {
  if (!field.isObjectProperty() || !t.isStringLiteral(field.node.value, { value: '' })) return false;
  const object = field.parentPath;
  return (
    !overwrites(field) &&
    !isPayload(object) &&
    (t.isVariableDeclarator(object.parent) || STATE.test(nameOf(object.parent)))
  );
}

/** `.catch(() => {})`, for a failure that nobody expects. */
function ignoresFailure(call: t.Node): boolean {
  const handler = isCall(call) && methodOf(call) === 'catch' ? call.arguments[0] : undefined;
  const body = t.isFunction(handler) ? handler.body : undefined;
  return t.isBlockStatement(body) ? body.body.length === 0 : t.isObjectExpression(body) && body.properties.length === 0;
}

/** A `catch` that ends its function with a line in the log and `return null` gives much the same when it is empty. */
function onlyGivesUp(block: NodePath): boolean {
  const attempt = block.parentPath?.isCatchClause() ? block.parentPath.parentPath : undefined;
  if (!block.isBlockStatement() || !attempt?.parentPath?.parentPath?.isFunction()) return false;
  const exit = block.node.body.at(-1);
  const givesNothing = t.isReturnStatement(exit) && (!exit.argument || isNullish(exit.argument));
  return givesNothing && !attempt.getNextSibling().node && leavesWithNothing(block.node);
}

/** `type="text"`, or `type="button"` in a file that has no form for the button to submit. */
function spellsOutDefault({ node, scope }: NodePath): boolean {
  const type = t.isJSXAttribute(node) && nameOf(node) === 'type' ? nameOf(node.value) : '';
  return type === 'text' || (type === 'button' && !hasForm(scope.getProgramParent().block));
}

const hasForm = memoise((program: t.Node) =>
  nodesIn(program).some((part) => t.isJSXOpeningElement(part) && /form$/i.test(nameOf(part))),
);

/** `SAVED: 'CART.SAVED'` or `SHARE_HEADER = 'x-share'`: a mere name, which its writer and its reader both take from here. */
function spellsOwnName(text: NodePath): boolean {
  const holder = text.findParent(({ node }) => !isTypeWrapper(node))?.node;
  const name = nameOf(t.isVariableDeclarator(holder) ? holder.id : t.isProperty(holder) ? holder : undefined);
  const value = nameOf(text.node);
  if (!/^[A-Z][A-Z\d_]+$/.test(name) || !/^[\w-]+([.:/_-][\w-]+)+$/.test(value)) return false;
  const words = wordsOfName(value).split(/[ .:/]/);
  const own = wordsOfName(name).split(' ');
  return own.filter((word) => words.includes(word)).length >= own.length / 2;
}

/** `clearTimeout(deadline)`, where the timer would only abort or reject work that has ended. */
function callsOffDeadline({ node, scope }: NodePath): boolean {
  const call = t.isExpressionStatement(node) ? node.expression : undefined;
  if (!isCall(call) || nameOf(call) !== 'clearTimeout') return false;
  const timer = scope.getBinding(nameOf(call.arguments[0]));
  const starts = timer?.scope.getFunctionParent() ? [timer.path, ...timer.constantViolations] : [];
  return starts.some((start) =>
    nodesIn(start.node).some((part) => isCall(part) && /^(abort|reject)$/.test(nameOf(part))),
  );
}

/** Who asks for one row reads only the first, and to invalidate every query refreshes the wanted one too. */
function onlyNarrowsWork({ node, parentPath }: NodePath): boolean {
  if (/^(limit|take)$/.test(nameOf(node)))
    return t.isObjectProperty(node) && t.isNumericLiteral(node.value, { value: 1 });
  return /^(invalidate|refetch|cancel)Queries$/.test(nameOf(parentPath?.parent));
}

/** The `return` of `if (!row) return`, which is seldom reached. The condition's line has the mutant. */
function endsDefence(exit: NodePath): boolean {
  const branch = exit.parentPath?.isBlockStatement() ? exit.parentPath : exit;
  return exit.isCompletionStatement() && isDefence(branch.parentPath);
}

/** `timer = null`: to clear a timer that has ended does nothing. */
function forgetsHandle(statement: t.Node): boolean {
  const assignment = t.isExpressionStatement(statement) ? statement.expression : undefined;
  if (!t.isAssignmentExpression(assignment) || !isNullish(assignment.right)) return false;
  return /\b(timeout|timer|frame|iframe|raf|observer|controller)( (id|ref|handle))?$/.test(wordsOf(assignment.left));
}

function startsCounter(zero: NodePath): boolean {
  const holder = zero.listKey === 'arguments' ? zero.parentPath?.parent : zero.parent;
  const named = t.isVariableDeclarator(holder) ? holder.id : t.isClassProperty(holder) ? holder : undefined;
  return t.isNumericLiteral(zero.node, { value: 0 }) && !!named && (isVersionName(named) || isBookkeeping(named));
}

/** The handle of an animation frame, or a count of retries. */
function isBookkeeping(named: t.Node): boolean {
  return /^(animation )?(frame|raf)( id)?$|\b(retries|retry count|(retry|reconnect) attempts)$/.test(wordsOf(named));
}

/** A version or a sequence number is only compared with its own earlier value. */
export function isVersionName(named: t.Node): boolean {
  return /\b(version|generation|epoch|seq|sequence|revision|nonce|request id|token)$/.test(wordsOf(named));
}

/** A ref goes by its own name, and not by that of its `current` or `value`. */
function wordsOf(named: t.Node): string {
  return wordsOfName(nameOf(isMember(named) && /^(current|value)$/.test(nameOf(named)) ? named.object : named));
}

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

/** Of a comparator's `1` or `-1`, only the sign counts. */
function givesOrder(one: NodePath): boolean {
  const owner = one.getFunctionParent();
  const isComparator =
    owner?.node.params.slice(0, 2).map(nameOf).join() === 'a,b' || /sort/i.test(nameOf(owner?.parent));
  const holder = one.findParent((outer) => !outer.isUnaryExpression() && !outer.isConditionalExpression());
  return (
    t.isNumericLiteral(one.node, { value: 1 }) && isComparator && (holder === owner || !!holder?.isReturnStatement())
  );
}
