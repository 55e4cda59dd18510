// const rows = await query() → const rows = (await query()).slice(0, 0)
import * as t from '@babel/types';
import { nameOf, unwrapped } from '../src/syntax/code/syntax.js';
import { isPlural, kindOf } from '../src/syntax/code/values.js';
import { type Break, type Operator, replace } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

const OF_LIST = /^(map|flatMap|filter|some|every|reduce|findIndex|toSorted)$/;
/** A repository or a text has these too. */
const OF_LIST_OR_OTHER = /^(find|includes|length)$/;

/** Where `[]` would lose the type of the items, or only the variable's use shows that it is a list. */
export const emptyList: Operator = {
  name: 'empty-list',
  tier: 'plain',
  visitor: {
    VariableDeclarator(path) {
      const name = nameOf(path.node.id);
      const uses = path.scope.getBinding(name)?.referencePaths ?? [];
      const members = uses.flatMap(({ parent }) => (t.isMemberExpression(parent) ? [nameOf(parent)] : []));
      const isFetched = t.isAwaitExpression(path.node.init) && isPlural(name);
      const isLoopedOver = isFetched && uses.some(({ parent }) => t.isForOfStatement(parent));
      const isUsedAsList =
        isLoopedOver || members.some((one) => OF_LIST.test(one) || (isFetched && OF_LIST_OR_OTHER.test(one)));
      return emptied(path.get('init') as NodePath, isUsedAsList);
    },
    ReturnStatement: (path) => emptied(path.get('argument') as NodePath, false),
  },
};

function emptied(value: NodePath, isUsedAsList: boolean): Break[] {
  if (!value.isExpression()) return [];
  const inner = unwrapped(value.node);
  // Only `await` turns the promise of a query into its list.
  const isList =
    kindOf(inner) === 'array' &&
    nameOf(inner) !== 'querySelectorAll' &&
    (inner !== value.node || nameOf(inner) !== 'findMany');
  if (!(t.isCallExpression(inner) || (isUsedAsList && t.isMemberExpression(inner))) || !(isList || isUsedAsList))
    return [];
  const none = [t.numericLiteral(0), t.numericLiteral(0)];
  return [
    replace(
      value,
      t.callExpression(t.memberExpression(value.node, t.identifier('slice')), none),
      'gives an empty list',
    ),
  ];
}
