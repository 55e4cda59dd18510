// Finds the code that decides which rows an update or a delete touches.
import * as t from '@babel/types';
import { originOf } from '../../arid/bindings.js';
import { moduleOf } from '../../arid/modules.js';
import { memoise } from '../../base/memo.js';
import { rangeOf } from '../../syntax/code/lines.js';
import { isCall, nameOf, nodesIn } from '../../syntax/code/syntax.js';
import type { Call } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';
import { builderWrite } from './builder-writes.js';
import { deleteRequest } from './delete-requests.js';
import { guardsOver } from './guards.js';
import { withOrigins } from './origins.js';
import { argumentsFor, type Parameter, parametersIn } from './parameters.js';
import { type ProtectedCode, protect } from './protected-code.js';
import { rowWrite } from './row-writes.js';
import { sqlWrite } from './sql-writes.js';
import type { Write } from './write.js';

/** Any break of a filter could reach other rows, not only a dropped one: so can an inverted test or a lost value. */
export function rowFilterAt(path: NodePath): ProtectedCode[] {
  const file = moduleOf(path).path;
  return [...writesAt(path), ...writesBehind(path)].flatMap(({ whole, clauses, inputs }) => [
    ...clauses.map((range): ProtectedCode => ({ protects: 'rows', file, range, danger: rangeOf(whole.node) })),
    ...protect([...withOrigins(inputs), ...skipsOf(whole)], 'rows', whole),
  ]);
}

function writesAt(path: NodePath): Write[] {
  return [builderWrite(path) ?? sqlWrite(path), rowWrite(path), deleteRequest(path)].filter(
    (write) => write !== undefined,
  );
}

/** A call of one of the project's functions, whatever its name, that hands some of what it is given to a filter. */
function writesBehind(call: NodePath): Write[] {
  const definition = isCall(call.node) ? originOf(call.get('callee') as NodePath).definition : undefined;
  const parameters = definition?.isFunction() ? (choosingParameters(definition) ?? []) : [];
  const inputs = parameters.flatMap((parameter) => argumentsFor(parameter, call as NodePath<Call>));
  return inputs.length > 0 ? [{ whole: call, clauses: [], inputs }] : [];
}

const choosingParameters = memoise((definition: NodePath): Parameter[] => {
  const writes: Write[] = [];
  definition.traverse({ enter: (part) => void writes.push(...writesAt(part)) });
  const filters = writes.flatMap(({ inputs, byNameOnly }) => (byNameOnly ? [] : withOrigins(inputs)));
  return parametersIn(filters, definition);
});

/** In a loop over rows, a check of the row chooses which of them are written: `if (invoice.locked) continue`. */
function skipsOf(write: NodePath): NodePath[] {
  const loop = write.find((outer) => outer.isForOfStatement() || outer.isFunction());
  if (!loop?.isForOfStatement()) return [];
  const items = Object.keys(t.getBindingIdentifiers(loop.node.left));
  const readsItem = ({ node }: NodePath): boolean =>
    nodesIn(node).some((part) => t.isIdentifier(part) && items.includes(nameOf(part)));
  return guardsOver(write)
    .filter(({ test }) => test.isDescendant(loop) && readsItem(test))
    .flatMap(({ test, exits }) => [test, ...exits]);
}
