// Recognises the code that makes a container on its first use: `if (!byYard[id]) byYard[id] = []`.
import * as t from '@babel/types';
import { isCall, methodOf, nameOf, receiverOf } from './syntax.js';

export function fillsOnFirstUse(statement: t.Node | undefined): boolean {
  if (!t.isIfStatement(statement) || !t.isUnaryExpression(statement.test, { operator: '!' })) return false;
  const [{ consequent }, asked] = [statement, statement.test.argument];
  const [step, ...more] = t.isBlockStatement(consequent) ? consequent.body : [consequent];
  if (!t.isExpressionStatement(step) || more.length > 0 || statement.alternate) return false;
  const write = step.expression;
  if (t.isAssignmentExpression(write)) return t.isNodesEquivalent(write.left, asked) && isContainer(write.right);
  if (!isCall(write) || !isCall(asked) || methodOf(write) !== 'set' || methodOf(asked) !== 'has') return false;
  return nameOf(receiverOf(write)) === nameOf(receiverOf(asked)) && isContainer(write.arguments[1]);
}

function isContainer(node: t.Node | undefined): boolean {
  const isCollection = t.isNewExpression(node) && t.isIdentifier(node.callee) && /^(Map|Set)$/.test(node.callee.name);
  return isCollection || t.isArrayExpression(node) || t.isObjectExpression(node);
}
