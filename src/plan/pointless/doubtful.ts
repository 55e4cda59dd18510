// Recognises the breaks that often change nothing or only crash. They come after a line's other breaks.
import * as t from '@babel/types';
import { isBypassBreak } from '../../../operators/bypass.js';
import type { Candidate } from '../../candidates/candidates.js';
import { isPayload } from '../../syntax/code/http.js';
import { isCall, isMember, methodOf, nameOf, nodesIn, unwrapped, wordsOfName } from '../../syntax/code/syntax.js';
import { kindOf } from '../../syntax/code/values.js';
import { bindingOf } from '../../syntax/markup/template.js';
import { replacementOf } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';
import { shownBy } from './branches.js';
import { admitsEmptyList, mayCrash } from './likely-crashes.js';
import { checkOf, isDefence, isPrecaution, operandsOf } from './null-checks.js';
import { losesFallback } from './replacements.js';
import { onlySavesWork } from './short-cuts.js';

/** A break this doubtful loses its preference for being closest to the author's edit. */
export const GRAVE_DOUBT = 2;
/** It comes after all of the next tier, and is still the choice if it is just what the author changed. */
const SELDOM_SEEN = 1.5;
/** Few journeys type a text or make a list as long as this. */
const FAR_OFF = 200;

type Doubt = readonly [operator: string, tiers: number, holds: (part: NodePath, candidate: Candidate) => boolean];

/** The first row that holds for a break counts. */
const DOUBTS: readonly Doubt[] = [
  ['optional-chain', GRAVE_DOUBT, () => true],
  ['remove-guard', GRAVE_DOUBT, (test) => isDefence(test.parentPath) || onlySavesWork(test)],
  ['drop-operand', GRAVE_DOUBT, isPrecaution],
  ['drop-field', GRAVE_DOUBT, (field) => isRowOfTable(field) || isSetting(field)],
  ['boolean', GRAVE_DOUBT, (flag) => isSetting(flag.parentPath)],
  // It is narrower than the plain break that it stands in for, and must not pass it for that.
  ['bypass', GRAVE_DOUBT, ({ parent }) => t.isJSXExpressionContainer(parent)],

  ['always-render', SELDOM_SEEN, showsNoMore],
  ['force-branch', SELDOM_SEEN, showsNoMore],
  ['drop-fallback', SELDOM_SEEN, ({ node }, { found }) => isLastResort(node) && losesFallback(found)],
  ['drop-call', SELDOM_SEEN, ({ node }) => onlyTidies(node)],
  ['drop-attribute', SELDOM_SEEN, ({ node }) => passesRestOn(node)],
  ['boolean', SELDOM_SEEN, isFallback],
  ['number', SELDOM_SEEN, (value) => isFallback(value) || (value.listKey === 'arguments' && isFarOff(value.node))],
  ['off-by-one', SELDOM_SEEN, ({ node }) => isFineMeasure(node)],
  ['relational', SELDOM_SEEN, ({ node }) => hasRemoteBoundary(node)],
  ['relational', SELDOM_SEEN, repeatsTruthTest],

  ['relational', 1, (test) => admitsEmptyList(test) || admitsZero(test)],
  ['logical', 1, (condition) => operandsOf(condition).some(isPrecaution)],
  ['drop-field', 1, (field) => field.isSpreadElement()],
  ['empty-binding', 1, (_, { mutant }) => losesObject(mutant)],
  // It loses the call's work too, so a break of what the call is given tells more.
  ['empty-value', 1, ({ node }, { found }) => isCall(unwrapped(node)) && t.isObjectExpression(replacementOf(found))],
  // To lose the call that takes the function says the same more plainly.
  ['empty-handler', 0.5, ({ listKey }) => listKey === 'arguments'],
  // A row's id is mostly only a key, so another column tells more.
  ['boolean', 0.5, ({ parent }) => nameOf(parent) === 'id'],
  // Always to take such a fallback shows with any data.
  ['drop-fallback', -0.5, ({ node }) => isLastResort(node)],
];

/** How many tiers the break goes down, or up if it stands in for one that goes down. */
export function doubtOf(candidate: Candidate): number {
  const { nodePath, found, mutant } = candidate;
  // No code is ready for the loss of a value that its types promise.
  if (isBypassBreak(found) && found.defiesType) return GRAVE_DOUBT + 1;
  if (mayCrash(candidate)) return GRAVE_DOUBT;
  return DOUBTS.find(([operator, , holds]) => operator === mutant.operator && holds(nodePath, candidate))?.[1] ?? 0;
}

/** The branch is always rendered, and the page mostly looks as it did. */
function showsNoMore(condition: NodePath, { found }: Candidate): boolean {
  const isForced = t.isBooleanLiteral(replacementOf(found), { value: true });
  return isForced && (showsItsCondition(condition) || isLastCase(condition));
}

/** What a component passes on unread is mostly nothing. */
function passesRestOn(attribute: t.Node): boolean {
  return t.isJSXSpreadAttribute(attribute) && /^(rest|props|(rest|other)Props)$/.test(nameOf(attribute.argument));
}

/** A component that is given `null` for an object is likelier to throw than to show something wrong. */
function losesObject({ original, replacement }: Candidate['mutant']): boolean {
  return /\b(null|undefined)[)}]?$/.test(replacement) && !/\b(is|has|can|should|show|hide)[A-Z]/.test(original);
}

/** `note && <p>{note}</p>`: with no note, the branch shows little or nothing even if it is rendered. */
function showsItsCondition(condition: NodePath): boolean {
  const { subject, asks, passesAs } = checkOf(condition.node);
  if (asks === 'type' || !passesAs || t.isBinary(subject) || kindOf(subject) === 'boolean') return false;
  const isInView = !t.isIfStatement(condition.parent);
  return isInView && shownBy(condition).some((part) => isSameValue(part, subject));
}

/** `v-else-if="mode === 'edit'"` with no `else` after it is mostly the only case that is left. */
function isLastCase({ node }: NodePath): boolean {
  return bindingOf(node)?.isElseIf === true && t.isBinaryExpression(node) && /^===?$/.test(node.operator);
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

/** With `if (fee >= 0) total += fee`, the branch does its work with zero, which mostly changes nothing. */
function admitsZero({ node, parent }: NodePath): boolean {
  if (!t.isBinaryExpression(node, { operator: '>' }) || !t.isNumericLiteral(node.right, { value: 0 })) return false;
  return t.isIfStatement(parent) && nodesIn(parent.consequent).some((part) => isSameValue(part, node.left));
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
  const isLongText = nameOf(node.left) === 'length' && isFarOff(node.right);
  return isLongText || [node.left, node.right].some(isFineMeasure);
}

function isFineMeasure(node: t.Node): boolean {
  return /\b(elapsed|ms|millis|px|distance|chars|bytes)$/.test(wordsOfName(nameOf(node)));
}

function isFarOff(node: t.Node): boolean {
  return t.isNumericLiteral(node) && node.value >= FAR_OFF;
}
