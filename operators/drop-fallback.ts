// name ?? 'Guest' → name
import * as t from '@babel/types';
import { isBoolean, isNullish, isTested, undefinedValue } from '../src/syntax/code/syntax.js';
import { type Operator, ranked, replace } from '../src/syntax/operator.js';

export const dropFallback: Operator = {
  name: 'drop-fallback',
  tier: 'subtle',
  visitor: {
    *LogicalExpression(path) {
      const { operator, left, right } = path.node;
      if (operator === '&&' || (operator === '||' && (isTested(path) || isBoolean(path.node)))) return;
      // Without an empty fallback, the value is as good as empty anyway.
      if (!isEmpty(right)) yield replace(path, left, 'drops the fallback');
      // Types often forbid the first, but never this one.
      yield ranked(isEmpty(right) ? 'subtle' : 'plain', replace(path, right, 'always takes the fallback'));
    },
    *AssignmentPattern(path) {
      if (!isEmpty(path.node.right))
        yield ranked('plain', replace(path.get('right'), undefinedValue(), 'drops the default'));
    },
  },
};

function isEmpty(node: t.Node): boolean {
  if (t.isObjectExpression(node)) return node.properties.length === 0;
  if (t.isArrayExpression(node)) return node.elements.length === 0;
  return isNullish(node) || (t.isLiteral(node) && 'value' in node && !node.value);
}
