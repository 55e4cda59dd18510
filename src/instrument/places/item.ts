// Places an edit on one item of an array or object literal, so that a long literal is not copied for each of its items.
import type { Node } from '@babel/types';
import { contains } from '../../syntax/code/lines.js';
import { descendants, endOf, isParenthesised, startOf } from '../cursor.js';
import { itemsOf, parseItems } from '../fragment.js';
import { takesPlainValue } from '../positions.js';
import { edited, type Place, type PlaceRequest } from './place.js';

export function itemPlace({ source, script, cursor, edit }: PlaceRequest): Place | undefined {
  const items = itemsOf(cursor.node);
  if (!items || !takesPlainValue(cursor) || items.some(isTiedToLiteral)) return undefined;
  const index = items.findIndex((item) => endOf(item) > edit.range[0]);
  const [previous, item, next] = [items[index - 1], items[index], items[index + 1]];
  if (!item || startOf(item) >= edit.range[1] || isParenthesised(item) || usesSuper(item)) return undefined;
  const gap = [
    previous ? endOf(previous) : startOf(cursor.node) + 1,
    next ? startOf(next) : endOf(cursor.node) - 1,
  ] as const;
  if (!contains(gap, edit.range)) return undefined;

  // A placeholder stands for each neighbouring item, to check that the edit leaves the commas right.
  const array = cursor.node.type === 'ArrayExpression';
  const text = `${previous ? '_' : ''}${edited(source, gap, edit)}${next ? '_' : ''}`;
  const parsed = parseItems(array ? `[${text}]` : `{${text}}`, script, cursor);
  if (!parsed || parsed.nodes.some((node) => isTiedToLiteral(node) || usesSuper(node))) return undefined;
  const nodes = [...parsed.nodes];
  const placeholders = [...(previous ? [nodes.shift()] : []), ...(next ? [nodes.pop()] : [])];
  if (!placeholders.every((node) => node && endOf(node) - startOf(node) === 1)) return undefined;
  const key = array ? 'elements' : 'properties';
  return { kind: 'item', script, cursor: { node: item, parent: cursor, key }, mutated: { ...parsed, nodes } };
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
