// Text to put before and after a node. Instrumenting only adds text, so the original code stays on its lines.
import type { Node } from '@babel/types';
import type MagicString from 'magic-string';
import { endOf, startOf } from './cursor.js';

/** Outermost first: the order of wraps that cover the same text. */
const LAYERS = [
  'statement',
  'leading-semicolon',
  'semicolon',
  'item',
  'braces',
  'view',
  'switch',
  'observer',
  'capture',
] as const;

export interface Wrap {
  readonly node: Pick<Node, 'start' | 'end'>;
  readonly layer: (typeof LAYERS)[number];
  readonly open: string;
  readonly close: string;
}

export const semicolonAfter = (node: Node): Wrap => ({ node, layer: 'semicolon', open: '', close: ';' });

/** Two statements must not be ended twice over: `if (a) b;; else c` does not parse. */
export function applyWraps(code: MagicString, wraps: readonly Wrap[]): void {
  const outermostFirst = wraps.toSorted(
    (a, b) =>
      startOf(a.node) - startOf(b.node) ||
      endOf(b.node) - endOf(a.node) ||
      LAYERS.indexOf(a.layer) - LAYERS.indexOf(b.layer),
  );
  const ended = new Set<Wrap['node']>();
  for (const { node, layer, open, close } of outermostFirst) {
    if (layer === 'semicolon' && ended.has(node)) continue;
    if (layer === 'semicolon') ended.add(node);
    if (open) code.appendRight(startOf(node), open);
    if (close) code.prependLeft(endOf(node), close);
  }
}
