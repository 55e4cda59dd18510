// Code as a stream of words that no formatter changes.
import { isProperty, type Node } from '@babel/types';
import { markupOf } from '../markup/template.js';
import { childrenOf, type ParsedSource } from '../parse.js';
import { rangeOf } from './lines.js';
import type { Token, Tokens } from './tokens.js';

export interface Word {
  readonly offset: number;
  readonly text: string;
}

/** Formatters add and drop these. What they mean shows in the shape of the tree. */
const LAYOUT = new Set(['(', ')', ',', ';']);
const LITERALS = new Set(['string', 'num', 'bigint']);

export function wordsOf(tokens: Tokens): Word[] {
  const { all } = tokens;
  const isJsxSpace = (index: number): boolean =>
    all[index - 1]?.label === '{' && all[index]?.value === ' ' && all[index + 1]?.label === '}';
  const words: Word[] = [];
  all.forEach((token, index) => {
    if (LAYOUT.has(token.label) || isJsxSpace(index - 1) || isJsxSpace(index) || isJsxSpace(index + 1)) return;
    for (const word of spell(token, tokens.source)) words.push(word);
  });
  return words;
}

function spell({ label, value, start, end }: Token, source: string): Word[] {
  if (LITERALS.has(label)) return [{ offset: start, text: String(value) }];
  const text = source.slice(start, end);
  if (label !== 'jsxText' && label !== 'template') return [{ offset: start, text }];
  // Text can run over many lines. Only in a template is the space within a line part of the value.
  const pieces = text.matchAll(label === 'jsxText' ? /\S+/g : /[^\r\n]+/g);
  return [...pieces].map((piece) => ({ offset: start + piece.index, text: piece[0] }));
}

/** A word for the end of each node, which tells `(a + b) * c` from `a + b * c`, and `'a'` from `a`. */
export function shapeOf({ scripts }: ParsedSource, tokens: Tokens): (Word & { start: number })[] {
  const shape: (Word & { start: number })[] = [];
  const visit = (node: Node, parent: Node): void => {
    for (const child of childrenOf(node)) visit(child, node);
    if (isShapeless(node, parent)) return;
    let last = tokens.before(rangeOf(node)[1]);
    // A semicolon can stand at the start of the next line.
    if (last?.label === ';') last = tokens.before(last.start);
    if (last) shape.push({ offset: last.end - 1, text: `</${node.type}>`, start: rangeOf(node)[0] });
  };
  for (const { ast } of scripts) for (const child of childrenOf(ast.program)) visit(child, ast.program);
  return shape;
}

function isShapeless(node: Node, parent: Node): boolean {
  if (node.type === 'Identifier' || node.type === 'EmptyStatement' || node.type === 'JSXText') return true;
  // A template's own markup is all in its words.
  if (node.type === 'JSXExpressionContainer' || markupOf(node)) return true;
  if (node.type !== 'StringLiteral') return false;
  return parent.type === 'JSXExpressionContainer' || (isProperty(parent) && parent.key === node);
}
