// The React Compiler passes over a component that calls a hook under a condition, and the component then renders
// differently. So code that calls a hook gets a probe but no switch.
import { isFunction, type Node } from '@babel/types';
import { dottedName, ownNodes } from './cursor.js';
import type { Place } from './places/place.js';
import { isOn } from './probe-calls.js';
import type { Wrap } from './wraps.js';

export function callsHook(root: Node): boolean {
  const isHook = (node: Node): boolean =>
    node.type === 'CallExpression' && /(^|\.)use([A-Z0-9]\w*)?$/.test(dottedName(node.callee));
  return !isFunction(root) && ownNodes(root).some(isHook);
}

export function probeAt({ kind, cursor: { node, key } }: Place, site: number): Wrap {
  if (kind === 'statement') return { node, layer: 'statement', open: `{${isOn(site)};`, close: '}' };
  if (kind !== 'item') return { node, layer: 'switch', open: `(${isOn(site)},`, close: ')' };
  return { node, layer: 'item', open: `...(${isOn(site)},${key === 'elements' ? '[]' : '{}'}),`, close: '' };
}
