// ['admin', 'owner'] → ['owner']
import * as t from '@babel/types';
import { isValidator } from '../src/syntax/code/forms.js';
import { isDependencyList } from '../src/syntax/code/jsx.js';
import { argumentsOf, isText, methodOf } from '../src/syntax/code/syntax.js';
import { type Operator, onlyForEdit, ranked, remove } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

export const dropItem: Operator = {
  name: 'drop-item',
  tier: 'plain',
  visitor: {
    *ArrayExpression(path) {
      for (const item of (path.get('elements') as NodePath[]).filter(({ node }) => node))
        yield isDependencyList(path)
          ? onlyForEdit(remove(item, 'drops the dependency'))
          : ranked(isValidator(item.node) ? 'telling' : 'plain', remove(item, 'drops the item'));
    },
    // The columns of a query are a list too, and so are the values of RxJS's `of`.
    *Call(path) {
      const { node } = path;
      const isColumns = methodOf(node) === 'select' && node.arguments.every((column) => isText(column));
      if (node.arguments.length < 2 || !(isColumns || t.isIdentifier(node.callee, { name: 'of' }))) return;
      for (const item of argumentsOf(path)) yield remove(item, isColumns ? 'drops the column' : 'drops the item');
    },
  },
};
