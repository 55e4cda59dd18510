// ['admin', 'owner'] → ['owner']

import { isValidator } from '../src/syntax/code/forms.js';
import { isDependencyList } from '../src/syntax/code/jsx.js';
import { argumentsOf, isText, methodOf } from '../src/syntax/code/syntax.js';
import { type Operator, ranked, remove } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

export const dropItem: Operator = {
  name: 'drop-item',
  tier: 'plain',
  visitor: {
    *ArrayExpression(path) {
      if (isDependencyList(path)) return;
      for (const item of (path.get('elements') as NodePath[]).filter(({ node }) => node))
        yield ranked(isValidator(item.node) ? 'telling' : 'plain', remove(item, 'drops the item'));
    },
    // The columns of a query are a list too.
    *Call(path) {
      if (methodOf(path.node) !== 'select' || !path.node.arguments.every((column) => isText(column))) return;
      const columns = argumentsOf(path);
      for (const column of columns.length > 1 ? columns : []) yield remove(column, 'drops the column');
    },
  },
};
