// ['admin', 'owner'] → ['owner']

import { isDependencyList } from '../src/syntax/code/jsx.js';
import { type Operator, remove } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

export const dropItem: Operator = {
  name: 'drop-item',
  tier: 'plain',
  visitor: {
    *ArrayExpression(path) {
      if (isDependencyList(path)) return;
      for (const item of path.get('elements') as NodePath[]) if (item.node) yield remove(item, 'drops the item');
    },
  },
};
