// Fences off the code that decides which rows an update or a delete touches.
import { contains, overlaps, rangeOf } from '../code/lines.js';
import type { Range } from '../operator.js';
import type { ParsedSource } from '../parse.js';
import { type NodePath, traverse } from '../traverse.js';
import { builderWrite } from './builder-writes.js';
import { withOrigins } from './origins.js';
import { sqlWrite } from './sql-writes.js';

/**
 * Whether a break of a range could make a write reach rows that it did not reach before. Any break of a condition could,
 * not only a dropped one: an inverted test or a lost value matches other rows too.
 */
export function endangersData({ scripts, source }: ParsedSource): (broken: Range) => boolean {
  const writes: { whole: Range; fences: Range[] }[] = [];
  const enter = (path: NodePath): void => {
    const write = builderWrite(path) ?? sqlWrite(path, source);
    if (!write) return;
    const fences = [...write.clauses, ...withOrigins(write.inputs).map(({ node }) => rangeOf(node))];
    writes.push({ whole: rangeOf(write.whole.node), fences });
  };
  for (const { ast } of scripts) traverse(ast, { enter });
  // A break that takes the whole write away is safe.
  return (broken) =>
    writes.some(({ whole, fences }) => !contains(broken, whole) && fences.some((fence) => overlaps(broken, fence)));
}
