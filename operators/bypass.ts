// save(order); → Boolean(false) && save(order);
import * as t from '@babel/types';
import { templateOf } from '../src/syntax/markup/template.js';
import { type Break, type Operator, replace } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';
import { dropContent } from './drop-content.js';
import { emptyValue } from './empty-value.js';
import { removeStatement } from './remove-statement.js';
import { returnValue } from './return-value.js';

/**
 * Makes the break of another operator, on the same node and with the same description, but leaves the code in place. Its names stay
 * in use and its type stays as it was, so a compiler or Svelte accepts this where it refuses the other.
 */
export const bypass: Operator = {
  name: 'bypass',
  tier: 'blunt',
  visitor: {
    *ExpressionStatement(path, source) {
      for (const { description } of removeStatement.visitor.ExpressionStatement?.(path, source) ?? []) {
        const skipped = t.expressionStatement(t.logicalExpression('&&', opaque(false), path.node.expression));
        if (isInScript(path)) yield replace(path, skipped, description);
      }
    },
    Expression: (path, source) => (path.inList ? [] : withCodeKept(emptyValue.visitor.Expression?.(path, source))),
    *JSXExpressionContainer(path, source) {
      const value = path.get('expression');
      for (const { description } of dropContent.visitor.JSXExpressionContainer?.(path, source) ?? [])
        if (value.isExpression() && isInScript(path))
          yield replace(value, t.conditionalExpression(opaque(true), t.nullLiteral(), value.node), description);
    },
    ReturnStatement: (path, source) => withCodeKept(returnValue.visitor.ReturnStatement?.(path, source)),
  },
};

function* withCodeKept(breaks: Iterable<Break> = []): Iterable<Break> {
  for (const { nodePath, action, description, typeCondition } of breaks) {
    if (action.kind !== 'replace' || typeCondition || !nodePath.isExpression() || !isInScript(nodePath)) continue;
    // To the compiler, `Object()` is of any type, and `{}` has no fields.
    const isRecord = t.isObjectExpression(action.by) && nodePath.key === 'init' && !nodePath.isObjectExpression();
    const by = isRecord ? t.callExpression(t.identifier('Object'), []) : action.by;
    // A caller that is given nothing only crashes.
    const isEmpty = (t.isIdentifier(by) && nodePath.key !== 'argument') || t.isLiteral(by) || t.isArrayExpression(by);
    if (t.isExpression(by) && (isRecord || isEmpty))
      yield replace(nodePath, t.conditionalExpression(opaque(true), by, nodePath.node), description);
  }
}

/** Of a bare `true` or `false`, the compiler would conclude that the other branch is dead. */
function opaque(value: boolean): t.Expression {
  return t.callExpression(t.identifier('Boolean'), [t.booleanLiteral(value)]);
}

function isInScript({ scope }: NodePath): boolean {
  return !templateOf(scope.getProgramParent().block);
}
