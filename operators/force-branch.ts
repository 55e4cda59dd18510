// <p v-if="isAdmin"> → <p v-if="true">
import * as t from '@babel/types';
import { branchesRelyingOn } from '../src/syntax/markup/narrowing.js';
import { bindingOf } from '../src/syntax/markup/template.js';
import { untyped } from '../src/syntax/markup/untyped.js';
import { type Operator, ranked, replace } from '../src/syntax/operator.js';

export const forceBranch: Operator = {
  name: 'force-branch',
  tier: 'telling',
  visitor: {
    *Binding(path, source) {
      const { node } = path;
      const binding = bindingOf(node);
      if (binding?.role !== 'condition' || t.isLiteral(node)) return;
      // A branch that reads `user.name` would only crash if it were rendered with no user.
      const { atRunTime, forTypes } = branchesRelyingOn(path, source);
      if (atRunTime.yes && !atRunTime.no) yield replace(path, t.booleanLiteral(false), 'never renders the branch');
      if (!atRunTime.yes && (atRunTime.no || !binding.branches?.no))
        yield replace(path, t.booleanLiteral(true), 'always renders the branch');
      if (!binding.typescript || (forTypes.yes && forTypes.no)) return;

      // These keep the test, so a type checker still learns from it what the branch needs to know.
      const never = binding.aliased
        ? untyped(binding, t.nullLiteral(), node)
        : t.logicalExpression('&&', node, binding.isOperand ? t.nullLiteral() : t.numericLiteral(0));
      if (forTypes.no)
        yield ranked(
          'plain',
          replace(path, t.logicalExpression('||', node, t.numericLiteral(1)), 'always takes the branch'),
        );
      else if (never) yield ranked('plain', replace(path, never, 'never takes the branch'));
    },
  },
};
