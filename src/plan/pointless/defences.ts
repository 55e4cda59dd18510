// Recognises the code that only gives up quietly after a failure that nobody expects.
import * as t from '@babel/types';
import { isCall, isNullish, methodOf, nameOf, nodesIn } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { checkOf, isDefence, leavesWithNothing, operandsOf } from './null-checks.js';

/** `.catch(() => {})`, for a failure that nobody expects. */
export function ignoresFailure(call: t.Node): boolean {
  const handler = isCall(call) && methodOf(call) === 'catch' ? call.arguments[0] : undefined;
  const body = t.isFunction(handler) ? handler.body : undefined;
  return t.isBlockStatement(body) ? body.body.length === 0 : t.isObjectExpression(body) && body.properties.length === 0;
}

/** A `catch` that ends its function with a line in the log and `return null` gives much the same when it is empty. */
export function onlyGivesUp(block: NodePath): boolean {
  const attempt = block.parentPath?.isCatchClause() ? block.parentPath.parentPath : undefined;
  if (!block.isBlockStatement() || !attempt?.parentPath?.parentPath?.isFunction()) return false;
  const exit = block.node.body.at(-1);
  const givesNothing = t.isReturnStatement(exit) && (!exit.argument || isNullish(exit.argument));
  return givesNothing && !attempt.getNextSibling().node && leavesWithNothing(block.node);
}

/** The `return` of `if (!list) return`, which is seldom reached. A search, though, does come back with nothing. */
export function endsDefence(exit: NodePath): boolean {
  const branch = exit.parentPath?.isBlockStatement() ? exit.parentPath : exit;
  const guard = branch.parentPath;
  if (!exit.isCompletionStatement() || !guard?.isIfStatement()) return false;
  return isDefence(guard) && !operandsOf(guard.get('test')).some(asksAboutSearch);
}

function asksAboutSearch(check: NodePath): boolean {
  const value = valueCheckedBy(check);
  return t.isAwaitExpression(value) || (isCall(value) && /^(find|match)/.test(nameOf(value)));
}

/** `if (!order) throw …` after `findUniqueOrThrow`, or after another query that gives something or throws. */
export function isDeadGuard(guard: NodePath): boolean {
  if (!guard.isIfStatement() || guard.node.alternate || checkOf(guard.node.test).passesAs) return false;
  const value = valueCheckedBy(guard.get('test'));
  const query = t.isAwaitExpression(value) ? value.argument : undefined;
  const binding = guard.scope.getBinding(nameOf(checkOf(guard.node.test).subject));
  // An item or a field of the result may well be missing.
  if (!isCall(query) || !binding?.constant || !t.isIdentifier((binding.path.node as t.VariableDeclarator).id))
    return false;
  const isOfOrm = nodesIn(query.callee).some((part) => /^(prisma|db|tx)$|[rR]epo$/.test(nameOf(part)));
  return (
    /Or(Throw|Fail)$|^findMany$/.test(methodOf(query)) || (isOfOrm && /^(create|save|upsert)$/.test(methodOf(query)))
  );
}

/** What the variable was given, if the check asks whether that is there. */
function valueCheckedBy({ node, scope }: NodePath): t.Node | null | undefined {
  const { subject, asks } = checkOf(node);
  const declared =
    t.isIdentifier(subject) && asks === 'presence' ? scope.getBinding(subject.name)?.path.node : undefined;
  return t.isVariableDeclarator(declared) ? declared.init : undefined;
}
