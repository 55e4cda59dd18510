// The text that goes when a statement, an item of a list or a link of a chain is taken out.
import { isOneLine, rangeOf } from '../code/lines.js';
import { receiverOf } from '../code/syntax.js';
import type { Tokens } from '../code/tokens.js';
import type { Call, Range } from '../operator.js';
import type { NodePath } from '../traverse.js';
import type { Edit } from './apply.js';
import { wouldContinue } from './token-boundaries.js';

export function removal(site: NodePath, tokens: Tokens): Edit {
  if (site.isStatement()) return { range: rangeOf(site.node), replacement: inPlaceOfStatement(site, tokens) };
  if (site.listKey === 'children') return { range: rangeOf(site.node), replacement: '' };
  return { range: withSeparator(site, tokens), replacement: '' };
}

function inPlaceOfStatement(site: NodePath, tokens: Tokens): string {
  if (!site.inList) return '{}';
  const next = tokens.after(rangeOf(site.node)[1]);
  if (!next) return '';
  // A string that came first in its block would be a directive.
  const becomesDirective = site.key === 0 && next.label === 'string';
  return becomesDirective || wouldContinue(site, tokens.text(rangeOf(next)), tokens) ? ';' : '';
}

/** Never reaches back to an earlier line, which the mutant would then belong to. */
function withSeparator(site: NodePath, tokens: Tokens): Range {
  const [start, end] = tokens.outerRange(site.node);
  const [previous, next] = [tokens.before(start), tokens.after(end)];
  if (next?.label === ',') {
    const following = tokens.after(next.end)?.start ?? next.end;
    return [start, tokens.text([next.end, following]) === ' ' ? following : next.end];
  }
  if (!previous || !isOneLine(tokens.text([previous.start, start]))) return [start, end];
  if (site.listKey === 'attributes') return [previous.end, end];
  return [previous.label === ',' ? previous.start : start, end];
}

/** From the dot of a method call to its closing bracket. */
export function linkOf(call: Call, tokens: Tokens): Range {
  const [, afterReceiver] = tokens.outerRange(receiverOf(call) ?? call);
  return [tokens.after(afterReceiver)?.start ?? afterReceiver, rangeOf(call)[1]];
}
