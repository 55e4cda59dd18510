// /^\d+$/ → /^\d+/
import * as t from '@babel/types';
import { type Operator, ranked, replace } from '../src/syntax/operator.js';

export const regex: Operator = {
  name: 'regex',
  tier: 'plain',
  visitor: {
    *RegExpLiteral(path) {
      const { pattern, flags } = path.node;
      const becomes = (text: string, description: string) => replace(path, t.regExpLiteral(text, flags), description);
      // Next to `.*` an anchor does nothing.
      if (/[^\\*]\$$/.test(pattern)) yield becomes(pattern.slice(0, -1), 'drops the $ anchor');
      if (/^\^(?!\.[*+])./.test(pattern)) yield becomes(pattern.slice(1), 'drops the ^ anchor');
      yield ranked('blunt', becomes('(?!)', 'never matches'));
    },
  },
};
