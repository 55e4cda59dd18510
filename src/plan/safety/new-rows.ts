// Recognises the id of a row that the code has just made, which can choose no row that was there before.
import * as t from '@babel/types';
import { fieldValue, isCall, isMember, nameOf, receiverOf, wordsOfName } from '../../syntax/code/syntax.js';
import type { Call } from '../../syntax/operator.js';
import type { Binding, NodePath } from '../../syntax/traverse.js';

const MAY_FIND = /\b(or|if|unless|find|get|ensure|upsert|update|many)\b/;

/**
 * If every value of the variable is a new row, what its `id` depends on. That leaves out the conditions that choose
 * among the values: with no value at all, reading the `id` throws before anything is written.
 */
export function originsOfNewId(binding: Binding, field: string): NodePath[] | undefined {
  const { path, constantViolations, referencePaths } = binding;
  if (field !== 'id' || !path.isVariableDeclarator() || !t.isIdentifier(path.node.id)) return undefined;
  if (path.parentPath.key === 'left' || referencePaths.some(mayChangeOrLackId)) return undefined;
  const writes = [...(path.node.init ? [path] : []), ...constantViolations];
  const origins = writes.map((write) => {
    const call = creationIn(write);
    return call && (withoutData(call) ?? [write]);
  });
  return origins.length > 0 && origins.every((parts) => parts !== undefined) ? origins.flat() : undefined;
}

/** `hive?.id`, `hive.id = …` or `Object.assign(hive, …)`. */
function mayChangeOrLackId({ parent, parentPath, key }: NodePath): boolean {
  if (key === 0 && nameOf(parent) === 'assign') return true;
  return t.isOptionalMemberExpression(parent) || (key === 'object' && /^(left|callee)$/.test(String(parentPath?.key)));
}

function creationIn(write: NodePath): NodePath<Call> | undefined {
  if (!write.isVariableDeclarator() && !write.isAssignmentExpression({ operator: '=' })) return undefined;
  const value = (write as NodePath).get('init' in write.node ? 'init' : 'right') as NodePath;
  const call = value.isAwaitExpression() ? value.get('argument') : undefined;
  if (!call || !isCall(call.node)) return undefined;
  const words = wordsOfName(nameOf(call.node));
  return /\bcreate\b/.test(words) && !MAY_FIND.test(words) ? (call as NodePath<Call>) : undefined;
}

/** Prisma's `create` makes a new row whatever its `data`. A function of the app's might answer with an old one. */
export function withoutData(call: NodePath<Call>): NodePath[] | undefined {
  const table = receiverOf(call.node);
  const isPrisma =
    nameOf(call.node) === 'create' &&
    isMember(table) &&
    /^(db|tr?x|prisma(Client|Service)?)$/.test(nameOf(table.object));
  const [options] = call.get('arguments') as NodePath[];
  if (!isPrisma || !options?.isObjectExpression() || !fieldValue(options.node, 'data')) return undefined;
  return [call.get('callee') as NodePath, ...options.get('properties').filter(({ node }) => nameOf(node) !== 'data')];
}
