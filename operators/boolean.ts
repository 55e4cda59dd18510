// true → false, and false → true
import * as t from '@babel/types';
import { type Operator, replace } from '../src/syntax/operator.js';

export const boolean: Operator = {
  name: 'boolean',
  tier: 'subtle',
  visitor: {
    *BooleanLiteral(path) {
      const { value } = path.node;
      if (!t.isLoop(path.parent)) yield replace(path, t.booleanLiteral(!value), `${value} becomes ${!value}`);
    },
  },
};
