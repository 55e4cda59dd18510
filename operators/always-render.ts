// {isAdmin && <Tools />} → {true && <Tools />}
import * as t from '@babel/types';
import { isJsx, isNullish } from '../src/syntax/code/syntax.js';
import { type Operator, replace } from '../src/syntax/operator.js';

export const alwaysRender: Operator = {
  name: 'always-render',
  tier: 'telling',
  visitor: {
    *LogicalExpression(path) {
      const { operator, left, right } = path.node;
      if (operator !== '&&' || !isJsx(right) || t.isLiteral(left)) return;
      yield replace(path.get('left'), t.booleanLiteral(true), 'always renders the branch');
    },
    *ConditionalExpression(path) {
      const { test, consequent, alternate } = path.node;
      const shown = [consequent, alternate].findIndex(isJsx);
      if (shown < 0 || t.isLiteral(test) || ![consequent, alternate].some(isNullish)) return;
      yield replace(path.get('test'), t.booleanLiteral(shown === 0), 'always renders the branch');
    },
  },
};
