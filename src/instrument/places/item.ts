// Places an edit on one item of an array or object literal, so that a long literal is not copied for each of its items.
import type { Node } from '@babel/types';
import { itemsOf, parseItems } from '../fragment.js';
import { takesPlainValue } from '../positions.js';
import { covers, descendants, endOf, isParenthesised, startOf } from '../spot.js';
import { type Candidate, edited, type Place } from './place.js';

export function itemPlace({ source, script, spot, edit }: Candidate): Place | undefined {
  const items = itemsOf(spot.node);
  if (!items || !takesPlainValue(spot) || items.some(isTiedToLiteral)) return undefined;
  const index = items.findIndex((item) => endOf(item) > edit.range[0]);
  const [previous, item, next] = [items[index - 1], items[index], items[index + 1]];
  if (!item || startOf(item) >= edit.range[1] || isParenthesised(item) || usesSuper(item)) return undefined;
  const gap = [
    previous ? endOf(previous) : startOf(spot.node) + 1,
    next ? startOf(next) : endOf(spot.node) - 1,
  ] as const;
  if (!covers(gap, edit.range)) return undefined;

  // Each neighbour is stood in for by a name, which shows whether the edit left the commas right.
  const array = spot.node.type === 'ArrayExpression';
  const text = `${previous ? '_' : ''}${edited(source, gap, edit)}${next ? '_' : ''}`;
  const parsed = parseItems(array ? `[${text}]` : `{${text}}`, script, spot);
  if (!parsed || parsed.nodes.some((node) => isTiedToLiteral(node) || usesSuper(node))) return undefined;
  const nodes = [...parsed.nodes];
  const standIns = [...(previous ? [nodes.shift()] : []), ...(next ? [nodes.pop()] : [])];
  if (!standIns.every((node) => node && endOf(node) - startOf(node) === 1)) return undefined;
  const key = array ? 'elements' : 'properties';
  return { kind: 'item', script, spot: { node: item, parent: spot, key }, mutated: { ...parsed, nodes } };
}

/** A spread would call an accessor, and would not carry a prototype over. */
function isTiedToLiteral(item: Node): boolean {
  if (item.type === 'ObjectMethod') return item.kind !== 'method';
  if (item.type !== 'ObjectProperty') return false;
  return ('name' in item.key ? item.key.name : 'value' in item.key && item.key.value) === '__proto__';
}

function usesSuper(item: Node): boolean {
  return item.type === 'ObjectMethod' && descendants(item).some(({ type }) => type === 'Super');
}
