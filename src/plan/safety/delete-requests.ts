// Recognises a delete that is only asked for here, by HTTP or through a bus of commands.
import * as t from '@babel/types';
import { argumentsOf, fieldValue, isCall, methodOf, nameOf, receiverOf } from '../../syntax/code/syntax.js';
import type { Call } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';
import type { Write } from './write.js';

const HTTP_CLIENT = /^\$?(http|axios|ky|api)(Client|Service)?$/i;
const DELETE_COMMAND = /(Delete|Remove|Purge)\w*Command$/;

/** Without the last part of its address, a request may name all that the part was one of. */
export function deleteRequest(path: NodePath): Write | undefined {
  const { node } = path;
  const isCommand = t.isNewExpression(node) && DELETE_COMMAND.test(nameOf(node));
  if (!isCommand && !(isCall(node) && sendsDelete(node))) return undefined;
  const given = argumentsOf(path as NodePath<Call>);
  return { whole: path, clauses: [], inputs: isCommand ? given : given.slice(0, 1) };
}

function sendsDelete(call: Call): boolean {
  if (methodOf(call) === 'delete') return HTTP_CLIENT.test(nameOf(receiverOf(call)));
  return nameOf(fieldValue(call.arguments[1], 'method')).toUpperCase() === 'DELETE';
}
