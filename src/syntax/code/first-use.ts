// Recognises the code that makes something on its first use, behind a check that it is not there yet.
import * as t from '@babel/types';
import type { NodePath } from '../traverse.js';
import { isCall, methodOf, nameOf, receiverOf, unwrapped } from './syntax.js';

/** `if (!byYard[id]) byYard[id] = []`, or the same with a `Map`. */
export function fillsOnFirstUse(statement: t.Node | undefined): boolean {
  return isContainer(valueMadeBy(statement));
}

/** `if (!client) client = new Client()`, for a variable of the module, which lasts from one call to the next. */
export function makesOnFirstUse({ node, scope }: NodePath): boolean {
  const value = valueMadeBy(node);
  if (!value || isContainer(value) || !(t.isNewExpression(value) || isCall(value))) return false;
  const asked = t.isIfStatement(node) && t.isUnaryExpression(node.test) ? node.test.argument : undefined;
  const owner = t.isIdentifier(asked) ? scope.getBinding(asked.name)?.scope : undefined;
  return owner !== scope && !!owner?.path.isProgram();
}

/** What the one statement behind `if (!x)` gives to `x`. */
function valueMadeBy(statement: t.Node | undefined): t.Node | undefined {
  if (!t.isIfStatement(statement) || !t.isUnaryExpression(statement.test, { operator: '!' })) return undefined;
  const [{ consequent }, asked] = [statement, statement.test.argument];
  const [step, ...more] = t.isBlockStatement(consequent) ? consequent.body : [consequent];
  if (!t.isExpressionStatement(step) || more.length > 0 || statement.alternate) return undefined;
  const write = step.expression;
  if (t.isAssignmentExpression(write))
    return t.isNodesEquivalent(write.left, asked) ? unwrapped(write.right) : undefined;
  if (!isCall(write) || !isCall(asked) || methodOf(write) !== 'set' || methodOf(asked) !== 'has') return undefined;
  return nameOf(receiverOf(write)) === nameOf(receiverOf(asked)) ? write.arguments[1] : undefined;
}

function isContainer(node: t.Node | undefined): boolean {
  const isCollection = t.isNewExpression(node) && /^(Map|Set)$/.test(nameOf(node));
  return isCollection || t.isArrayExpression(node) || t.isObjectExpression(node);
}
