// Recognises the breaks that often change nothing or only crash. They come after a line's other breaks.
import * as t from '@babel/types';
import { isBypassBreak } from '../../../operators/bypass.js';
import type { Candidate } from '../../candidates/candidates.js';
import { isPayload } from '../../syntax/code/http.js';
import { isOnOneLine } from '../../syntax/code/lines.js';
import { isCall, methodOf, nameOf, unwrapped } from '../../syntax/code/syntax.js';
import { replacementOf } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';
import { movesVersion } from './bookkeeping.js';
import { leavesQuietly } from './exits.js';
import { showsNoMore } from './forced-branches.js';
import { admitsEmptyList, mayCrash } from './likely-crashes.js';
import { isPrecaution } from './null-checks.js';
import { isFixedProp, isFlagOfStatement, isMinorProp, isOption, isSetting } from './options.js';
import {
  admitsZero,
  asksAboutAccess,
  hasRemoteBoundary,
  isFallback,
  isFarOff,
  isFineMeasure,
  onlyTidies,
  repeatsTruthTest,
} from './rare-data.js';
import { losesFallback } from './replacements.js';

/** A break this doubtful loses its preference for being closest to the author's edit. */
export const GRAVE_DOUBT = 2;
/** It comes after all of the next tier, and is still the choice if it is just what the author changed. */
const SELDOM_SEEN = 1.5;
type Doubt = readonly [operator: string, tiers: number, holds: (part: NodePath, candidate: Candidate) => boolean];

/** The first row that holds for a break counts. */
const DOUBTS: readonly Doubt[] = [
  ['remove-guard', GRAVE_DOUBT, leavesQuietly],
  ['drop-operand', GRAVE_DOUBT, isPrecaution],
  ['assignment', GRAVE_DOUBT, movesVersion],
  ['drop-field', GRAVE_DOUBT, isRowOfTable],
  // It is narrower than the plain break that it stands in for, and must not pass it for that.
  ['bypass', GRAVE_DOUBT, ({ parent }) => t.isJSXExpressionContainer(parent)],
  ['status-code', GRAVE_DOUBT, ({ node }) => t.isNumericLiteral(node) && node.value >= 300 && node.value < 400],
  ['swap-arguments', GRAVE_DOUBT, ({ parent }) => /equal|same|match|key$/i.test(nameOf(parent))],

  ['drop-field', SELDOM_SEEN, isSetting],
  ['boolean', SELDOM_SEEN, (flag) => isSetting(flag.parentPath) || isFixedProp(flag)],
  ['always-render', SELDOM_SEEN, showsNoMore],
  ['force-branch', SELDOM_SEEN, showsNoMore],
  ['drop-fallback', SELDOM_SEEN, (_, { found }) => losesFallback(found)],
  ['drop-call', SELDOM_SEEN, ({ node }) => onlyTidies(node)],
  ['drop-attribute', SELDOM_SEEN, isMinorProp],
  ['boolean', SELDOM_SEEN, (flag) => isFallback(flag) || isFlagOfStatement(flag)],
  ['number', SELDOM_SEEN, (value, candidate) => isFallback(value) || movesFarLimit(value, candidate)],
  ['swap-method', SELDOM_SEEN, takesNextJob],
  ['swap-method', SELDOM_SEEN, ({ node }) => /^(round|(starts|ends)With)$/.test(nameOf(node))],
  ['off-by-one', SELDOM_SEEN, ({ node }) => isFineMeasure(node)],
  ['relational', SELDOM_SEEN, ({ node }) => hasRemoteBoundary(node)],
  ['relational', SELDOM_SEEN, repeatsTruthTest],
  ['drop-operand', SELDOM_SEEN, ({ node }) => !asksAboutAccess(node)],
  ['query-limit', SELDOM_SEEN, ({ node }) => isFarOff(node)],
  ['regex', SELDOM_SEEN, (_, { found }) => !t.isRegExpLiteral(replacementOf(found), { pattern: '(?!)' })],
  ['empty-handler', SELDOM_SEEN, ({ node }) => /^(preventDefault|stopPropagation)$/.test(methodOf(node))],

  ['relational', 1, (test) => admitsEmptyList(test) || admitsZero(test)],
  ['drop-field', 1, (field) => field.isSpreadElement()],
  ['empty-binding', 1, (_, { mutant }) => losesObject(mutant)],
  // It loses the call's work too, so a break of what the call is given tells more.
  ['empty-value', 1, ({ node }, { found }) => isCall(unwrapped(node)) && t.isObjectExpression(replacementOf(found))],
  // To lose the call that takes the function says the same more plainly.
  ['empty-handler', 0.5, ({ listKey }) => listKey === 'arguments'],
  ['drop-field', 0.5, isOption],
  // A row's id is mostly only a key, so another column tells more.
  ['boolean', 0.5, ({ parent }) => nameOf(parent) === 'id'],
  // Always to take the fallback shows with any data.
  ['drop-fallback', -0.5, ({ node }) => t.isLogicalExpression(node)],
];

/** How many tiers the break goes down, or up if it stands in for one that goes down. */
export function doubtOf(candidate: Candidate): number {
  const { nodePath, found, mutant } = candidate;
  // No code is ready for the loss of a value that its types promise.
  if (isBypassBreak(found) && found.defiesType) return GRAVE_DOUBT + 1;
  if (mayCrash(candidate)) return GRAVE_DOUBT;
  return DOUBTS.find(([operator, , holds]) => operator === mutant.operator && holds(nodePath, candidate))?.[1] ?? 0;
}

/** `max(500)` as `max(501)`, and not as `max(1)`. */
function movesFarLimit({ node, listKey }: NodePath, { mutant }: Candidate): boolean {
  return listKey === 'arguments' && isFarOff(node) && mutant.replacement !== '1';
}

/** A component that is given `null` for an object is likelier to throw than to show something wrong. */
function losesObject({ original, replacement }: Candidate['mutant']): boolean {
  return /\b(null|undefined)[)}]?$/.test(replacement) && !/\b(is|has|can|should|show|hide)[A-Z]/.test(original);
}

/** A field of a one-line row such as `{ path, component }` in a list. Code counts on each, so the whole row is dropped. */
function isRowOfTable({ parentPath: row }: NodePath): boolean {
  return row?.listKey === 'elements' && isOnOneLine(row.node) && !isPayload(row);
}

/** A list of work that is left gives the same result from either end. */
function takesNextJob(method: NodePath): boolean {
  return /^(pop|shift)$/.test(nameOf(method.node)) && !!method.findParent((outer) => outer.isWhileStatement());
}
