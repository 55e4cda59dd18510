// Tells the `update` or `delete` of a database from that of a Map, a hash or a DOM node.
import * as t from '@babel/types';
import { originOf } from '../../arid/bindings.js';
import { moduleOf } from '../../arid/modules.js';
import { methodOf, nameOf, receiverOf, unwrapped } from '../../syntax/code/syntax.js';
import type { Call } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';

export const STORE_NAME =
  /^(db|tx|trx|em|knex|prisma|collection|manager|redis(Client)?)$|([rR]epo|[rR]epository|[cC]ollection|[mM]odel|[tT]able)$|^[A-Z][a-z]\w*$/;
/** The type of a store, or the function that gave it. */
const STORE_ORIGIN = /(repository|collection|model|entityManager)\(\)$/i;
/** To destroy one of these only closes it. */
const CONNECTION = /(knex|db|pool|connection|client|source|socket|stream|worker|app)$/i;

/** By its name, by its type, or since the call is waited for and opens with a condition. */
export function isOnStore(call: NodePath<Call>): boolean {
  const receiver = receiverOf(call.node);
  const owner = t.isMemberExpression(receiver) ? receiver.object : undefined;
  if (STORE_NAME.test(nameOf(receiver)) || /^(db|tx|prisma)$/.test(nameOf(owner))) return true;
  if (originOf(call.get('callee.object') as NodePath).names.some((name) => STORE_ORIGIN.test(name))) return true;
  const [first, values] = call.node.arguments;
  return isAwaited(call) && t.isObjectExpression(first) && (!!values || !/^(update|patch)$/.test(nameOf(call.node)));
}

/** `await hives.remove(id)` or `hivesService.remove(id)`, whose query is somewhere else. */
export function mayLeadToStore(call: NodePath<Call>): boolean {
  return isAwaited(call) || /service$/i.test(nameOf(receiverOf(call.node)));
}

/** `await files.delete(name)`: nobody waits for a Map or a Set. */
export function deletesByKey(call: NodePath<Call>): boolean {
  return (
    /^(del|delete|destroy|remove)$/.test(nameOf(call.node)) &&
    isAwaited(call) &&
    !isOnShortLived(call) &&
    !closes(call.node)
  );
}

/** `await files.clear()`, which in TypeORM truncates a table. */
export function clearsStore(call: NodePath<Call>): boolean {
  return (
    methodOf(call.node) === 'clear' && call.node.arguments.length === 0 && isAwaited(call) && !isOnShortLived(call)
  );
}

function isOnShortLived(call: NodePath<Call>): boolean {
  const receiver = receiverOf(call.node);
  if (!receiver) return false;
  const isInMemory = originOf(call.get('callee.object') as NodePath).names.some((name) => /^(Map|Set)\(\)$/.test(name));
  return isInMemory || /cookie|cache|session$/i.test(nameOf(unwrapped(receiver)));
}

function closes(call: Call): boolean {
  return nameOf(call) === 'destroy' && call.arguments.length === 0 && CONNECTION.test(nameOf(receiverOf(call)));
}

/** Also where its promise is handed on to be waited for, as in `Promise.all(names.map((name) => files.delete(name)))`. */
export function isAwaited(value: NodePath): boolean {
  if (t.isAwaitExpression(value.parent)) return true;
  const owner = value.key === 'body' || t.isReturnStatement(value.parent) ? value.getFunctionParent() : undefined;
  if (!owner) return false;
  const taker = owner.listKey === 'arguments' ? owner.parentPath : undefined;
  if (owner.node.async || methodOf(taker?.node) === 'then') return true;
  return methodOf(taker?.node) === 'map' && /^all(Settled)?$/.test(methodOf(taker?.parent));
}

export function isInView(code: NodePath): boolean {
  return /\.([jt]sx|vue|svelte|component\.ts)$/.test(moduleOf(code).path);
}
