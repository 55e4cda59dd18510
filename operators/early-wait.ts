// await page.waitForURL('/cart') → await undefined
import { assertionStyle } from '../src/plan/code/assertions.js';
import { isWait, runsInPage, statementOf } from '../src/plan/code/journeys.js';
import { nameOf, undefinedValue } from '../src/plan/code/syntax.js';
import { type Operator, replace } from '../src/plan/operator.js';
import type { NodePath } from '../src/plan/traverse.js';

export const earlyWait: Operator = {
  name: 'early-wait',
  tier: 'subtle',
  sites: {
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
