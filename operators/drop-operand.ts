// a && b → a && true, and a || b → a || false
import * as t from '@babel/types';
import { isSwitch } from '../src/syntax/code/jsx.js';
import { isBoolean, isTested, nameOf, wordsOfName } from '../src/syntax/code/syntax.js';
import { bindingOf } from '../src/syntax/markup/template.js';
import { type Operator, ranked, replace } from '../src/syntax/operator.js';

export const dropOperand: Operator = {
  name: 'drop-operand',
  tier: 'subtle',
  visitor: {
    *LogicalExpression(path) {
      const { operator } = path.node;
      if (operator === '??') return;
      if (!isTested(path) && !isBoolean(path.node) && !isSwitch(bindingOf(path.node)?.attribute ?? '')) {
        // Only its name says that the last part of `return ready && user.canEdit()` is a condition too.
        const isCheck = /\b(is|has|can|should|may|owns|includes|some|every)\b/.test(
          wordsOfName(nameOf(path.node.right)),
        );
        if (isCheck && !t.isExpressionStatement(path.parent) && !t.isLiteral(path.node.right)) {
          yield ranked('plain', replace(path.get('right'), t.booleanLiteral(operator === '&&'), 'drops this check'));
        }
        return;
      }
      // The right one first: the left is often a check for null, without which the right only crashes.
      for (const operand of [path.get('right'), path.get('left')]) {
        if (operand.isLiteral() || t.isLogicalExpression(operand.node, { operator })) continue;
        yield replace(operand, t.booleanLiteral(operator === '&&'), 'drops this part of the condition');
      }
    },
  },
};
