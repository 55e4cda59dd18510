// case Season.Autumn: → case undefined:
import * as t from '@babel/types';
import { isNullish, undefinedValue } from '../src/syntax/code/syntax.js';
import { type Operator, replace } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

export const skipCase: Operator = {
  name: 'skip-case',
  tier: 'blunt',
  visitor: {
    *SwitchCase(path) {
      const { test } = path.node;
      if (!test || isNullish(test) || t.isBooleanLiteral(test)) return;
      yield replace(path.get('test') as NodePath, undefinedValue(), 'never takes the case');
    },
  },
};
