// Places an edit on an expression.
import { isExpression } from '@babel/types';
import { parseExpression } from '../fragment.js';
import { takesPlainValue } from '../positions.js';
import { fitsWithoutBrackets } from '../precedence.js';
import { joinsPrevious } from '../semicolons.js';
import { isParenthesised, lineage, rangeOf, type Spot, startOf } from '../spot.js';
import { type Candidate, edited, type Place } from './place.js';

/** Pairs of characters that are read as one token. */
const FUSED = /^([\w$]{2}|\+\+|--|\/[/*]|\d\.)$/;

export function expressionPlace({ source, script, spot, edit }: Candidate): Place | undefined {
  if (!takesPlainValue(spot)) return undefined;
  const [start, end] = rangeOf(spot.node);
  const text = edited(source, [start, end], edit);
  const mutated = parseExpression(text, script, spot);
  const value = mutated?.nodes[0];
  if (!mutated || !isExpression(value)) return undefined;

  const from = Math.min(start, edit.range[0]);
  const keepsBrackets = isParenthesised(spot.node) && from > Number(spot.node.extra?.parenStart);
  if (keepsBrackets) value.extra = { ...value.extra, parenthesized: true };
  if (!takesPlainValue(spot, value) || !fitsWithoutBrackets(value, spot)) return undefined;
  if (standsInJsx(spot) && !/^<[\s\S]*>$/.test(text)) return undefined;

  const after = source[Math.max(end, edit.range[1])];
  const number = value.type === 'NumericLiteral';
  if (FUSED.test(`${source[from - 1]}${text[0]}`)) return undefined;
  if (FUSED.test(`${text.at(-1)}${after}`) && (after !== '.' || number)) return undefined;
  if (!keepsBrackets && changesOpening(source, spot, from, text)) return undefined;
  return { kind: 'expression', script, spot, mutated };
}

/** A child or attribute value written without braces. */
export function standsInJsx({ key, parent }: Spot): boolean {
  return key === 'children' || parent?.node.type === 'JSXAttribute';
}

/** At the start of a statement or an arrow's body, the first token decides how the rest is read. */
function changesOpening(source: string, spot: Spot, from: number, text: string): boolean {
  const opened = lineage(spot).filter(({ node }) => startOf(node) >= from);
  const statement = opened.find(({ node }) => node.type === 'ExpressionStatement');
  if (statement) return /^\s*(\{|(async\s+)?function\b|class\b)/.test(text) || joinsPrevious(source, statement, text);
  const top = opened.at(-1);
  if (top?.key === 'body') return /^\s*\{/.test(text);
  return top?.parent?.node.type === 'ReturnStatement' && /^\s*(\n|\/\/)/.test(text);
}
