// a += b → a -= b, a ??= b → a = b, and a++ → a--
import { isText } from '../src/syntax/code/syntax.js';
import { type Operator, ranked, swapOperator } from '../src/syntax/operator.js';

const SWAPS = new Map(
  Object.entries({ '+=': '-=', '-=': '+=', '*=': '/=', '/=': '*=', '%=': '*=', '|=': '&=', '&=': '|=', '&&=': '=' }),
);

export const assignment: Operator = {
  name: 'assignment',
  tier: 'subtle',
  visitor: {
    *AssignmentExpression(path) {
      const { operator, right } = path.node;
      // Often a cache, which gives the same when it is filled every time.
      if (operator === '??=' || operator === '||=') yield ranked('blunt', swapOperator(path, '='));
      const swapped = operator === '+=' && isText(right) ? '=' : SWAPS.get(operator);
      if (swapped && path.key !== 'update') yield swapOperator(path, swapped);
    },
    *UpdateExpression(path) {
      const found = swapOperator(path, path.node.operator === '++' ? '--' : '++');
      // A loop that counts the wrong way hangs.
      yield path.key === 'update' ? ranked('blunt', found) : found;
    },
  },
};
