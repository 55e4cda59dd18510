// The switch for each kind of place: the mutated arm first, then the original where it always stood.
import type { Node } from '@babel/types';
import { fold, insertion, type Rewrite } from './fold.js';
import type { Place } from './places/place.js';
import { isOn } from './probe-calls.js';
import { endOf, ownNodes, startOf } from './spot.js';
import { type TypeTricks, typeTricks } from './type-tricks.js';
import type { Wrap } from './wraps.js';

export function switchAt({ kind, script, spot, mutated }: Place, site: number): Wrap {
  const { node } = spot;
  if (kind === 'statement') {
    const tricks = typeTricks(script);
    const arm = mutated.nodes.map((statement) => fold(mutated, statement, untypedReturns(statement, tricks))).join('');
    return { node, layer: 'statement', open: `{if(${isOn(site)}){${tricks.deadEnd};${arm}}else{`, close: '}}' };
  }
  const arm = mutated.nodes
    .map((item) => (item.type === 'SequenceExpression' ? `(${fold(mutated, item)})` : fold(mutated, item)))
    .join();
  if (kind === 'expression') return { node, layer: 'switch', open: `(${isOn(site)}?(${arm}):(`, close: '))' };
  const [open, close] = spot.key === 'elements' ? '[]' : '{}';
  return { node, layer: 'item', open: `...(${isOn(site)}?${open}${arm}${close}:${open}`, close: `${close})` };
}

/** Even a `return` that the checker thinks unreachable counts towards the function's inferred type. */
function untypedReturns(statement: Node, { never: [open, close] }: TypeTricks): Rewrite[] {
  return ownNodes(statement).flatMap((node) => {
    if (node.type !== 'ReturnStatement') return [];
    if (!node.argument) return [insertion(startOf(node) + 'return'.length, `${open}void 0${close}`)];
    return [insertion(startOf(node.argument), open), insertion(endOf(node.argument), close)];
  });
}
