// Finds the code that decides which rows an update or a delete touches.
import { moduleOf } from '../../arid/modules.js';
import { rangeOf } from '../../syntax/code/lines.js';
import type { NodePath } from '../../syntax/traverse.js';
import { builderWrite } from './builder-writes.js';
import { withOrigins } from './origins.js';
import { type ProtectedCode, protect } from './protected-code.js';
import { rowWrite } from './row-writes.js';
import { sqlWrite } from './sql-writes.js';

/** Any break of a filter could reach other rows, not only a dropped one: so can an inverted test or a lost value. */
export function rowFilterAt(path: NodePath): ProtectedCode[] {
  const { path: file, source } = moduleOf(path);
  const writes = [builderWrite(path) ?? sqlWrite(path, source), rowWrite(path)].filter((write) => write !== undefined);
  return writes.flatMap(({ whole, clauses, inputs }) => [
    ...clauses.map((range): ProtectedCode => ({ protects: 'rows', file, range, danger: rangeOf(whole.node) })),
    ...protect(withOrigins(inputs), 'rows', whole),
  ]);
}
