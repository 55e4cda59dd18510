// ['admin', 'owner'] → ['owner']

import { isDependencyList } from '../src/plan/code/jsx.js';
import { type Operator, remove } from '../src/plan/operator.js';
import type { NodePath } from '../src/plan/traverse.js';

export const dropItem: Operator = {
  name: 'drop-item',
  tier: 'plain',
  sites: {
    *ArrayExpression(path) {
      if (isDependencyList(path)) return;
      for (const item of path.get('elements') as NodePath[]) if (item.node) yield remove(item, 'drops the item');
    },
  },
};
