// a && b → a || b
import { type Operator, swapOperator } from '../src/syntax/operator.js';

export const logical: Operator = {
  name: 'logical',
  tier: 'plain',
  visitor: {
    *LogicalExpression(path) {
      const { operator } = path.node;
      if (operator !== '??') yield swapOperator(path, operator === '&&' ? '||' : '&&');
    },
  },
};
