// save(order); → Boolean(false) && save(order);
import * as t from '@babel/types';
import type { Mutant } from '../src/model/mutant.js';
import { isPayload } from '../src/syntax/code/http.js';
import { expressionOf } from '../src/syntax/code/jsx.js';
import { nameOf, undefinedValue } from '../src/syntax/code/syntax.js';
import { templateOf } from '../src/syntax/markup/template.js';
import { type Break, type Operator, replace, replacementOf, retext } from '../src/syntax/operator.js';
import { isTypeScript } from '../src/syntax/parse-script.js';
import type { NodePath } from '../src/syntax/traverse.js';
import { dropAttribute } from './drop-attribute.js';
import { dropContent } from './drop-content.js';
import { emptyBlock } from './empty-block.js';
import { emptyString } from './empty-string.js';
import { emptyValue } from './empty-value.js';
import { otherBranch } from './other-branch.js';
import { removeStatement } from './remove-statement.js';
import { returnValue } from './return-value.js';

export interface Bypass extends Break {
  /** The other operator's break, by which rules and the checks of safety judge this one. */
  readonly standsFor: Break;
  /** It gives a value that the type of its place forbids. */
  readonly defiesType?: boolean;
}

const ROUTE = /^(Get|Post|Put|Patch|Delete|Query|Mutation)$/;

export const isBypassBreak = (found: Break): found is Bypass => 'standsFor' in found;
export const isBypass = ({ operator }: Mutant): boolean => operator === bypass.name;

/**
 * Makes the break of another operator, but leaves the code in place. Its names stay in use and its type stays as it was,
 * so a compiler or Svelte accepts this where it refuses the other.
 */
export const bypass: Operator = {
  name: 'bypass',
  tier: 'blunt',
  visitor: {
    *ExpressionStatement(path, source) {
      for (const plain of removeStatement.visitor.ExpressionStatement?.(path, source) ?? []) {
        const skipped = t.expressionStatement(t.logicalExpression('&&', opaque(false), path.node.expression));
        if (isInScript(path)) yield standIn(plain, path, skipped);
      }
    },
    *Expression(path, source) {
      const breaks = [...(emptyValue.visitor.Expression?.(path, source) ?? [])];
      if (!path.inList) yield* withCodeKept(breaks);
      // Where the type is only guessed, the compiler has to confirm the guess for the bypass too.
      const guess = breaks.find(({ typeCondition }) => typeCondition?.likely);
      const value = guess && expressionIn(guess);
      if (value && isInScript(path)) yield { ...instead(guess, path, value), typeCondition: guess.typeCondition };
    },
    // The code after a `throw` counts on what it rules out, as it can after a `return`.
    *ThrowStatement(path, source) {
      const owner = path.findParent((outer) => outer.isFunction() || outer.isStaticBlock());
      if (!owner?.isFunction() || !isTypeScript(path.scope.getProgramParent().block) || !isInScript(path)) return;
      const exit = t.returnStatement(t.tsAsExpression(undefinedValue(), t.tsNeverKeyword()));
      for (const plain of removeStatement.visitor.ThrowStatement?.(path, source) ?? [])
        yield { ...standIn(plain, path, exit), description: 'returns in place of throwing' };
    },
    *BlockStatement(path, source) {
      if (!t.isFunction(path.parent) || path.node.directives.length > 0 || !isInScript(path)) return;
      for (const plain of emptyBlock.visitor.BlockStatement?.(path, source) ?? []) {
        if (plain.action.kind !== 'text') continue;
        const { range, by } = plain.action;
        const exit = by.slice(1, -1).trim() || 'return;';
        const body = `{ if (Boolean(true)) ${exit}${source.slice(range[0] + 1, range[1])}`;
        yield { ...retext(path, range, body, plain.description), standsFor: plain };
      }
    },
    *StringLiteral(path, source) {
      // A library throws on an option that is none of its words.
      const object =
        path.parentPath.isObjectProperty() && path.key === 'value' ? path.parentPath.parentPath : undefined;
      if (!object || !isPayload(object)) return;
      for (const plain of emptyString.visitor.StringLiteral?.(path, source) ?? [])
        yield* againstType(plain, path, t.stringLiteral(''));
    },
    *ConditionalExpression(path, source) {
      for (const plain of otherBranch.visitor.ConditionalExpression?.(path, source) ?? []) {
        const [{ nodePath }, by] = [plain, expressionIn(plain)];
        if (by && nodePath.isExpression() && isInScript(path)) yield instead(plain, nodePath, by);
      }
    },
    *JSXAttribute(path, source) {
      const [dropped] = dropAttribute.visitor.JSXAttribute?.(path, source) ?? [];
      const value = expressionOf(path.node);
      if (dropped && value && !t.isFunction(value) && !t.isLiteral(value))
        yield* againstType(dropped, path.get('value.expression') as NodePath<t.Expression>, undefinedValue());
    },
    *JSXExpressionContainer(path, source) {
      const value = path.get('expression');
      for (const plain of dropContent.visitor.JSXExpressionContainer?.(path, source) ?? [])
        if (value.isExpression() && isInScript(path)) yield instead(plain, value, t.nullLiteral());
    },
    ReturnStatement: (path, source) => withCodeKept(returnValue.visitor.ReturnStatement?.(path, source)),
  },
};

