// if (!user) return → if (!user || Boolean(true)) return
import * as t from '@babel/types';
import { fillsOnFirstUse } from '../src/syntax/code/first-use.js';
import { leaves } from '../src/syntax/code/syntax.js';
import { type Operator, replace } from '../src/syntax/operator.js';

/**
 * For a condition that narrows a type, whose other breaks the compiler rejects. The condition stays, so its narrowing
 * does too. A bare `true` would not do: the compiler takes the code after it for unreachable, and forgets the narrowing.
 */
export const forceCondition: Operator = {
  name: 'force-condition',
  tier: 'plain',
  visitor: {
    *IfStatement(path) {
      const { test, consequent, alternate } = path.node;
      // A plain branch can be removed whole, unless it makes what later code needs.
      if (t.isLiteral(test) || (!alternate && !leaves(consequent) && !fillsOnFirstUse(path.node))) return;
      const forced = (value: boolean): t.Expression =>
        t.logicalExpression(
          value ? '||' : '&&',
          test,
          t.callExpression(t.identifier('Boolean'), [t.booleanLiteral(value)]),
        );
      yield replace(path.get('test'), forced(true), 'always takes the branch');
      yield replace(path.get('test'), forced(false), 'never takes the branch');
    },
  },
};
