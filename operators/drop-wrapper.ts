// formatDate(born) → born
import * as t from '@babel/types';
import { isCall, isTested, nameOf } from '../src/syntax/code/syntax.js';
import { type Operator, replace } from '../src/syntax/operator.js';

/** Most code does the same with what these are given. */
const ONLY_CASTS = /^(Boolean|String|unref|toValue|toRaw|resolve|\$any|async)$/;

/** Most calls give another kind of thing than they take, so this is planned only where an edit put the call round old code. */
export const dropWrapper: Operator = {
  name: 'drop-wrapper',
  tier: 'subtle',
  visitor: {
    // An Angular pipe is a call too, and is offered only as an expression.
    *Expression(path) {
      const [value] = isCall(path.node) ? path.node.arguments : [];
      if (!t.isExpression(value) || t.isLiteral(value) || t.isFunction(value)) return;
      const isUsedWhole = path.key !== 'object' && path.key !== 'callee' && !path.parentPath.isExpressionStatement();
      if (isUsedWhole && !isTested(path) && !ONLY_CASTS.test(nameOf(path.node)))
        yield replace(path, value, `drops ${nameOf(path.node) || 'the call'}()`);
    },
  },
};
