// Finds the least of a file that the compiler has to check.
import { contains, overlaps } from '../../syntax/code/lines.js';
import type { Range } from '../../syntax/operator.js';
import { ts } from './typescript.js';

const spanOf = ({ pos, end }: ts.Node): Range => [pos, end];

/**
 * The smallest statements, members, JSX elements and types, among `nodes` or inside them, that hold the ranges. A range
 * may run over several.
 */
export function partsHolding(nodes: readonly ts.Node[], ranges: readonly Range[]): ts.Node[] {
  return nodes.flatMap((node) => {
    const all = ranges.filter((range) => overlaps(range, spanOf(node)));
    const types = all.map((range) => typeFilling(node, range));
    const own = all.filter((_, index) => !types[index]);
    return [...types.filter((type) => type !== undefined), ...(own.length > 0 ? partsIn(node, own) : [])];
  });
}

function partsIn(node: ts.Node, ranges: readonly Range[]): ts.Node[] {
  const inner = partsOf(node);
  if (ranges.every(([start]) => inner.some((part) => contains(spanOf(part), [start, start + 1]))))
    return partsHolding(inner, ranges);
  const elements = ranges.map((range) => elementHolding(node, range));
  return elements.every((element) => element !== undefined) ? elements : [node];
}

/** A type can be checked without the function whose parameter it is on. */
function typeFilling(node: ts.Node, range: Range): ts.Node | undefined {
  const inner = childHolding(node, range);
  if (!inner) return undefined;
  const fills = isComputedType(inner) && inner.end === range[1] && inner.getStart() === range[0];
  return fills ? inner : typeFilling(inner, range);
}

/** Where code was removed, the range is empty, and belongs to neither neighbour. */
function childHolding(node: ts.Node, range: Range): ts.Node | undefined {
  return node.forEachChild((child) =>
    contains(spanOf(child), range) && overlaps(spanOf(child), range) ? child : undefined,
  );
}

/** A type that is made from a name, such as `Order['id']` or `typeof order`. */
export function isComputedType(node: ts.Node): boolean {
  return (
    ts.isTypeReferenceNode(node) ||
    ts.isIndexedAccessTypeNode(node) ||
    ts.isTypeQueryNode(node) ||
    ts.isTypeOperatorNode(node)
  );
}

export function isElement(node: ts.Node): boolean {
  return ts.isJsxElement(node) || ts.isJsxSelfClosingElement(node);
}

/** The smallest that is in no callback. */
function elementHolding(node: ts.Node, range: Range): ts.Node | undefined {
  const inner = childHolding(node, range);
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
