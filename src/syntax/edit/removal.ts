// The text that goes when a statement, an item of a list or a link of a chain is taken out.
import { isOneLine, rangeOf } from '../code/lines.js';
import { receiverOf } from '../code/syntax.js';
import type { Tokens } from '../code/tokens.js';
import type { Call, Range } from '../operator.js';
import type { NodePath } from '../traverse.js';
import type { Edit } from './apply.js';
import { wouldContinue } from './token-boundaries.js';

export function removal(nodePath: NodePath, tokens: Tokens): Edit {
  if (nodePath.isStatement())
    return { range: rangeOf(nodePath.node), replacement: inPlaceOfStatement(nodePath, tokens) };
  if (nodePath.listKey === 'children') return { range: rangeOf(nodePath.node), replacement: '' };
  return { range: withSeparator(nodePath, tokens), replacement: '' };
}

function inPlaceOfStatement(nodePath: NodePath, tokens: Tokens): string {
  if (!nodePath.inList) return '{}';
  const next = tokens.after(rangeOf(nodePath.node)[1]);
  if (!next) return '';
  // A string that came first in its block would be a directive.
  const becomesDirective = nodePath.key === 0 && next.label === 'string';
  return becomesDirective || wouldContinue(nodePath, tokens.text(rangeOf(next)), tokens) ? ';' : '';
}

/** Never reaches back to an earlier line, which the mutant would then belong to. */
function withSeparator(nodePath: NodePath, tokens: Tokens): Range {
  const [start, end] = tokens.outerRange(nodePath.node);
  const [previous, next] = [tokens.before(start), tokens.after(end)];
  if (next?.label === ',') {
    const following = tokens.after(next.end)?.start ?? next.end;
    return [start, tokens.text([next.end, following]) === ' ' ? following : next.end];
  }
  if (!previous || !isOneLine(tokens.text([previous.start, start]))) return [start, end];
  if (nodePath.listKey === 'attributes') return [previous.end, end];
  return [previous.label === ',' ? previous.start : start, end];
}

/** From the dot of a method call to its closing bracket. */
export function linkOf(call: Call, tokens: Tokens): Range {
  const [, afterReceiver] = tokens.outerRange(receiverOf(call) ?? call);
  return [tokens.after(afterReceiver)?.start ?? afterReceiver, rangeOf(call)[1]];
}
