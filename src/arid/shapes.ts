// Matches code against a shape: a snippet whose placeholders stand for any name, literal or expression.
import { parse } from '@babel/parser';
import { isNodesEquivalent, type Node, VISITOR_KEYS } from '@babel/types';
import type { NodePath } from '../syntax/traverse.js';
import { children } from './syntax.js';

export type Captures = Map<string, NodePath>;

/** The fields, other than children, in which two nodes of one type can differ. */
const details = ['name', 'value', 'operator', 'computed', 'prefix', 'pattern'];
const typeFields = /^(type(Annotation|Parameters|Arguments)|returnType|decorators|directives)$/;

export function parseShape(code: string): Node {
  const lenient = { allowReturnOutsideFunction: true, allowAwaitOutsideFunction: true, allowSuperOutsideMethod: true };
  const { body } = parse(code, { ...lenient, sourceType: 'module', plugins: ['typescript', 'jsx'] }).program;
  const [statement] = body;
  if (!statement || body.length > 1) throw new Error('it must be one expression or one statement');
  const shape = statement.type === 'ExpressionStatement' ? statement.expression : statement;
  if (placeholderOf(shape)) throw new Error('a placeholder alone would match everything');
  return shape;
}

/** What each named placeholder stood for, if the code has the shape. */
export function matchShape(shape: Node, path: NodePath): Captures | undefined {
  if (kindOf(shape) !== kindOf(path.node)) return undefined;
  const captures: Captures = new Map();
  return matchNode(shape, path, captures) ? captures : undefined;
}

function matchNode(shape: Node, path: NodePath, captures: Captures): boolean {
  const placeholder = placeholderOf(shape);
  if (placeholder === '$_' || placeholder === '$$$') return true;
  if (placeholder === '$LITERAL') return path.isLiteral();
  if (placeholder) {
    const earlier = captures.get(placeholder);
    captures.set(placeholder, path);
    return !earlier || isSame(earlier.node, path.node);
  }
  if (kindOf(shape) !== kindOf(path.node)) {
    const sole = soleChild(path);
    return sole !== undefined && matchNode(shape, sole, captures);
  }
  const wanted = shape as unknown as Record<string, unknown>;
  const found = path.node as unknown as Record<string, unknown>;
  const keys = VISITOR_KEYS[shape.type] ?? [];
  return (
    details.every((key) => keys.includes(key) || plain(wanted[key]) === plain(found[key])) &&
    keys.every((key) => {
      const shapes = [wanted[key]].flat().filter(Boolean) as Node[];
      return (shapes.length === 0 && typeFields.test(key)) || matchList(shapes, children(path, key), captures);
    })
  );
}

/** `$$$` at the end of a list takes whatever is left. */
function matchList(shapes: readonly Node[], paths: readonly NodePath[], captures: Captures): boolean {
  const isOpen = shapes.length > 0 && placeholderOf(shapes.at(-1) as Node) === '$$$';
  const fixed = isOpen ? shapes.slice(0, -1) : shapes;
  if (isOpen ? paths.length < fixed.length : paths.length !== fixed.length) return false;
  return fixed.every((shape, index) => matchNode(shape, paths[index] as NodePath, captures));
}

function placeholderOf(node: Node): string | undefined {
  if (node.type === 'ExpressionStatement') return placeholderOf(node.expression);
  if (node.type === 'ObjectProperty' && node.shorthand) return placeholderOf(node.key);
  return node.type === 'Identifier' && /^\$(\$\$|_|[A-Z][A-Z\d_]*)$/.test(node.name) ? node.name : undefined;
}

/** `a?.b` has the shape of `a.b`, and a function that of an arrow. */
export function kindOf({ type }: Node): string {
  return type.replace(/^(Optional|Arrow)/, '');
}

/** Braces round one statement do not change its shape. */
function soleChild(path: NodePath): NodePath | undefined {
  if (path.isExpressionStatement()) return path.get('expression');
  if (path.isReturnStatement() && path.parentPath.parentPath?.isFunction()) return children(path, 'argument')[0];
  return path.isBlockStatement() && path.node.body.length === 1 ? path.get('body')[0] : undefined;
}

function isSame(a: Node, b: Node): boolean {
  return a.type === 'Identifier' && b.type === 'Identifier' ? a.name === b.name : isNodesEquivalent(a, b);
}

/** The value of a template's text is an object. */
function plain(detail: unknown): unknown {
  return (detail as { raw?: string } | undefined)?.raw ?? detail;
}
