// Places an edit on an expression.
import { isExpression } from '@babel/types';
import { rangeOf } from '../../syntax/code/lines.js';
import { type Cursor, isParenthesised, selfAndAncestors, startOf } from '../cursor.js';
import { parseExpression } from '../fragment.js';
import { takesPlainValue } from '../positions.js';
import { fitsWithoutBrackets } from '../precedence.js';
import { joinsPrevious } from '../semicolons.js';
import { edited, type Place, type PlaceRequest } from './place.js';

/** Pairs of characters that are read as one token. */
const FUSED = /^([\w$]{2}|\+\+|--|\/[/*]|\d\.)$/;

export function expressionPlace({ source, script, cursor, edit }: PlaceRequest): Place | undefined {
  if (!takesPlainValue(cursor)) return undefined;
  const [start, end] = rangeOf(cursor.node);
  const text = edited(source, [start, end], edit);
  const mutated = parseExpression(text, script, cursor);
  const value = mutated?.nodes[0];
  if (!mutated || !isExpression(value)) return undefined;

  const from = Math.min(start, edit.range[0]);
  const keepsBrackets = isParenthesised(cursor.node) && from > Number(cursor.node.extra?.parenStart);
  if (keepsBrackets) value.extra = { ...value.extra, parenthesized: true };
  if (!takesPlainValue(cursor, value) || !fitsWithoutBrackets(value, cursor)) return undefined;
  if (standsInJsx(cursor) && !/^<[\s\S]*>$/.test(text)) return undefined;

  const after = source[Math.max(end, edit.range[1])];
  const number = value.type === 'NumericLiteral';
  if (FUSED.test(`${source[from - 1]}${text[0]}`)) return undefined;
  if (FUSED.test(`${text.at(-1)}${after}`) && (after !== '.' || number)) return undefined;
  if (!keepsBrackets && changesOpening(source, cursor, from, text)) return undefined;
  return { kind: 'expression', script, cursor, mutated };
}

/** A child or attribute value written without braces. */
export function standsInJsx({ key, parent }: Cursor): boolean {
  return key === 'children' || parent?.node.type === 'JSXAttribute';
}

/** At the start of a statement or an arrow's body, the first token decides how the rest is read. */
function changesOpening(source: string, cursor: Cursor, from: number, text: string): boolean {
  const opened = selfAndAncestors(cursor).filter(({ node }) => startOf(node) >= from);
  const statement = opened.find(({ node }) => node.type === 'ExpressionStatement');
  if (statement) return /^\s*(\{|(async\s+)?function\b|class\b)/.test(text) || joinsPrevious(source, statement, text);
  const top = opened.at(-1);
  if (top?.key === 'body') return /^\s*\{/.test(text);
  return top?.parent?.node.type === 'ReturnStatement' && /^\s*(\n|\/\/)/.test(text);
}
