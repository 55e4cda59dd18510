// The edit that makes an assertion finish and then fail. Negating it would not do: a check that waits for text
// to appear passes at once when it is negated, and so passes both ways.

import { forceCall, forcedMessage } from '../../probe/suite-terms.cjs';
import { assertionStyle, isInListener, type Style } from '../../syntax/code/assertions.js';
import { linksOf, nextLink } from '../../syntax/code/journeys.js';
import { rangeOf } from '../../syntax/code/lines.js';
import { isCall, receiverOf } from '../../syntax/code/syntax.js';
import { type Operator, retext } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';

export const forceFailure: Operator = {
  name: 'force-failure',
  tier: 'telling',
  visitor: {
    *Expression(path, source) {
      const style = assertionStyle(path, source);
      if (style) yield retext(path, rangeOf(path.node), forced(path, style, source), style);
    },
  },
};

function forced(path: NodePath, style: Style, source: string): string {
  const { node } = path;
  const [start, end] = rangeOf(node);
  const code = source.slice(start, end);
  if (style === 'guard') return `[${code}].length`;
  if (style === 'request' && isCall(node)) {
    const [, afterReceiver] = rangeOf(receiverOf(node) ?? node);
    const dot = afterReceiver + source.slice(afterReceiver, end).search(/\.\s*expect\s*\(/);
    return `${source.slice(start, dot)}.expect(${forceCall})${source.slice(dot, end)}`;
  }
  // A soft assertion throws nothing, so no catch can swallow it.
  const [root, second] = linksOf(node);
  const isCaught = nextLink(path) === 'catch' || path.findParent((above) => above.isTryStatement());
  if (second?.name === 'soft' && isCaught) {
    return `Array.of(${code}, ${root?.name}.soft(0, ${JSON.stringify(forcedMessage)}).toBe(1))[0]`;
  }
  return `${forceCall}(${code}, ${isInListener(path)})`;
}
