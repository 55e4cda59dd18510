// Recognises the parts of a journey file: its tests, groups and hooks, its waits and its steps.
import * as t from '@babel/types';
import type { NodePath } from '../traverse.js';
import { isCall, isMember, isTypeWrapper, nameOf, nodesIn } from './syntax.js';

export interface Link {
  readonly name: string;
  readonly called: boolean;
}

/** `expect(a).not.toBe(b)` is `expect()`, `not` and `toBe()`. */
export function linksOf(node: t.Node): Link[] {
  if (isTypeWrapper(node)) return linksOf(node.expression);
  if (t.isTaggedTemplateExpression(node)) return linksOf(node.tag);
  if (isMember(node)) return [...linksOf(node.object), { name: nameOf(node), called: false }];
  if (!isCall(node)) return [{ name: nameOf(node), called: false }];
  const links = linksOf(node.callee);
  return [...links.slice(0, -1), { name: links.at(-1)?.name ?? '', called: true }];
}

/** The name of the member that is read from this expression, if one is. */
export function nextLink({ parent, key }: NodePath): string | undefined {
  return key === 'object' && isMember(parent) ? nameOf(parent) : undefined;
}

const GROUP = /^(describe|suite|context)$/;
const TEST = /^(it|test|specify|setup|teardown|\w+Test)$/;
const MODIFIER = /^(only|skip|fixme|fail|fails|failing|concurrent|sequential|serial|each|for|skipIf|runIf)$/;
const HOOK = /^(before|after)(All|Each)?$/;

/** What a call declares, if it is one of a runner's. */
export function declared(call: t.Node): 'group' | 'journey' | 'set-up' | 'clean-up' | undefined {
  if (!isCall(call) || !call.arguments.some((argument) => t.isFunction(argument))) return undefined;
  const [root = '', ...rest] = linksOf(call).map(({ name }) => name);
  const last = rest.at(-1) ?? root;
  if (HOOK.test(last)) return last.startsWith('before') ? 'set-up' : 'clean-up';
  if ([root, ...rest].some((name) => GROUP.test(name)) && (GROUP.test(root) || TEST.test(root))) return 'group';
  const titled = call.arguments.length > 1 && !t.isFunction(call.arguments[0]);
  return titled && TEST.test(root) && rest.every((name) => MODIFIER.test(name)) ? 'journey' : undefined;
}

/** The calls that this code is an argument of, nearest first. */
export function callsAround(path: NodePath): t.Node[] {
  return path.getAncestry().flatMap(({ listKey, parent }) => (listKey === 'arguments' ? parent : []));
}

export function isInJourney(path: NodePath): boolean {
  return callsAround(path).some((call) => declared(call) === 'journey');
}

const SENDS_CODE = /^(evaluate\w*|\$\$?eval|addInitScript|waitForFunction|execute(Async)?)$/;

/** It is sent to a page as text, where the suite has no probe. */
export function runsInPage(path: NodePath): boolean {
  return callsAround(path).some((call) => SENDS_CODE.test(nameOf(call)));
}

const WAIT = /^(waitFor\w*|waitUntil|wait|sleep|delay|pause|setTimeout|until|poll)$/;

export function isWait(node: t.Node): boolean {
  if (isCall(node)) return WAIT.test(nameOf(node));
  if (!t.isNewExpression(node) || nameOf(node) !== 'Promise') return false;
  return nodesIn(node).some((inner) => isCall(inner) && nameOf(inner) === 'setTimeout');
}

/** The statement that awaits this expression, or just evaluates it, and does nothing with its value. */
export function statementOf(path: NodePath): NodePath | undefined {
  const { parentPath } = path;
  if (parentPath?.isExpressionStatement()) return parentPath;
  return parentPath?.isAwaitExpression() ? statementOf(parentPath) : undefined;
}
