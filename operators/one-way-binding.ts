// <input v-model="email"> → <input :value="email">
import { rangeOf } from '../src/syntax/code/lines.js';
import { markupOf } from '../src/syntax/markup/template.js';
import { type Operator, retext } from '../src/syntax/operator.js';

export const oneWayBinding: Operator = {
  name: 'one-way-binding',
  tier: 'telling',
  visitor: {
    *TemplateAttribute(path) {
      const part = markupOf(path.node);
      if (part?.kind === 'attribute' && part.oneWay !== undefined)
        yield retext(path, rangeOf(path.node), part.oneWay, 'never stores what the user enters');
    },
  },
};
