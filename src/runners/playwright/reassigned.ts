// Journeys often share a variable that a hook, or the first journey of a serial group, fills anew each time.
// Whatever an earlier twin left in such a variable is never read, so it is no reason to start another worker.
import * as t from '@babel/types';
import { forceCall } from '../../probe/suite-terms.cjs';
import { isCall, nameOf } from '../../syntax/code/syntax.js';
import type { Binding, NodePath } from '../../syntax/traverse.js';

/** The call of a journey or hook whose callback holds the path, if that call stands directly in the variable's block. */
function callAround(path: NodePath, { scope }: Binding): NodePath<t.CallExpression> | undefined {
  const call = path.findParent((parent) => parent.isFunction() && parent.parentPath.scope === scope)?.parentPath;
  return call?.isCallExpression() && call.parentPath.isExpressionStatement() ? call : undefined;
}

function isSerial({ scope }: Binding): boolean {
  const { block, path } = scope;
  const configures = ({ expression }: t.ExpressionStatement): boolean =>
    isCall(expression) &&
    nameOf(expression) === 'configure' &&
    t.isObjectExpression(expression.arguments[0]) &&
    expression.arguments[0].properties.some(
      (one) => t.isObjectProperty(one) && t.isStringLiteral(one.value, { value: 'serial' }),
    );
  const body = t.isFunction(block) ? block.body : block;
  const statements = t.isBlock(body) ? body.body : [];
  const isCalledSerial = isCall(path.parent) && nameOf(path.parent) === 'serial';
  return isCalledSerial || statements.some((one) => t.isExpressionStatement(one) && configures(one));
}

/** As `test.skip()` does. The `fail` of an audit's probe is an ordinary failure. */
function marksJourney(node: t.Node): boolean {
  return isCall(node) && /^(?:skip|fixme|fail)$/.test(nameOf(node)) && !t.matchesPattern(node.callee, forceCall);
}

/** Nothing but a failure can keep the callback from getting to the assignment. */
function isAlwaysReached(assignment: NodePath, call: NodePath<t.CallExpression>): boolean {
  const callback = assignment.parentPath?.parentPath?.parentPath;
  let leavesEarly = false;
  t.traverseFast(call.node, (node) => {
    leavesEarly ||= t.isReturnStatement(node) || marksJourney(node);
  });
  return assignment.parentPath?.isExpressionStatement() === true && callback?.parentPath === call && !leavesEarly;
}

export function isAlwaysReassigned(binding: Binding | undefined): boolean {
  const [assignment] = binding?.constantViolations ?? [];
  if (!binding || !assignment?.isAssignmentExpression({ operator: '=' })) return false;
  const writer = callAround(assignment, binding);
  if (!writer || !isAlwaysReached(assignment, writer)) return false;
  const kind = nameOf(writer.node);
  if (!/^before(?:All|Each)$/.test(kind) && !(/^(?:test|it)$/.test(kind) && isSerial(binding))) return false;
  // What may read it: the rest of that callback, and the journeys that stand after it.
  return [...binding.referencePaths, ...binding.constantViolations.slice(1)].every((use) => {
    const user = use.findParent(
      (parent) => isCall(parent.node) && (parent === writer || /^(?:test|it)$/.test(nameOf(parent.node))),
    );
    return user !== null && (use.node.start as number) >= (assignment.node.end as number);
  });
}
