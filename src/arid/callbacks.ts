// Recognises the calls that do nothing but run a callback, and the callbacks that they take.
import type { NodePath } from '../syntax/traverse.js';
import { calleeOf, isMember, lastName } from './syntax.js';

const runners =
  /^(forEach|on|once|addListener|addEventListener|tap|set(Timeout|Interval|Immediate)|nextTick|use(Layout)?Effect|onMount(ed)?)$/;

/** A call `runs` its callback now or later, or has it `follow` the promise that it is called on. */
export function roleOfCall(call: NodePath): 'runs' | 'follows' | undefined {
  const callee = calleeOf(call);
  const name = (callee && lastName(callee.node)) ?? '';
  if (/^(then|catch|finally)$/.test(name)) return 'follows';
  return runners.test(name) ? 'runs' : undefined;
}

/** A callback that is passed by name, as in `.catch(console.error)`. A timer's last argument is its delay. */
export function isHandler(path: NodePath): boolean {
  if (path.listKey !== 'arguments' || (!path.isIdentifier() && !isMember(path))) return false;
  const call = path.parentPath as NodePath;
  const isTimer = /^set/.test(lastName((calleeOf(call) as NodePath).node) ?? '');
  return roleOfCall(call) !== undefined && (isTimer ? path.key === 0 : !path.getNextSibling().node);
}

export function isCallback(argument: NodePath): boolean {
  return argument.isFunction() || isHandler(argument);
}

/** An argument that holds what a route, a span or a transaction does. A lazy message is only a value. */
export function doesWork(argument: NodePath): boolean {
  if (!argument.isFunction()) return false;
  return argument.node.body.type === 'BlockStatement' || argument.getAllPrevSiblings().length > 0;
}
