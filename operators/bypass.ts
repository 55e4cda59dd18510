// save(order); → Boolean(false) && save(order);
import * as t from '@babel/types';
import { isPayload } from '../src/syntax/code/http.js';
import { expressionOf } from '../src/syntax/code/jsx.js';
import { undefinedValue } from '../src/syntax/code/syntax.js';
import { templateOf } from '../src/syntax/markup/template.js';
import { type Break, type Operator, replace } from '../src/syntax/operator.js';
import { isTypeScript } from '../src/syntax/parse-script.js';
import type { NodePath } from '../src/syntax/traverse.js';
import { dropAttribute } from './drop-attribute.js';
import { dropContent } from './drop-content.js';
import { emptyString } from './empty-string.js';
import { emptyValue } from './empty-value.js';
import { otherBranch } from './other-branch.js';
import { removeStatement } from './remove-statement.js';
import { returnValue } from './return-value.js';

/** Ends the description of a bypass whose value the type of its place forbids. */
export const UNSEEN = ', unseen by the type checker';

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
    *StringLiteral(path, source) {
      // A library throws on an option that is none of its words.
      const object =
        path.parentPath.isObjectProperty() && path.key === 'value' ? path.parentPath.parentPath : undefined;
      if (!object || !isPayload(object)) return;
      for (const { description } of emptyString.visitor.StringLiteral?.(path, source) ?? [])
        yield* unseen(path, t.stringLiteral(''), description);
    },
    *ConditionalExpression(path, source) {
      for (const { nodePath, action, description } of otherBranch.visitor.ConditionalExpression?.(path, source) ?? [])
        if (action.kind === 'replace' && t.isExpression(action.by) && nodePath.isExpression() && isInScript(path))
          yield instead(nodePath, action.by, description);
    },
    *JSXAttribute(path, source) {
      const [dropped] = dropAttribute.visitor.JSXAttribute?.(path, source) ?? [];
      const value = expressionOf(path.node);
      if (dropped && value && !t.isFunction(value) && !t.isLiteral(value))
        yield* unseen(path.get('value.expression') as NodePath<t.Expression>, undefinedValue(), dropped.description);
    },
    *JSXExpressionContainer(path, source) {
      const value = path.get('expression');
      for (const { description } of dropContent.visitor.JSXExpressionContainer?.(path, source) ?? [])
        if (value.isExpression() && isInScript(path)) yield instead(value, t.nullLiteral(), description);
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
    // A caller that is given nothing only crashes. A callback's result is mostly just collected.
    const goesToCaller = nodePath.key === 'argument' && nodePath.getFunctionParent()?.listKey !== 'arguments';
    const isEmpty = (t.isIdentifier(by) && nodePath.key !== 'argument') || t.isLiteral(by) || t.isArrayExpression(by);
    if (t.isExpression(by) && (isRecord || isEmpty)) yield instead(nodePath, by, description);
    if (t.isIdentifier(by) && !goesToCaller) yield* unseen(nodePath, by, description);
  }
}

function instead(value: NodePath<t.Expression>, by: t.Expression, description: string): Break {
  return replace(value, t.conditionalExpression(opaque(true), by, value.node), description);
}

function* unseen(value: NodePath<t.Expression>, by: t.Expression, description: string): Iterable<Break> {
  if (isTypeScript(value.scope.getProgramParent().block))
    yield instead(value, t.tsAsExpression(by, t.tsNeverKeyword()), description + UNSEEN);
}

/** Of a bare `true` or `false`, the compiler would conclude that the other branch is dead. */
function opaque(value: boolean): t.Expression {
  return t.callExpression(t.identifier('Boolean'), [t.booleanLiteral(value)]);
}

function isInScript({ scope }: NodePath): boolean {
  return !templateOf(scope.getProgramParent().block);
}
