// Recognises a break after which the app does what it did before.
import * as t from '@babel/types';
import { memoise } from '../../arid/memo.js';
import type { Candidate } from '../../candidates/candidates.js';
import { isPayload, overwrites } from '../../syntax/code/http.js';
import { isOneLine } from '../../syntax/code/lines.js';
import { isQueryOption } from '../../syntax/code/queries.js';
import {
  isCall,
  isNullish,
  isTypeWrapper,
  methodOf,
  nameOf,
  nodesIn,
  receiverOf,
  wordsOfName,
} from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { checkOf, isDefence, leavesWithNothing, operandsOf } from './null-checks.js';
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
      return narrowsColumns(nodePath.parentPath) || isAlreadyEmpty(nodePath, replacement);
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

/** Without `note: ''` or `tags: []`, code does the same or throws, unless the field is sent or clears a value. */
function isBlank(field: NodePath): boolean {
  const value = field.isObjectProperty() ? field.node.value : undefined;
  if (!t.isStringLiteral(value, { value: '' }) && !(t.isArrayExpression(value) && !value.elements[0])) return false;
  const isReturned = !!field
    .findParent((outer) => !outer.isObjectExpression() && !outer.isObjectProperty())
    ?.isReturnStatement();
  return !overwrites(field) && (isReturned || !isPayload(field.parentPath as NodePath));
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

/** Whoever asks for one row reads only the first. */
function asksForOneRow({ node, parent }: NodePath): boolean {
  return t.isNumericLiteral(node, { value: 1 }) && /^(limit|take)$/.test(nameOf(parent)) && !isStreamStep(parent);
}

/** RxJS's `take(1)` ends a stream, and has no receiver. */
const isStreamStep = (call: t.Node): boolean => isCall(call) && !receiverOf(call);

/** To invalidate every query refreshes the wanted one too. */
function narrowsRefresh({ parentPath }: NodePath): boolean {
  return /^(invalidate|refetch|cancel)Queries$/.test(nameOf(parentPath?.parent));
}

/** The `return` of `if (!list) return`, which is seldom reached. A search, though, does come back with nothing. */
function endsDefence(exit: NodePath): boolean {
  const branch = exit.parentPath?.isBlockStatement() ? exit.parentPath : exit;
  const guard = branch.parentPath;
  if (!exit.isCompletionStatement() || !guard?.isIfStatement()) return false;
  return isDefence(guard) && !operandsOf(guard.get('test')).some(asksAboutSearch);
}

function asksAboutSearch({ node, scope }: NodePath): boolean {
  const { subject, asks } = checkOf(node);
  const declared = t.isIdentifier(subject) ? scope.getBinding(subject.name)?.path.node : undefined;
  const value = t.isVariableDeclarator(declared) ? declared.init : undefined;
  return asks === 'presence' && (t.isAwaitExpression(value) || (isCall(value) && /^(find|match)/.test(nameOf(value))));
}

/** A version is only compared with its own earlier value. The others are the handle of a frame and a count of retries. */
const COUNTER =
  /\b(version|generation|epoch|seq|sequence|revision|nonce|request( id)?|token|frame( id)?|raf( id)?|retries|retry count|(retry|reconnect) attempts)$/;

function startsCounter({ node, parent, parentPath, listKey }: NodePath): boolean {
  const holder = listKey === 'arguments' ? parentPath?.parent : parent;
  const named = t.isVariableDeclarator(holder) ? holder.id : t.isClassProperty(holder) ? holder : undefined;
  return t.isNumericLiteral(node, { value: 0 }) && COUNTER.test(wordsOfName(nameOf(named)));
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
