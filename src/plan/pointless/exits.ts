// Tells the early exits that refuse somebody from those that only save work or defend against what seldom happens.
import * as t from '@babel/types';
import { nameOf, nodesIn, wordsOfName } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { checkOf, isDefence, operandsOf } from './null-checks.js';
import { asksAboutAccess } from './rare-data.js';

const REFUSAL = /\b(errors?|fail\w*|redirect\w*|navigate\w*|goto|status|reject|invalid|denied|forbid\w*|not found)\b/;

/** The exit is neither a refusal nor a rule about a state, so the code after it mostly comes to the same result. */
export function leavesQuietly(test: NodePath): boolean {
  if (isDefence(test.parentPath) || countsNoItems(test)) return true;
  const branch = t.isIfStatement(test.parent) ? nodesIn(test.parent.consequent) : [];
  return !branch.some(refuses) && !asksAboutAccess(test.node) && !operandsOf(test).some(asksAboutState);
}

function refuses(part: t.Node): boolean {
  if (t.isNumericLiteral(part)) return part.value >= 300 && part.value < 600;
  // A fixed word or number is an answer of its own, as `'taken'` is.
  if (t.isReturnStatement(part)) return t.isStringLiteral(part.argument) || t.isNumericLiteral(part.argument);
  return t.isThrowStatement(part) || (t.isIdentifier(part) && REFUSAL.test(wordsOfName(part.name)));
}

/** `order.state === 'paid'`, `plan !== Plan.Pro`, `stock < wanted`, or a flag of a record such as `hive.shut`. */
function asksAboutState({ node }: NodePath): boolean {
  const { subject, asks } = checkOf(node);
  if (asks !== 'presence') return false;
  if (!t.isBinaryExpression(subject)) return isFieldOfRecord(subject);
  const isWord = t.isStringLiteral(subject.right) || /^[A-Z]/.test(nameOf(subject.right));
  return /^[<>]=?$/.test(subject.operator) || (isWord && /^[=!]==?$/.test(subject.operator));
}

/** A field of `this`, or the content of a ref, is the program's own state. */
function isFieldOfRecord(node: t.Node): boolean {
  return t.isMemberExpression(node) && !t.isThisExpression(node.object) && !/^(current|value)$/.test(nameOf(node));
}

/** `if (rows.length === 0) return 0`. */
function countsNoItems(test: NodePath): boolean {
  const exit = firstStepAfter(test);
  return (
    checkOf(test.node).asks === 'items' && t.isReturnStatement(exit) && t.isNumericLiteral(exit.argument, { value: 0 })
  );
}

/** `if (ids.length === 0) return []` only saves the work of finding nothing. */
export function skipsEmptyList(test: NodePath): boolean {
  const exit = firstStepAfter(test);
  const { asks, passesAs } = checkOf(test.node);
  const givesNone = t.isReturnStatement(exit) && t.isArrayExpression(exit.argument) && !exit.argument.elements[0];
  return givesNone && asks === 'items' && !passesAs;
}

/** The `return []` of such a check. */
export function endsShortCut(exit: NodePath): boolean {
  const guard = exit.parentPath?.isBlockStatement() ? exit.parentPath.parentPath : exit.parentPath;
  return (
    !!guard?.isIfStatement() && firstStepAfter(guard.get('test')) === exit.node && skipsEmptyList(guard.get('test'))
  );
}

function firstStepAfter({ parent }: NodePath): t.Statement | undefined {
  const branch = t.isIfStatement(parent) ? parent.consequent : undefined;
  return t.isBlockStatement(branch) ? branch.body[0] : branch;
}
