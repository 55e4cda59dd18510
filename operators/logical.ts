// a && b → a || b
import { isBoolean, isTested } from '../src/syntax/code/syntax.js';
import { type Operator, ranked, swapOperator } from '../src/syntax/operator.js';

export const logical: Operator = {
  name: 'logical',
  tier: 'subtle',
  visitor: {
    *LogicalExpression(path) {
      const { operator } = path.node;
      if (operator === '??') return;
      const found = swapOperator(path, operator === '&&' ? '||' : '&&');
      yield isTested(path) || isBoolean(path.node) ? found : ranked('plain', found);
    },
  },
};
