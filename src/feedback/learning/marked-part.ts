// Says which argument of a call a mark is on, and whether the rest of that call may be noise too.
import { originOf } from '../../arid/bindings.js';
import { hasEffects } from '../../arid/effects.js';
import { holds } from '../../arid/settings.js';
import { calleeOf, children, lastName } from '../../arid/syntax.js';
import type { Candidate } from '../../candidates/candidates.js';
import { isRoute } from '../../syntax/code/http.js';
import { contains, rangeOf } from '../../syntax/code/lines.js';
import { isBoolean, isCall, nodesIn, wordsOfName } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { checkingVerbs, storingVerbs } from './names.js';

/**
 * One of several arguments, or a list of options. A function counts only if it does nothing but answer a question, as
 * a comparison does.
 */
export function argumentHolding(call: NodePath, { focus }: Candidate): NodePath | undefined {
  const taken = children(call, 'arguments');
  const argument = taken.find(({ node }) => contains(rangeOf(node), focus));
  if (taken.length === 1 && !argument?.isObjectExpression()) return undefined;
  if (!argument?.isFunction()) return argument;
  const isRouteHandler = isCall(call.node) && isRoute(call.node);
  return isRouteHandler || hasEffects(argument.get('body') as NodePath, { assumeWorst: false }) ? undefined : argument;
}

/** A mark in a callback that does things, as in `onSubmit(() => save().catch(…))`, is not about the call that takes it. */
export function isInWorkOf(call: NodePath, { nodePath }: Candidate): boolean {
  const callbacks = nodePath.getAncestry().filter((path) => path.isFunction() && path.isDescendant(call));
  return callbacks.some((callback) => hasEffects(callback.get('body') as NodePath, { assumeWorst: true }));
}

/** The call's result is used, it checks something, or it is also given a function or a decision. */
export function doesMore(call: NodePath, marked: NodePath): boolean {
  const decides = (argument: NodePath): boolean =>
    nodesIn(argument.node).some((node) => isBoolean(node) && node.type !== 'BooleanLiteral');
  const isGivenMore = children(call, 'arguments').some((one) => one.isFunction() || (one !== marked && decides(one)));
  return !holds('unused', call) || isGivenMore || checks(call);
}

export function stores(call: NodePath): boolean {
  return storingVerbs.includes(verbOf(call));
}

function checks(call: NodePath): boolean {
  const { definition } = originOf(calleeOf(call));
  const throws = !!definition?.isFunction() && nodesIn(definition.node).some(({ type }) => type === 'ThrowStatement');
  return throws || checkingVerbs.includes(verbOf(call));
}

function verbOf(call: NodePath): string {
  return wordsOfName(lastName((calleeOf(call) ?? call).node) ?? '').split(' ')[0] ?? '';
}
