// ok ? a : b → ok ? b : b
import * as t from '@babel/types';
import { nodesIn } from '../src/syntax/code/syntax.js';
import { type Operator, replace } from '../src/syntax/operator.js';

/** A longer branch would make a diff that nobody reads. */
const MAX_NODES = 12;

export const otherBranch: Operator = {
  name: 'other-branch',
  tier: 'plain',
  visitor: {
    *ConditionalExpression(path) {
      const [yes, no] = [path.get('consequent'), path.get('alternate')];
      if (t.isNodesEquivalent(yes.node, no.node)) return;
      if (nodesIn(no.node).length <= MAX_NODES) yield replace(yes, no.node, 'always gives the second branch');
      if (nodesIn(yes.node).length <= MAX_NODES) yield replace(no, yes.node, 'always gives the first branch');
    },
  },
};