function* withCodeKept(breaks: Iterable<Break> = []): Iterable<Bypass> {
  for (const plain of breaks) {
    const [{ nodePath, typeCondition }, value] = [plain, expressionIn(plain)];
    if (!value || typeCondition || !nodePath.isExpression() || !isInScript(nodePath)) continue;
    // To the compiler, `Object()` is of any type, and `{}` has no fields.
    const isRecord = t.isObjectExpression(value) && nodePath.key === 'init' && !nodePath.isObjectExpression();
    const by = isRecord ? t.callExpression(t.identifier('Object'), []) : value;
    const isEmpty = (t.isIdentifier(by) && nodePath.key !== 'argument') || t.isLiteral(by) || t.isArrayExpression(by);
    if (isRecord || isEmpty) yield instead(plain, nodePath, by);
    if (t.isIdentifier(by) && !goesToCaller(nodePath)) yield* againstType(plain, nodePath, by);
  }
}

/** A caller that is given nothing only crashes. A callback's result is mostly just collected, and a route's is sent. */
function goesToCaller(value: NodePath): boolean {
  const owner = value.key === 'argument' ? value.getFunctionParent() : undefined;
  if (!owner) return false;
  const decorators = (owner.isClassMethod() && owner.node.decorators) || [];
  return owner.listKey !== 'arguments' && !decorators.some(({ expression }) => ROUTE.test(nameOf(expression)));
}

function expressionIn(found: Break): t.Expression | undefined {
  const by = replacementOf(found);
  return t.isExpression(by) ? by : undefined;
}

function standIn(plain: Break, path: NodePath, by: t.Node): Bypass {
  return { ...replace(path, by, plain.description), standsFor: plain };
}

function instead(plain: Break, value: NodePath<t.Expression>, by: t.Expression): Bypass {
  return standIn(plain, value, t.conditionalExpression(opaque(true), by, value.node));
}

function* againstType(plain: Break, value: NodePath<t.Expression>, by: t.Expression): Iterable<Bypass> {
  if (!isTypeScript(value.scope.getProgramParent().block)) return;
  const description = `${plain.description}, unseen by the type checker`;
  yield { ...instead(plain, value, t.tsAsExpression(by, t.tsNeverKeyword())), description, defiesType: true };
}

/** Of a bare `true` or `false`, the compiler would conclude that the other branch is dead. */
function opaque(value: boolean): t.Expression {
  return t.callExpression(t.identifier('Boolean'), [t.booleanLiteral(value)]);
}

function isInScript({ scope }: NodePath): boolean {
  return !templateOf(scope.getProgramParent().block);
}
