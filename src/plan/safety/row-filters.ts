// Finds the code that decides which rows an update or a delete touches.
import * as t from '@babel/types';
import { moduleOf } from '../../arid/modules.js';
import { rangeOf } from '../../syntax/code/lines.js';
import { nameOf, nodesIn } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { builderWrite } from './builder-writes.js';
import { deleteRequest } from './delete-requests.js';
import { effectOf, isDelete } from './effects.js';
import { guardsOver } from './guards.js';
import { withOrigins } from './origins.js';
import { argumentsReaching } from './parameters.js';
import { type ProtectedCode, protect } from './protected-code.js';
import { rowWrite } from './row-writes.js';
import { sqlWrite } from './sql-writes.js';
import { storesBehind } from './stored-lists.js';
import type { Write } from './write.js';

/** Any break of a filter could reach other rows, not only a dropped one: so can an inverted test or a lost value. */
export function rowFilterAt(path: NodePath): ProtectedCode[] {
  const file = moduleOf(path).path;
  return [...writesAt(path), ...writesBehind(path)].flatMap((write) => {
    const { whole, clauses } = write;
    const origins = filterOf(write);
    const stored = deletes(path) ? withOrigins(storesBehind(origins, path)) : [];
    return [
      ...clauses.map((range): ProtectedCode => ({ protects: 'rows', file, range, danger: rangeOf(whole.node) })),
      ...protect([...origins, ...stored, ...skipsOf(whole)], 'rows', whole),
    ];
  });
}

/** The written values count too where the result of the write chooses its next rows, as in a loop. */
function filterOf({ whole, inputs, values = [] }: Write): NodePath[] {
  const origins = withOrigins(inputs, 'values', values);
  const feedsItself =
    values.length > 0 &&
    origins.some((origin) => origin === whole || origin.isAncestor(whole) || origin === whole.get('callee'));
  return feedsItself ? withOrigins(inputs) : origins;
}

/** The text of an SQL statement has no effect of its own, but the call that it is given to has. */
function deletes(write: NodePath): boolean {
  return [write, write.parentPath].some((part) => part && isDelete(effectOf(part)));
}

function writesAt(path: NodePath): Write[] {
  return [builderWrite(path) ?? sqlWrite(path), rowWrite(path), deleteRequest(path)].filter(
    (write) => write !== undefined,
  );
}

/** A call of one of the project's functions, whatever its name, that hands some of what it is given to a filter. */
function writesBehind(call: NodePath): Write[] {
  const inputs = choosingArguments(call);
  return inputs.length > 0 ? [{ whole: call, clauses: [], inputs }] : [];
}

const choosingArguments = argumentsReaching((definition) => {
  const writes: Write[] = [];
  definition.traverse({ enter: (part) => void writes.push(...writesAt(part)) });
  return writes.filter(({ byNameOnly }) => !byNameOnly).flatMap(filterOf);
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
