// Finds the least of a file that the compiler has to check.
import { contains, overlaps } from '../../syntax/code/lines.js';
import type { Range } from '../../syntax/operator.js';
import { ts } from './typescript.js';

const spanOf = ({ pos, end }: ts.Node): Range => [pos, end];

/** The smallest statements, members and JSX elements, among `nodes` or inside them, that hold the ranges. A range may run over several. */
export function partsHolding(nodes: readonly ts.Node[], ranges: readonly Range[]): ts.Node[] {
  return nodes.flatMap((node) => {
    const own = ranges.filter((range) => overlaps(range, spanOf(node)));
    if (own.length === 0) return [];
    const inner = partsOf(node);
    if (own.every(([start]) => inner.some((part) => contains(spanOf(part), [start, start + 1]))))
      return partsHolding(inner, own);
    const elements = own.map((range) => elementHolding(node, range));
    return elements.every((element) => element !== undefined) ? elements : [node];
  });
}

export function isElement(node: ts.Node): boolean {
  return ts.isJsxElement(node) || ts.isJsxSelfClosingElement(node);
}

/** The smallest that is in no callback. Where code was removed, the range is empty, and belongs to neither neighbour. */
function elementHolding(node: ts.Node, range: Range): ts.Node | undefined {
  const inner = node.forEachChild((child) =>
    contains(spanOf(child), range) && overlaps(spanOf(child), range) ? child : undefined,
  );
  if (!inner || ts.isFunctionLike(inner)) return undefined;
  return elementHolding(inner, range) ?? (isElement(inner) ? inner : undefined);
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
