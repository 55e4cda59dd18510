// Small questions about a node that many operators ask.
import * as t from '@babel/types';
import type { Call, Member } from '../operator.js';
import type { NodePath } from '../traverse.js';

export function isCall(node: t.Node | null | undefined): node is Call {
  return t.isCallExpression(node) || t.isOptionalCallExpression(node);
}

export function isMember(node: t.Node | null | undefined): node is Member {
  return t.isMemberExpression(node) || t.isOptionalMemberExpression(node);
}

/** The name that a node ends in: `c` for `c`, `a.b.c`, `a['c']`, `a.c()`, `{ c: 1 }` and `c="…"`. */
export function nameOf(node: t.Node | null | undefined): string {
  if (t.isIdentifier(node) || t.isJSXIdentifier(node)) return node.name;
  if (t.isStringLiteral(node)) return node.value;
  if (t.isPrivateName(node)) return node.id.name;
  if (isMember(node)) return node.computed && !t.isStringLiteral(node.property) ? '' : nameOf(node.property);
  if (isCall(node) || t.isNewExpression(node)) return nameOf(node.callee);
  if (t.isProperty(node) || t.isMethod(node)) return nameOf(node.key);
  if (t.isJSXAttribute(node) || t.isJSXOpeningElement(node)) return nameOf(node.name);
  if (t.isJSXMemberExpression(node)) return node.property.name;
  return isTypeWrapper(node) ? nameOf(node.expression) : '';
}

/** `isDryRun`, `IS_DRY_RUN` and `is-dry-run` are all `is dry run`. */
export function wordsOfName(name: string): string {
  return name
    .replace(/(?<=[a-z\d])(?=[A-Z])|[_$-]+/g, ' ')
    .trim()
    .toLowerCase();
}

/** The name of the method that a node calls, or the empty string. */
export function methodOf(node: t.Node | null | undefined): string {
  return isCall(node) && isMember(node.callee) ? nameOf(node.callee) : '';
}

/** What a method is called on: `a.b` for `a.b.c()`. */
export function receiverOf(call: Call): t.Node | undefined {
  return isMember(call.callee) ? call.callee.object : undefined;
}

/** The `b` of `{ a: b }`, for the name `a`. */
export function fieldValue(object: t.Node | null | undefined, name: string): t.Node | undefined {
  const field = t.isObjectExpression(object) ? object.properties.find((one) => nameOf(one) === name) : undefined;
  return t.isObjectProperty(field) ? field.value : undefined;
}

export function argumentsOf(call: NodePath<Call | t.NewExpression>): NodePath[] {
  return call.get('arguments') as NodePath[];
}

type TypeWrapper = t.TSAsExpression | t.TSSatisfiesExpression | t.TSNonNullExpression | t.TSTypeAssertion;

export function isTypeWrapper(node: t.Node | null | undefined): node is TypeWrapper {
  return /^TS(As|Satisfies|NonNull)Expression$|^TSTypeAssertion$/.test(node?.type ?? '');
}

/** The node without `await` and type assertions. */
export function unwrapped(node: t.Node): t.Node {
  if (t.isAwaitExpression(node)) return unwrapped(node.argument);
  return isTypeWrapper(node) ? unwrapped(node.expression) : node;
}

export function isNullish(node: t.Node | null | undefined): boolean {
  return (
    t.isNullLiteral(node) ||
    t.isIdentifier(node, { name: 'undefined' }) ||
    t.isUnaryExpression(node, { operator: 'void' })
  );
}

export function isText(node: t.Node | null | undefined): boolean {
  if (t.isBinaryExpression(node, { operator: '+' })) return isText(node.left) || isText(node.right);
  return t.isStringLiteral(node) || t.isTemplateLiteral(node);
}

export function isJsx(node: t.Node | null | undefined): boolean {
  return t.isJSXElement(node) || t.isJSXFragment(node);
}

const COMPARISONS = new Set(['==', '!=', '===', '!==', '<', '<=', '>', '>=', 'in', 'instanceof']);

export function isComparison(node: t.Node): boolean {
  return t.isBinaryExpression(node) && COMPARISONS.has(node.operator);
}

/** The expression is true or false, by its very form. */
export function isBoolean(node: t.Node): boolean {
  if (t.isLogicalExpression(node)) return isBoolean(node.left) && isBoolean(node.right);
  return isComparison(node) || t.isBooleanLiteral(node) || t.isUnaryExpression(node, { operator: '!' });
}

/** Only the truth of the expression is used, as that of `b` in `if (a && b)`. */
export function isTested(path: NodePath): boolean {
  const { parent, parentPath, key } = path;
  if (key === 'test') return !t.isSwitchCase(parent);
  if (t.isUnaryExpression(parent, { operator: '!' })) return true;
  if (!parentPath || !t.isLogicalExpression(parent) || parent.operator === '??') return false;
  return (key === 'left' && parent.operator === '&&') || isTested(parentPath);
}

export function negated(node: t.Expression): t.Expression {
  return t.isUnaryExpression(node, { operator: '!' }) ? node.argument : t.unaryExpression('!', node);
}

export function undefinedValue(): t.Expression {
  return t.identifier('undefined');
}

/** The statement ends by leaving its function or loop. */
export function leaves(statement: t.Statement | undefined): boolean {
  if (t.isBlockStatement(statement)) return leaves(statement.body.at(-1));
  return t.isCompletionStatement(statement);
}

/** The node and all that is below it. */
export function nodesIn(root: t.Node): t.Node[] {
  const nodes: t.Node[] = [];
  t.traverseFast(root, (node) => void nodes.push(node));
  return nodes;
}
