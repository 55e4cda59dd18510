// Recognises a condition that chooses between a test and the real thing.
import * as t from '@babel/types';
import { isCall, isJsx, isMember, nameOf, nodesIn, receiverOf } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { exitsIn, stopsProgram } from './guards.js';
import { isSwitchName, isSwitchValue, modeOf, namesConnection } from './modes.js';

export interface Choice {
  readonly test: NodePath;
  /** The values that it chooses between, and the statements by which it leaves. */
  readonly parts: readonly NodePath[];
}

export function choiceAt(path: NodePath): Choice | undefined {
  const [test, ...branches] = partsOfChoice(path);
  if (!test) return undefined;
  const mode = modeOf(test);
  const exits = exitsIn(path);
  const values = branches.flatMap(valuesOf);
  const isValue = path.isExpression() && !path.parentPath.isExpressionStatement();
  const isShown = branches.some(({ node }) => isJsx(node));
  const choosesConnection =
    values.some(({ node }) => mentionsSwitch(node)) ||
    (mode !== undefined && mode !== 'setting' && values.some(isConnection));
  if (choosesConnection && !isShown) {
    return { test, parts: isValue ? [path] : [...values.map((value) => value.parentPath ?? value), ...exits] };
  }
  const refuses = exits.some((exit) => stopsProgram(exit.node) && !passesErrorOn(exit, path));
  const acts = exits.some((exit) => !returnsDisplay(exit)) || branches.some(({ node }) => doesSomething(node));
  const isSwitch = mode === 'switch' ? acts && !isShown : mode === 'environment' && refuses;
  return isSwitch ? { test, parts: isValue ? [path] : exits } : undefined;
}

/** A `throw error` in a `catch` within the branch refuses nothing: without the `try`, the error would leave too. */
function passesErrorOn({ node, scope }: NodePath, choice: NodePath): boolean {
  const caught = t.isThrowStatement(node) && t.isIdentifier(node.argument) && scope.getBinding(node.argument.name);
  return !!caught && caught.path.isCatchClause() && caught.path.isDescendant(choice);
}

/** The condition, and then what it chooses between. */
function partsOfChoice(path: NodePath): NodePath[] {
  const present = (...keys: string[]): NodePath[] => keys.flatMap((key) => path.get(key)).filter(({ node }) => node);
  if (path.isConditional()) return present('test', 'consequent', 'alternate');
  if (path.isSwitchStatement()) return present('discriminant', 'cases');
  return path.isLogicalExpression() && !isCondition(path) ? present('left', 'right') : [];
}

function isCondition(path: NodePath): boolean {
  const whole = path.find(({ parent }) => !t.isLogicalExpression(parent) && !t.isUnaryExpression(parent));
  return whole?.key === 'test';
}

/** What a branch gives: itself, or what its own statements assign or return. */
function valuesOf(branch: NodePath): NodePath[] {
  if (branch.isBlockStatement()) return branch.get('body').flatMap(valuesOf);
  if (branch.isSwitchCase()) return branch.get('consequent').flatMap(valuesOf);
  if (branch.isReturnStatement()) return branch.node.argument ? [branch.get('argument') as NodePath] : [];
  const assignment = branch.isExpressionStatement() ? branch.get('expression') : branch;
  if (assignment.isAssignmentExpression()) return [assignment.get('right')];
  return branch.isExpression() ? [branch] : [];
}

/** The value is a key, an address or a client, by its own words or by the name that it is given. */
function isConnection(value: NodePath): boolean {
  const { node } = value;
  const holder = value.findParent(
    (outer) => !outer.isTemplateLiteral() && !outer.isBinary() && !outer.isConditionalExpression(),
  )?.node;
  const owner = t.isReturnStatement(holder) || t.isFunction(holder) ? value.getFunctionParent() : undefined;
  const named = [holder, owner?.node, owner?.parent].map(
    (one) => one && ('id' in one ? one.id : 'left' in one ? one.left : one),
  );
  const inner = t.isExpression(node) && !t.isFunction(node) ? nodesIn(node) : [];
  return [...named, ...inner].some((part) => namesConnection(part ?? undefined));
}

function mentionsSwitch(node: t.Node): boolean {
  if (t.isTemplateLiteral(node)) return node.quasis.some(isSwitchValue);
  if (t.isBinaryExpression(node, { operator: '+' })) return mentionsSwitch(node.left) || mentionsSwitch(node.right);
  return isSwitchValue(node) || (!t.isStringLiteral(node) && isSwitchName(nameOf(node)));
}

function returnsDisplay({ node }: NodePath): boolean {
  const value = t.isReturnStatement(node) ? node.argument : undefined;
  return isJsx(value) || (t.isStringLiteral(value) && /\s|^[A-Z]/.test(value.value));
}

/** Choosing a label or a number does nothing. A call, a boolean or anything unknown may. */
function doesSomething(branch: t.Node): boolean {
  if (isMember(branch) || (t.isIdentifier(branch) && branch.name !== 'undefined')) return true;
  const isHarmless = (call: t.Node): boolean =>
    isCall(call) && (/^(t|\$t)$/.test(nameOf(call)) || /^(console|log|logger)$/.test(nameOf(receiverOf(call))));
  return nodesIn(branch).some(
    (node) =>
      t.isBooleanLiteral(node) ||
      t.isNewExpression(node) ||
      t.isObjectExpression(node) ||
      (isCall(node) && !isHarmless(node)),
  );
}
