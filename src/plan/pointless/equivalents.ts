// Recognises a break after which the app does what it did before.
import * as t from '@babel/types';
import type { Candidate } from '../../candidates/candidates.js';
import { isPayload, overwrites } from '../../syntax/code/http.js';
import { expressionOf, isDependencyList } from '../../syntax/code/jsx.js';
import { isOneLine } from '../../syntax/code/lines.js';
import { isCall, isComparison, isNullish, methodOf, nameOf, receiverOf } from '../../syntax/code/syntax.js';
import { markupOf } from '../../syntax/markup/template.js';
import type { NodePath } from '../../syntax/traverse.js';
import { callsOffDeadline, givesOrder, spellsOwnName, startsCounter } from './bookkeeping.js';
import { endsDefence, ignoresFailure, isDeadGuard, onlyGivesUp } from './defences.js';
import { endsShortCut, skipsEmptyList } from './exits.js';
import { isMachinery } from './machinery.js';
import { checkOf, isSameValue } from './null-checks.js';
import { asksForOneRow, isRowCount, narrowsColumns, narrowsRefresh, selectsOnlyId } from './query-options.js';
import { asksAboutAccess, dropsBlanks, takesOnlyAnswer } from './rare-data.js';
import { losesFallback } from './replacements.js';
import { writesUnread } from './unread.js';

/** What these give behaves like the value itself, or differs only in how often work is done. */
const TRANSPARENT =
  /^(lean|forUpdate|forShare|skipLocked|transacting|clone|toString|valueOf|asObservable|asReadonly|describe|openapi|meta|readonly|brand|\$castTo|\$narrowType)$/;
/** Most code does the same with what these are given. */
const ONLY_CASTS = /^(Boolean|String|unref|toValue|toRaw|resolve|\$any|memo)$/;
const STATE = /^(useState|useRef|ref|shallowRef|reactive|signal|\$state|writable)$/;
/** What can be left out whole can be broken in any way. */
const NEEDLESS = [
  callsOffDeadline,
  selectsOnlyId,
  spellsOutDefault,
  checksProp,
  describesNoBody,
  writesUnread,
  isDeadGuard,
];

export function changesNothing({ nodePath, found, mutant: { operator, original, replacement } }: Candidate): boolean {
  if (nodePath.find((part) => NEEDLESS.some((isNeedless) => isNeedless(part)))) return true;
  if (nodePath.find(isDependencyList)) return !found.onlyForEdit || neverChanges(nodePath);
  switch (operator) {
    case 'drop-wrapper':
      return ONLY_CASTS.test(nameOf(nodePath.node)) && !isCompared(nodePath);
    case 'drop-decorator':
      return repeatsUsualStatus(nodePath);
    case 'query-limit':
      return nodePath.listKey === 'arguments' && !isRowCount(nodePath);
    case 'query-condition':
      return narrowsColumns(nodePath);
    case 'drop-field':
      return (
        narrowsColumns(nodePath) ||
        (nodePath.isObjectProperty() && asksForOneRow(nodePath.get('value'))) ||
        narrowsRefresh(nodePath) ||
        isBlank(nodePath) ||
        repeatsSpread(nodePath) ||
        (t.isObjectMethod(nodePath.node) && nodePath.node.body.body.length === 0)
      );
    case 'empty-value':
      return (
        narrowsColumns(nodePath.parentPath) || isAlreadyEmpty(nodePath, replacement) || isIdlePromise(nodePath.node)
      );
    case 'drop-call':
      return found.action.kind === 'unchain' ? isIdleLink(nodePath) : takesOnlyAnswer(nodePath.node);
    // Most `?.` is caution about a value that is always there, and the rest prevents a crash.
    case 'optional-chain':
      return true;
    case 'other-branch':
      return isEmptyFallback(nodePath);
    case 'empty-block':
      // What tells in a `catch` is its `throw`, its `return` or its call, and each has a break of its own.
      return nodePath.parentPath?.isCatchClause() === true && (!isOneLine(original) || onlyGivesUp(nodePath));
    case 'empty-string':
      return spellsOwnName(nodePath);
    case 'drop-argument':
      return isAlreadyEmpty(nodePath, 'undefined') || asksForOneRow(nodePath);
    case 'drop-fallback':
      return losesFallback(found) && hasWordsToFallBackOn(nodePath.node);
    case 'one-way-binding':
      return isOnReadOnlyField(nodePath);
    case 'relational':
      return isClamp(nodePath) || onlyGuardsMap(nodePath);
    case 'remove-guard':
      return skipsEmptyList(nodePath);
    case 'remove-statement':
    case 'return-value':
      return endsDefence(nodePath) || endsShortCut(nodePath);
    case 'number':
      return startsCounter(nodePath) || givesOrder(nodePath) || asksForOneRow(nodePath);
    default:
      return false;
  }
}

/** A hook's dependency that is only there for the linter: a function, a service or a router. */
function neverChanges(dependency: NodePath): boolean {
  return (
    isMachinery(dependency) ||
    /^(router|navigate|dispatch|t|i18n|form|toast|utils|set[A-Z]\w*|\w*(Ref|Client))$/.test(nameOf(dependency.node))
  );
}

/** A link of a chain without which the same comes out. */
function isIdleLink(link: NodePath): boolean {
  const { node } = link;
  const isOneRow = isCall(node) && node.arguments.length === 1 && asksForOneRow(link.get('arguments.0') as NodePath);
  return (
    (TRANSPARENT.test(methodOf(node)) && !isCompared(link)) || ignoresFailure(node) || dropsBlanks(node) || isOneRow
  );
}

