// Finds the least of a file that the compiler has to check.
import { contains, overlaps } from '../../syntax/code/lines.js';
import type { Range } from '../../syntax/operator.js';
import { ts } from './typescript.js';

const spanOf = ({ pos, end }: ts.Node): Range => [pos, end];

/** The smallest statements and members, among `nodes` or inside them, that hold the ranges. A range may run over several. */
export function partsHolding(nodes: readonly ts.Node[], ranges: readonly Range[]): ts.Node[] {
  return nodes.flatMap((node) => {
    const own = ranges.filter((range) => overlaps(range, spanOf(node)));
    if (own.length === 0) return [];
    const inner = partsOf(node);
    return own.every(([start]) => inner.some((part) => contains(spanOf(part), [start, start + 1])))
      ? partsHolding(inner, own)
      : [node];
  });
}

/** A callback has none: the call that takes it gives its parameters their types, so the two are checked together. */
function partsOf(node: ts.Node): readonly ts.Node[] {
  if (ts.isBlock(node)) return node.statements;
  if (ts.isIfStatement(node)) return [node.thenStatement, node.elseStatement ?? []].flat();
  if (ts.isTryStatement(node)) return [node.tryBlock, node.catchClause?.block ?? [], node.finallyBlock ?? []].flat();
  if (ts.isIterationStatement(node, false)) return [node.statement];
  const declared = ts.isVariableStatement(node) ? node.declarationList.declarations[0]?.initializer : node;
  if (declared && ts.isClassLike(declared)) return declared.members;
  const body = declared && ts.isFunctionLike(declared) && 'body' in declared ? declared.body : undefined;
  return body && ts.isBlock(body) ? body.statements : [];
}
