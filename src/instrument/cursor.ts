// A cursor is a node with links to its ancestors. It is far cheaper than Babel's paths, and one is made for every mutant.
import { isFunction, type Node, VISITOR_KEYS } from '@babel/types';
import type { Range } from '../syntax/operator.js';
import { childrenOf } from '../syntax/parse.js';

export interface Cursor {
  readonly node: Node;
  readonly parent?: Cursor;
  /** The field of the parent that holds the node. */
  readonly key?: string;
}

/** Syntax that is gone by the time the code runs. */
const ERASED = new Set([
  'TSAsExpression',
  'TSSatisfiesExpression',
  'TSNonNullExpression',
  'TSTypeAssertion',
  'TSInstantiationExpression',
  'TypeCastExpression',
]);

export const startOf = (node: Pick<Node, 'start'>): number => node.start ?? 0;
export const endOf = (node: Pick<Node, 'end'>): number => node.end ?? 0;
export const textOf = (source: string, node: Node): string => source.slice(startOf(node), endOf(node));
export const isParenthesised = (node: Node): boolean => node.extra?.parenthesized === true;

/** In TypeScript, Babel leaves a parameter's decorators out of its range. */
function startWithDecorators(node: Node): number {
  const first = 'decorators' in node ? node.decorators?.[0] : undefined;
  return Math.min(startOf(node), startOf(first ?? node));
}

/** The innermost node that covers the range. */
export function cursorAt(root: Cursor, range: Range): Cursor {
  const fields = root.node as unknown as Record<string, Node | (Node | null)[] | null | undefined>;
  const holds = (node?: Node | null): node is Node =>
    !!node && startWithDecorators(node) <= range[0] && range[1] <= endOf(node);
  for (const key of VISITOR_KEYS[root.node.type] ?? []) {
    const field = fields[key];
    const node = Array.isArray(field) ? field.find(holds) : field;
    if (holds(node)) return cursorAt({ node, parent: root, key }, range);
  }
  return root;
}

/** The cursor itself, then each one above it. */
export function selfAndAncestors(cursor: Cursor): Cursor[] {
  const cursors: Cursor[] = [];
  for (let step: Cursor | undefined = cursor; step; step = step.parent) cursors.push(step);
  return cursors;
}

/** The node and all beneath it, in pre-order, without going inside those that `isOpaque` picks. */
export function descendants(root: Node, isOpaque: (node: Node) => boolean = () => false): Node[] {
  const found: Node[] = [];
  const visit = (node: Node): void => {
    found.push(node);
    if (!isOpaque(node)) childrenOf(node).forEach(visit);
  };
  visit(root);
  return found;
}

/** The nodes that run when this one does: nested functions are not entered. */
export const ownNodes = (root: Node): Node[] => descendants(root, isFunction);

export function withoutCasts(node: Node): Node {
  return ERASED.has(node.type) && 'expression' in node ? withoutCasts(node.expression as Node) : node;
}

/** Where the value stands once its casts are erased. */
export function aboveCasts(cursor: Cursor): Cursor {
  return cursor.parent && ERASED.has(cursor.parent.node.type) ? aboveCasts(cursor.parent) : cursor;
}

/** `a.b.c` for a plain path of names, else the empty string. */
export function dottedName(expression: Node): string {
  const node = withoutCasts(expression);
  if (node.type === 'Identifier') return node.name;
  if (node.type === 'MetaProperty') return `${node.meta.name}.${node.property.name}`;
  if (node.type === 'Import') return 'import';
  if (node.type !== 'MemberExpression' && node.type !== 'OptionalMemberExpression') return '';
  const object = dottedName(node.object);
  return object && !node.computed && node.property.type === 'Identifier' ? `${object}.${node.property.name}` : '';
}
