// Turns a break into the text edit that makes it.
import * as t from '@babel/types';
import { isOneLine, rangeOf } from '../code/lines.js';
import type { Tokens } from '../code/tokens.js';
import type { Break, Call, Range } from '../operator.js';
import type { NodePath } from '../traverse.js';
import type { Edit } from './apply.js';
import { needsBrackets } from './brackets.js';
import { fittedToTemplate } from './in-template.js';
import { print } from './print.js';
import { linkOf, removal } from './removal.js';
import { safeAtStart, spaced } from './token-boundaries.js';

export function editOf(found: Break, tokens: Tokens): Edit {
  const { range, replacement } = rawEdit(found, tokens);
  const edit = {
    range,
    replacement: found.action.kind === 'text' ? replacement : spaced(replacement, range, tokens.source),
  };
  return fittedToTemplate(edit, found.nodePath, tokens.source);
}

/** The code that a break is about, however narrow or wide its edit turns out. */
export function focusOf({ nodePath, action, about }: Break, tokens: Tokens): Range {
  if (about) return rangeOf(about);
  if (action.kind === 'text') return action.range;
  if (action.kind === 'unchain') return linkOf(nodePath.node as Call, tokens);
  return [rangeOf(nodePath.node)[0], rangeOf((action.kind === 'exchange' ? action.other : nodePath).node)[1]];
}

function rawEdit({ nodePath, action }: Break, tokens: Tokens): Edit {
  switch (action.kind) {
    case 'replace':
      return replaced(nodePath, action.by, tokens);
    case 'remove':
      return removal(nodePath, tokens);
    case 'unchain':
      return widened(nodePath.node, { range: linkOf(nodePath.node as Call, tokens), replacement: '' }, tokens);
    case 'operator':
      return withOperator(nodePath, action.by, tokens);
    case 'text':
      return { range: action.range, replacement: action.by };
    case 'exchange': {
      const [first, second] = [tokens.outerRange(nodePath.node), tokens.outerRange(action.other.node)];
      const replacement = tokens.text(second) + tokens.text([first[1], second[0]]) + tokens.text(first);
      return { range: [first[0], second[1]], replacement };
    }
  }
}

function replaced(nodePath: NodePath, by: t.Node, tokens: Tokens): Edit {
  const { node, parent } = nodePath;
  const text = print(by, tokens);
  const range = rangeOf(node);
  if (t.isObjectProperty(parent) && parent.shorthand) return { range, replacement: `${tokens.text(range)}: ${text}` };
  if (t.isJSXAttribute(parent) && !t.isStringLiteral(by)) return { range, replacement: `{${text}}` };
  if (t.isJSXAttribute(parent)) return { range, replacement: text.replace(/^'([^'"]*)'$/, '"$1"') };
  return { range, replacement: safeAtStart(fitsIn(nodePath, by) ? text : `(${text})`, nodePath, tokens) };
}

function fitsIn(nodePath: NodePath, by: t.Node): boolean {
  return Boolean(nodePath.node.extra?.parenthesized) || !needsBrackets(by, nodePath.parent, nodePath.key);
}

/** Rewrites the operator alone if the brackets can stay as they are, so that the edit starts on the operator's line. */
function withOperator(nodePath: NodePath, operator: string, tokens: Tokens): Edit {
  const node = nodePath.node as t.Binary | t.AssignmentExpression | t.UpdateExpression;
  if (t.isBinary(node)) {
    const by = { ...node, operator, start: null, extra: undefined } as t.Binary;
    const holds = (key: 'left' | 'right'): boolean =>
      !!by[key].extra?.parenthesized || !needsBrackets(by[key], by, key);
    if (!fitsIn(nodePath, by) || !holds('left') || !holds('right')) return replaced(nodePath, by, tokens);
  }
  const operand = t.isUpdateExpression(node) ? node.argument : node.left;
  const isPrefix = t.isUpdateExpression(node) && node.prefix;
  const start = isPrefix ? rangeOf(node)[0] : (tokens.after(tokens.outerRange(operand)[1])?.start ?? 0);
  const range: Range = [start, start + node.operator.length];
  return widened(node, { range, replacement: spaced(operator, range, tokens.source) }, tokens);
}

/** `a <= b` reads better in a report than `<=`, and on a single line it costs nothing. */
function widened(node: t.Node, edit: Edit, tokens: Tokens): Edit {
  const [start, end] = rangeOf(node);
  if (!isOneLine(tokens.text([start, end]))) return edit;
  const replacement = tokens.text([start, edit.range[0]]) + edit.replacement + tokens.text([edit.range[1], end]);
  return { range: [start, end], replacement };
}
