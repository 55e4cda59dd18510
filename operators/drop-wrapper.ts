// formatDate(born) → born
import * as t from '@babel/types';
import { isCall, isTested, nameOf } from '../src/syntax/code/syntax.js';
import { type Operator, onlyForEdit, replace } from '../src/syntax/operator.js';

/** Most calls give another kind of thing than they take, so this is planned only where an edit put the call round old code. */
export const dropWrapper: Operator = {
  name: 'drop-wrapper',
  tier: 'subtle',
  visitor: {
    // An Angular pipe is a call too, and is offered only as an expression.
    *Expression(path) {
      const value = wrappedBy(path.node);
      if (!t.isExpression(value) || t.isLiteral(value) || t.isFunction(value)) return;
      const isUsedWhole = path.key !== 'object' && path.key !== 'callee' && !path.parentPath.isExpressionStatement();
      if (isUsedWhole && !isTested(path) && nameOf(path.node) !== 'async')
        yield onlyForEdit(replace(path, value, `drops ${nameOf(path.node) || 'the call'}()`));
    },
  },
};

/** The first argument, or the `ids` of `[...new Set(ids)]` and of `Array.from(new Set(ids))`. */
function wrappedBy(node: t.Node): t.Node | null | undefined {
  const [only, ...more] = t.isArrayExpression(node) ? node.elements : [];
  const inner = isCall(node)
    ? node.arguments[0]
    : t.isSpreadElement(only) && more.length === 0
      ? only.argument
      : undefined;
  if (t.isNewExpression(inner) && nameOf(inner) === 'Set' && (only || nameOf(node) === 'from'))
    return inner.arguments[0];
  return only ? undefined : inner;
}
