// Keeps new text from running into the code on either side of it.
import * as t from '@babel/types';
import type { Tokens } from '../code/tokens.js';
import type { Range } from '../operator.js';
import type { NodePath } from '../traverse.js';

/** Pairs of characters that would read as one token, or would open a comment. */
const FUSES = /^(?:[\p{ID_Continue}$]{2}|\+\+|--|\/[/*]|<[!<]|[!<>=]=|>>)$/u;
/** A line that starts with one of these goes on from the line before, unless that ends in a semicolon. */
const CONTINUES = /^[([`+\-*/<]/;
const READS_AS_STATEMENT = /^(?:\{|(?:async\s+)?function\b|class\b|let\s*\[)/;

export function spaced(text: string, [start, end]: Range, source: string): string {
  const [before = '', after = ''] = [source[start - 1], source[end]];
  if (text === '') return FUSES.test(before + after) ? ' ' : '';
  return (FUSES.test(before + text[0]) ? ' ' : '') + text + (FUSES.test(text.at(-1) + after) ? ' ' : '');
}

/** The expression's text, made safe if it is the first thing in a statement or in the body of an arrow function. */
export function safeAtStart(text: string, nodePath: NodePath, tokens: Tokens): string {
  const { start } = nodePath.node;
  const opened = nodePath.find(
    (path) =>
      path.node.start !== start ||
      path.isExpressionStatement() ||
      (path.key === 'body' && t.isArrowFunctionExpression(path.parent) && !path.node.extra?.parenthesized),
  );
  if (!opened || opened.node.start !== start || !nodePath.isExpression()) return text;
  const safe = READS_AS_STATEMENT.test(text) ? `(${text})` : text;
  return opened.isStatement() && wouldContinue(opened, safe, tokens) ? `;${safe}` : safe;
}

/** Whether `text`, in the statement's place, would be read as part of the statement before. */
export function wouldContinue(statement: NodePath, text: string, tokens: Tokens): boolean {
  if (!statement.inList || !CONTINUES.test(text)) return false;
  const previous = tokens.before(statement.node.start ?? 0);
  return previous !== undefined && !['{', ';', ':'].includes(previous.label);
}
