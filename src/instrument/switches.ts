// The switch for each kind of place: the mutated arm first, then the original where it always stood.
import type { Node } from '@babel/types';
import { type CheckerSyntax, checkerSyntax } from './checker-syntax.js';
import { endOf, ownNodes, startOf } from './cursor.js';
import { insertion, onOneLine, type Rewrite } from './one-line.js';
import type { Place } from './places/place.js';
import { isOn } from './probe-calls.js';
import type { Wrap } from './wraps.js';

export function switchAt({ kind, script, cursor, mutated }: Place, site: number): Wrap {
  const { node } = cursor;
  if (kind === 'statement') {
    const syntax = checkerSyntax(script);
    const arm = mutated.nodes
      .map((statement) => onOneLine(mutated, statement, untypedReturns(statement, syntax)))
      .join('');
    return { node, layer: 'statement', open: `{if(${isOn(site)}){${syntax.neverReturns};${arm}}else{`, close: '}}' };
  }
  const arm = mutated.nodes
    .map((item) => (item.type === 'SequenceExpression' ? `(${onOneLine(mutated, item)})` : onOneLine(mutated, item)))
    .join();
  // Every compiler takes a call after `@`, and `Object` gives back the function that it is passed.
  if (kind === 'decorator') return { node, layer: 'switch', open: `Object(${isOn(site)}?(${arm}):(`, close: '))' };
  if (kind === 'expression') return { node, layer: 'switch', open: `(${isOn(site)}?(${arm}):(`, close: '))' };
  const [open, close] = cursor.key === 'elements' ? '[]' : '{}';
  return { node, layer: 'item', open: `...(${isOn(site)}?${open}${arm}${close}:${open}`, close: `${close})` };
}

/** Even a `return` that the checker thinks unreachable counts towards the function's inferred type. */
function untypedReturns(statement: Node, { never: [open, close] }: CheckerSyntax): Rewrite[] {
  return ownNodes(statement).flatMap((node) => {
    if (node.type !== 'ReturnStatement') return [];
    if (!node.argument) return [insertion(startOf(node) + 'return'.length, `${open}void 0${close}`)];
    return [insertion(startOf(node.argument), open), insertion(endOf(node.argument), close)];
  });
}
