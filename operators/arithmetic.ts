// a + b → a - b, a * b → a / b, and -a → a
import * as t from '@babel/types';
import { isText } from '../src/syntax/code/syntax.js';
import { type Operator, replace, swapOperator } from '../src/syntax/operator.js';

const SWAPS = new Map(
  Object.entries({
    '+': '-',
    '-': '+',
    '*': '/',
    '/': '*',
    '%': '*',
    '**': '*',
    '&': '|',
    '|': '&',
    '^': '&',
    '<<': '>>',
    '>>': '<<',
    '>>>': '<<',
  }),
);

export const arithmetic: Operator = {
  name: 'arithmetic',
  tier: 'subtle',
  visitor: {
    *BinaryExpression(path) {
      const { operator, right } = path.node;
      const swapped = SWAPS.get(operator);
      if (!swapped || isText(path.node)) return;
      const neutral = /^[*/]/.test(operator) ? 1 : 0;
      if (!t.isNumericLiteral(right, { value: neutral })) yield swapOperator(path, swapped);
    },
    *UnaryExpression(path) {
      const { operator, argument } = path.node;
      if (operator === '-' && !t.isLiteral(argument)) yield replace(path, argument, 'drops the minus sign');
    },
  },
};
