// await expect(total).toHaveText('$12') → nothing
import * as t from '@babel/types';
import { assertionStyle, callbackOf } from '../src/syntax/code/assertions.js';
import { statementOf } from '../src/syntax/code/journeys.js';
import { isCall, receiverOf, undefinedValue } from '../src/syntax/code/syntax.js';
import { type Call, type Operator, remove, replace, unchain } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

const description = 'deletes the assertion';

export const deleteAssertion: Operator = {
  name: 'delete-assertion',
  tier: 'telling',
  visitor: {
    *Expression(path, source) {
      const style = assertionStyle(path, source);
      const { node, parentPath } = path;
      if (style === 'guard') yield remove(parentPath as NodePath, description);
      else if (style === 'request' && isCall(node)) {
        const done = callbackOf(node) as t.Expression | undefined;
        const end = t.memberExpression(receiverOf(node) as t.Expression, t.identifier('end'));
        yield done
          ? replace(path, t.callExpression(end, [done]), description)
          : unchain(path as NodePath<Call>, description);
      } else if (style) {
        const whole = path.find(({ key }) => key !== 'object' && key !== 'callee') as NodePath;
        const statement = statementOf(whole);
        yield statement ? remove(statement, description) : replace(whole, undefinedValue(), description);
      }
    },
  },
};
