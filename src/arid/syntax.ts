// Small questions about Babel's trees.
import type { Node } from '@babel/types';
import { VISITOR_KEYS } from '@babel/types';
import type { NodePath } from '../syntax/traverse.js';

export type Span = Pick<Node, 'start' | 'end'>;

const wrappers =
  /^(TS(As|Satisfies|NonNull|Instantiation)Expression|TSTypeAssertion|(Parenthesized|TypeCast)Expression|JSXExpressionContainer)$/;

export function child(path: NodePath, key: string): NodePath | undefined {
  return (path.node as unknown as Record<string, unknown>)[key] ? (path.get(key) as NodePath) : undefined;
}

export function children(path: NodePath, key: string): NodePath[] {
  const present = (path.node as unknown as Record<string, unknown>)[key];
  if (!present) return [];
  const found = path.get(key) as NodePath | NodePath[];
  return Array.isArray(found) ? found.filter(({ node }) => node) : [found];
}

/** An element's children, without the blank text between them. */
export function heldBy(element: NodePath): NodePath[] {
  return children(element, 'children').filter((part) => !part.isJSXText() || part.node.value.trim() !== '');
}

export function allChildren(path: NodePath): NodePath[] {
  return (VISITOR_KEYS[path.type] ?? []).flatMap((key) => children(path, key));
}

/** What a cast, brackets or an `await` hold. Undefined for any other node. */
export function wrapped(path: NodePath): NodePath | undefined {
  if (path.isAwaitExpression()) return path.get('argument');
  return wrappers.test(path.type) ? child(path, 'expression') : undefined;
}

export function unwrap(path: NodePath): NodePath {
  const inner = wrapped(path);
  return inner ? unwrap(inner) : path;
}

export function calleeOf(path: NodePath): NodePath | undefined {
  return child(path, path.isTaggedTemplateExpression() ? 'tag' : 'callee');
}

export function isMember(path: NodePath): boolean {
  return path.isMemberExpression() || path.isOptionalMemberExpression();
}

/** The fixed key of a member expression, a property, a method or a field. */
export function keyOf(node: Node): string | undefined {
  const key = 'property' in node ? node.property : 'key' in node ? node.key : undefined;
  if (key?.type === 'StringLiteral' || key?.type === 'NumericLiteral') return String(key.value);
  if (key?.type === 'PrivateName') return key.id.name;
  return key?.type === 'Identifier' && !('computed' in node && node.computed) ? key.name : undefined;
}

/** The `save` of both `save` and `order.save`. */
export function lastName(node: Node): string | undefined {
  return node.type === 'Identifier' ? node.name : keyOf(node);
}

export function contains(outer: Span, inner: Span): boolean {
  return (outer.start ?? 0) <= (inner.start ?? 0) && (inner.end ?? 0) <= (outer.end ?? 0);
}

/** Finds the smallest node round each span. Spans come close together, so each search starts from the last find. */
export function nodeFinder(program: NodePath): (span: { start: number; end: number }) => NodePath {
  let last = program;
  return (span) => {
    last = nodeAround(last.find(({ node }) => contains(node, span)) ?? program, span.start, span.end);
    return last;
  };
}

/** The smallest node that holds the span. */
export function nodeAround(path: NodePath, start: number, end: number): NodePath {
  for (const key of VISITOR_KEYS[path.type] ?? []) {
    const value = (path.node as unknown as Record<string, Node | (Node | null)[] | null>)[key];
    const index = (Array.isArray(value) ? value : [value]).findIndex(
      (node) => node && (node.start ?? 0) <= start && end <= (node.end ?? 0),
    );
    if (index >= 0) return nodeAround(path.get(Array.isArray(value) ? `${key}.${index}` : key) as NodePath, start, end);
  }
  return path;
}
