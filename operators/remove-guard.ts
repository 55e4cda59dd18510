// if (!user) throw … → if (false) throw …
import * as t from '@babel/types';
import { leaves } from '../src/syntax/code/syntax.js';
import { type Operator, replace } from '../src/syntax/operator.js';

export const removeGuard: Operator = {
  name: 'remove-guard',
  tier: 'telling',
  visitor: {
    *IfStatement(path) {
      const { test, consequent, alternate } = path.node;
      if (alternate || !leaves(consequent) || t.isLiteral(test)) return;
      yield replace(path.get('test'), t.booleanLiteral(false), 'removes the guard');
    },
  },
};
