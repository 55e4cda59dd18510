// Recognises the statements without which a loop or a request never ends. That is slow to find out, and tells nothing.
import * as t from '@babel/types';
import { isCall, methodOf, nameOf, nodesIn, receiverOf, unwrapped } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';

/** The `id = parent.id` of `while (id) { … }`: the only write in the loop to what its condition reads. */
export function advancesLoop(statement: NodePath): boolean {
  const write = t.isExpressionStatement(statement.node) ? statement.node.expression : undefined;
  const loop = statement.parentPath?.parentPath;
  if (!t.isAssignmentExpression(write) || !t.isIdentifier(write.left) || !loop?.isWhile()) return false;
  const { name } = write.left;
  const writes = statement.scope.getBinding(name)?.constantViolations.filter((one) => one.isDescendant(loop));
  return writes?.length === 1 && nodesIn(loop.node.test).some((part) => t.isIdentifier(part, { name }));
}

/** `res.status(409).json(…)`, with or without a `return`. */
export function sendsResponse({ node }: NodePath): boolean {
  const whole = t.isExpressionStatement(node) ? node.expression : t.isReturnStatement(node) ? node.argument : node;
  let call = whole ? unwrapped(whole) : undefined;
  if (!/^(json|send|end|sendStatus|sendFile|render|redirect)$/.test(methodOf(call))) return false;
  while (isCall(call)) call = receiverOf(call);
  return /^(res|response|reply)$/.test(nameOf(call));
}
