// a && b → a && true, and a || b → a || false
import * as t from '@babel/types';
import { isBoolean, isTested } from '../src/plan/code/syntax.js';
import { type Operator, replace } from '../src/plan/operator.js';

export const dropOperand: Operator = {
  name: 'drop-operand',
  tier: 'subtle',
  sites: {
    *LogicalExpression(path) {
      const { operator } = path.node;
      if (operator === '??' || !(isTested(path) || isBoolean(path.node))) return;
      // The right one first: the left is often a check for null, without which the right only crashes.
      for (const operand of [path.get('right'), path.get('left')]) {
        if (operand.isLiteral() || t.isLogicalExpression(operand.node, { operator })) continue;
        yield replace(operand, t.booleanLiteral(operator === '&&'), 'drops this part of the condition');
      }
    },
  },
};