/** There the type of a value matters: an id is not equal to its own text. */
function isCompared({ parent, listKey }: NodePath): boolean {
  return isComparison(parent) || (listKey === 'arguments' && /^(includes|has|indexOf)$/.test(methodOf(parent)));
}

/** The `{}` of `saved ? saved.options : {}`. With the first branch in its place, code gets nothing there either, or throws. */
function isEmptyFallback({ node, parent, key }: NodePath): boolean {
  if (key !== 'alternate' || !t.isConditionalExpression(parent) || asksAboutAccess(parent.test)) return false;
  const isEmptyList = t.isArrayExpression(node) && node.elements.length === 0;
  return isNullish(node) || isEmptyList || (t.isObjectExpression(node) && node.properties.length === 0);
}

/** The `kind: hive.kind` of `{ ...hive, kind: hive.kind }`. */
function repeatsSpread(field: NodePath): boolean {
  const value = field.isObjectProperty() ? field.node.value : undefined;
  if (!t.isMemberExpression(value) || nameOf(value) !== nameOf(field.node)) return false;
  const spread = field.getAllPrevSiblings().find((earlier) => earlier.isSpreadElement())?.node;
  return t.isSpreadElement(spread) && t.isNodesEquivalent(spread.argument, value.object);
}

/** A user can enter nothing there. */
function isOnReadOnlyField({ parent }: NodePath): boolean {
  const isReadOnly = (one: t.Node): boolean =>
    t.isJSXAttribute(one) && /^readonly$/i.test(nameOf(one)) && !expressionOf(one);
  return t.isJSXOpeningElement(parent) && parent.attributes.some(isReadOnly);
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

/** `method: 'GET'` for `fetch`, `type="text"`, a button's `type="submit"`, or its `type="button"` outside a form. */
function spellsOutDefault({ node, parentPath }: NodePath): boolean {
  if (t.isObjectProperty(node))
    return nameOf(node) === 'method' && nameOf(node.value) === 'GET' && nameOf(parentPath?.parent) === 'fetch';
  const type = t.isJSXAttribute(node) && nameOf(node) === 'type' ? nameOf(node.value) : '';
  if (type === 'submit') return !markupOf(node) && nameOf(parentPath?.node) === 'button';
  return type === 'text' || (type === 'button' && !parentPath?.findParent(isForm));
}

function isForm({ node }: NodePath): boolean {
  return t.isJSXElement(node) && /form$/i.test(nameOf(node.openingElement));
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

/** On the boundary, `if (page > last) page = last` stores what is there already. */
function isClamp({ node, parent }: NodePath): boolean {
  if (!t.isBinaryExpression(node) || !/^[<>]/.test(node.operator) || !t.isIfStatement(parent)) return false;
  const [step, ...more] = t.isBlockStatement(parent.consequent) ? parent.consequent.body : [parent.consequent];
  const write = t.isExpressionStatement(step) && more.length === 0 && !parent.alternate ? step.expression : undefined;
  if (!t.isAssignmentExpression(write, { operator: '=' })) return false;
  return [node.left, node.right].every((side) =>
    [write.left, write.right].some((one) => t.isNodesEquivalent(one, side)),
  );
}

/** `rows.length > 0 && rows.map(…)` shows nothing for no rows either way. */
function onlyGuardsMap({ node, parent }: NodePath): boolean {
  const shown = t.isLogicalExpression(parent, { operator: '&&' }) ? parent.right : undefined;
  const list = isCall(shown) && methodOf(shown) === 'map' ? receiverOf(shown) : undefined;
  const { subject, asks } = checkOf(node);
  return !!list && asks === 'items' && isSameValue(list, subject);
}

/** Nest answers 200 anyway, except to a `POST`. */
function repeatsUsualStatus({ node, parent }: NodePath): boolean {
  const call = t.isDecorator(node) ? node.expression : undefined;
  if (!isCall(call) || nameOf(call) !== 'HttpCode' || !t.isClassMethod(parent)) return false;
  const isOk = t.isNumericLiteral(call.arguments[0], { value: 200 }) || nameOf(call.arguments[0]) === 'OK';
  return isOk && !!parent.decorators?.some(({ expression }) => /^(Get|Put|Patch|Delete)$/.test(nameOf(expression)));
}

/** Vue only warns a developer of a prop that fails its `type`, `required` or `validator`. A `Boolean` is also cast. */
function checksProp({ node, parentPath }: NodePath): boolean {
  if (!t.isObjectProperty(node) || !/^(type|required|validator)$/.test(nameOf(node))) return false;
  const holder = parentPath?.parentPath?.parentPath?.parentPath;
  const isDeclaration = holder?.isObjectProperty()
    ? nameOf(holder.node) === 'props' && t.isExportDefaultDeclaration(holder.parentPath.parent)
    : nameOf(holder?.node) === 'defineProps';
  return isDeclaration && nameOf(node.value) !== 'Boolean';
}

/** The `Content-Type` of a `fetch` that sends nothing. */
function describesNoBody({ node, parentPath }: NodePath): boolean {
  const options = parentPath?.parentPath?.parentPath;
  if (!t.isObjectProperty(node) || !/^content-type$/i.test(nameOf(node)) || !options?.isObjectExpression())
    return false;
  const maySend = options.node.properties.some((one) => t.isSpreadElement(one) || nameOf(one) === 'body');
  return nameOf(options.parent) === 'fetch' && !maySend;
}
