// if (a) → if (!a), and a ? b : c → !a ? b : c
import * as t from '@babel/types';
import { isTested, negated } from '../src/syntax/code/syntax.js';
import { type Operator, ranked, replace } from '../src/syntax/operator.js';

export const negateCondition: Operator = {
  name: 'negate-condition',
  tier: 'subtle',
  visitor: {
    *Expression(path) {
      const { node, parent } = path;
      if (t.isLiteral(node) || t.isUnaryExpression(parent, { operator: '!' })) return;
      const isNot = t.isUnaryExpression(node, { operator: '!' });
      if (!isNot && !isTested(path)) return;
      // The equality operator says the same more plainly.
      if (t.isBinaryExpression(node) && /^[=!]==?$/.test(node.operator)) return;
      const found = replace(path, negated(node), 'negates the condition');
      // A loop that runs when it should stop hangs, which is slow to find out and tells little.
      yield t.isLoop(parent) ? ranked('blunt', found) : found;
    },
  },
};
