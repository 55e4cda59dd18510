// Abstracts code into a shape: its variables and literals become placeholders, and what it calls and reads stays.
import { originOf } from '../arid/bindings.js';
import { textOf } from '../arid/modules.js';
import { allChildren, calleeOf } from '../arid/syntax.js';
import { keepsName } from '../marks/trait.js';
import { isOneLine, rangeOf } from '../syntax/code/lines.js';
import { isJsx, nodesIn } from '../syntax/code/syntax.js';
import type { NodePath } from '../syntax/traverse.js';
import { holdsState, makesState } from './learning/names.js';

const maxLength = 300;
/** With fewer, and no name, a shape is as common as `$A + $B`. */
const fewestPlaceholders = 3;
const globals = /^([A-Z][a-z]\w*|JSON|undefined|window|document|process|globalThis)$/;

/** Undefined for code that is too long to recur, or too plain to say anything. */
export function shapeOf(root: NodePath): string | undefined {
  const text = textOf(root);
  if (text.length > maxLength || !isOneLine(text)) return undefined;
  // `useState(false)` reads the same for a spinner and for a consent. Only the name that it is given tells them apart.
  if (makesState(originOf(calleeOf(root)).names)) return undefined;
  if (nodesIn(root.node).some(isJsx)) return undefined;
  const variables = new Map<string, string>();

  function placeholderFor(path: NodePath): string | undefined {
    if (path.isLiteral()) return path.key === 'key' ? undefined : '$LITERAL';
    if (!path.isIdentifier() || !isVariable(path, path.node.name)) return undefined;
    const { name } = path.node;
    if (!variables.has(name)) variables.set(name, `$${(10 + variables.size).toString(36).toUpperCase()}`);
    return variables.get(name);
  }

  function abstract(path: NodePath): string {
    if (path.isObjectProperty({ shorthand: true })) return `${textOf(path.get('key'))}: ${abstract(path.get('value'))}`;
    const placeholder = placeholderFor(path);
    if (placeholder || path.isTSType()) return placeholder ?? textOf(path);
    const [start, end] = rangeOf(path.node);
    const between = (from: number, to: number) => text.slice(from - origin, to - origin);
    let [shape, reached] = ['', start];
    for (const part of allChildren(path).sort((a, b) => rangeOf(a.node)[0] - rangeOf(b.node)[0])) {
      shape += between(reached, rangeOf(part.node)[0]) + abstract(part);
      reached = rangeOf(part.node)[1];
    }
    return shape + between(reached, end);
  }

  const [origin] = rangeOf(root.node);
  const shape = abstract(root).replace(/\s+/g, ' ');
  return keepsName(shape) || shape.split('$').length > fewestPlaceholders ? shape : undefined;
}

function isVariable(path: NodePath, name: string): boolean {
  const parent = path.parentPath as NodePath;
  const isKey = (path.key === 'key' || path.key === 'property') && !('computed' in parent.node && parent.node.computed);
  if (isKey || calleeOf(parent) === path || holdsState(originOf(path).names)) return false;
  return path.scope.getBinding(name) !== undefined || !globals.test(name);
}
