// await page.waitForURL('/cart') → await undefined
import { assertionStyle } from '../src/syntax/code/assertions.js';
import { isWait, runsInPage, statementOf } from '../src/syntax/code/journeys.js';
import { nameOf, undefinedValue } from '../src/syntax/code/syntax.js';
import { type Operator, replace } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

export const earlyWait: Operator = {
  name: 'early-wait',
  tier: 'subtle',
  visitor: {
    *Expression(path, source) {
      if (!isWait(path.node) || runsInPage(path) || assertionStyle(path, source)) return;
      if (isOnlyAwaited(path)) yield replace(path, undefinedValue(), 'makes the wait return at once');
    },
  },
};

/** A wait whose value is used cannot go: the journey would fail for want of the value. */
function isOnlyAwaited(path: NodePath): boolean {
  const { parentPath } = path;
  if (parentPath?.isAwaitExpression()) return statementOf(path) !== undefined;
  const all = parentPath?.isArrayExpression() ? parentPath.parentPath : undefined;
  return Boolean(all && nameOf(all.node) === 'all' && isOnlyAwaited(all));
}
