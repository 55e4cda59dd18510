// Prints a new node in the author's formatting.
import * as t from '@babel/types';
import { print as recastPrint } from 'recast';
import { rangeOf } from '../code/lines.js';
import type { Tokens } from '../code/tokens.js';
import { needsBrackets } from './brackets.js';

/**
 * recast sees only a placeholder for each part that comes from the source. It would indent those parts again, and that
 * changes the value of a template literal that spans lines.
 */
export function print(node: t.Node, tokens: Tokens): string {
  const kept: string[] = [];
  const skeleton = (part: t.Node, parent?: t.Node, key = ''): t.Node => {
    if (typeof part.start === 'number') {
      const text = tokens.text(rangeOf(part));
      return t.identifier(`$kept${kept.push(parent && needsBrackets(part, parent, key) ? `(${text})` : text) - 1}$`);
    }
    const children = (t.VISITOR_KEYS[part.type] ?? []).map((field) => {
      const value: unknown = Reflect.get(part, field);
      const copy = (child: unknown): unknown => (t.isNode(child) ? skeleton(child, part, field) : child);
      return [field, Array.isArray(value) ? value.map(copy) : copy(value)];
    });
    return { ...part, ...Object.fromEntries(children) };
  };
  const { code } = recastPrint(skeleton(node), { quote: tokens.quote, wrapColumn: Number.MAX_SAFE_INTEGER });
  return code.replace(/\$kept(\d+)\$/g, (placeholder, index) => kept[Number(index)] ?? placeholder);
}
