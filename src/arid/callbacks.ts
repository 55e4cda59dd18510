// Recognises the calls that do nothing but run a callback, and the callbacks that they take.
import type { NodePath } from '../syntax/traverse.js';
import { calleeOf, isMember, lastName } from './syntax.js';

const runners =
  /^(forEach|on|once|addListener|addEventListener|tap|set(Timeout|Interval|Immediate)|nextTick|use(Layout)?Effect|\$effect|watchEffect|onMount(ed)?|onDestroy|on(Before)?Unmount(ed)?)$/;
const teardown =
  /^((ngO|o)nDestroy|on(Before)?Unmount(ed)?|onScopeDispose|componentWillUnmount|before(Destroy|Unmount)|unmounted|destroyed)$/;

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
  const name = lastName((calleeOf(call) as NodePath).node) ?? '';
  if (name === 'addEventListener') return path.key === 1;
  return roleOfCall(call) !== undefined && (name.startsWith('set') ? path.key === 0 : !path.getNextSibling().node);
}

/** It is in a framework's hook for taking a view down, or in the function that an effect returns. */
export function runsAtTeardown(path: NodePath): boolean {
  const hookOf = (owner: NodePath): string =>
    lastName((owner.listKey === 'arguments' ? (calleeOf(owner.parentPath as NodePath) as NodePath) : owner).node) ?? '';
  return !!path.find((owner) => {
    if (!owner.isFunction()) return false;
    const effect = owner.parentPath.isReturnStatement() ? owner.getFunctionParent() : undefined;
    return effect ? /^(use(Layout)?Effect|onMount|\$effect)$/.test(hookOf(effect)) : teardown.test(hookOf(owner));
  });
}

export function isCallback(argument: NodePath): boolean {
  return argument.isFunction() || isHandler(argument);
}

/** An argument that holds what a route, a span or a transaction does. A lazy message is only a value. */
export function doesWork(argument: NodePath): boolean {
  if (!argument.isFunction()) return false;
  return argument.node.body.type === 'BlockStatement' || argument.getAllPrevSiblings().length > 0;
}
