// Fits an edit of an expression to the template that holds it.
import { rangeOf } from '../code/lines.js';
import { type Binding, bindingOf, templateOf, writtenOut } from '../markup/template.js';
import type { NodePath } from '../traverse.js';
import type { Edit } from './apply.js';

export function fittedToTemplate(edit: Edit, nodePath: NodePath, source: string): Edit {
  const template = templateOf(nodePath.scope.getProgramParent().block);
  const root = template && nodePath.find(({ node }) => bindingOf(node) !== undefined)?.node;
  if (!root) return edit;
  const binding = bindingOf(root) as Binding;
  const { quote, shorthand, isOperand } = binding;
  const replacement = escapedFor(template.delimiter, withoutQuote(quote, edit.replacement));
  const [start, end] = rangeOf(root);
  const isWhole = edit.range[0] === start && edit.range[1] === end;
  // The operator that it stands beside is not in the tree, so what could bind more loosely is bracketed.
  if (isOperand && isWhole && /\|\||\?[\s?]/.test(replacement))
    return { range: edit.range, replacement: `(${replacement})` };
  if (!shorthand) return { range: edit.range, replacement };
  const expression = source.slice(start, edit.range[0]) + replacement + source.slice(edit.range[1], end);
  return { range: shorthand.range, replacement: writtenOut(binding, shorthand.name).join(expression) };
}

/** The author's own code cannot hold the mark that ends its attribute, so any such mark is part of a new string. */
function withoutQuote(quote: string | undefined, text: string): string {
  return quote ? text.replaceAll(quote, quote === '"' ? "'" : '"') : text;
}

export function escapedFor(delimiter: string | undefined, text: string): string {
  return delimiter ? text.replaceAll(delimiter, `\\${delimiter}`) : text;
}
