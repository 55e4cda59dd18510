// Recognises a break after which the app does what it did before.
import * as t from '@babel/types';
import type { Candidate } from '../../candidates/candidates.js';
import { isQueryOption } from '../../syntax/code/queries.js';
import { isCall, isMember, isNullish, methodOf, nameOf, receiverOf, wordsOfName } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { isDefence } from './null-checks.js';

/** What these give behaves like the value itself, or differs only in how often work is done. */
const TRANSPARENT =
  /^(lean|forUpdate|forShare|skipLocked|transacting|clone|toString|valueOf|asObservable|asReadonly|describe|openapi|meta|readonly|brand|\$castTo|\$narrowType)$/;

export function changesNothing({ nodePath, mutant: { operator, description, replacement } }: Candidate): boolean {
  switch (operator) {
    case 'query-limit':
      return nodePath.listKey === 'arguments' && !isRowCount(nodePath);
    case 'drop-field':
      return (
        narrowsColumns(nodePath) ||
        onlySavesWork(nodePath) ||
        (t.isObjectMethod(nodePath.node) && nodePath.node.body.body.length === 0)
      );
    case 'empty-value':
      return narrowsColumns(nodePath.parentPath) || isAlreadyEmpty(nodePath, replacement);
    case 'drop-call':
      return description.startsWith('drops .') && TRANSPARENT.test(methodOf(nodePath.node));
    case 'drop-argument':
      return isAlreadyEmpty(nodePath, 'undefined');
    case 'drop-fallback':
      return description === 'drops the fallback' && hasWordsToFallBackOn(nodePath.node);
    case 'remove-guard':
      return isShortCut(nodePath);
    case 'remove-statement':
      return forgetsHandle(nodePath.node) || endsDefence(nodePath);
    case 'return-value':
      return endsDefence(nodePath);
    case 'number':
      return startsCounter(nodePath);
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

/** Who asks for one row reads only the first, and to invalidate every query refreshes the wanted one too. */
function onlySavesWork({ node, parentPath }: NodePath): boolean {
  if (/^(limit|take)$/.test(nameOf(node)))
    return t.isObjectProperty(node) && t.isNumericLiteral(node.value, { value: 1 });
  return /^(invalidate|refetch|cancel)Queries$/.test(nameOf(parentPath?.parent));
}

/** `if (ids.length === 0) return []` only saves the work of finding nothing. */
function isShortCut({ node, parent }: NodePath): boolean {
  const branch = t.isIfStatement(parent) ? parent.consequent : undefined;
  const exit = t.isBlockStatement(branch) ? branch.body[0] : branch;
  const givesNone =
    t.isReturnStatement(exit) && t.isArrayExpression(exit.argument) && exit.argument.elements.length === 0;
  const counted = t.isUnaryExpression(node)
    ? node.argument
    : t.isBinaryExpression(node) && t.isNumericLiteral(node.right, { value: 0 })
      ? node.left
      : undefined;
  return givesNone && /^(length|size)$/.test(nameOf(counted));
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
  return t.isNumericLiteral(zero.node, { value: 0 }) && !!named && isVersionName(named);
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
  const isState = /^(useState|useRef|ref|shallowRef|signal|\$state|writable)$/.test(nameOf(parent));
  return (
    isState &&
    replacement === 'undefined' &&
    (isNullish(node) || t.isStringLiteral(node, { value: '' }) || t.isNumericLiteral(node, { value: 0 }))
  );
}
