// Narrows the schema that parsed a request to the rules for the fields that are read from it.
import * as t from '@babel/types';
import { isCall, isMember, methodOf, nameOf, nodesIn, receiverOf } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';

interface Origin {
  readonly code: NodePath;
  /** Only some fields of its value matter. */
  readonly partly: boolean;
}

/** All of the code, but for the rules of a schema's fields that none of the rest names. */
export function withoutOtherRules(origins: readonly Origin[]): NodePath[] {
  const parts = origins.map(({ code, partly }) => ({ code, rules: partly ? rulesOf(code) : undefined }));
  if (!parts.some(({ rules }) => rules) || origins.some(takesAllFields)) return parts.map(({ code }) => code);
  const named = new Set(parts.flatMap(({ code, rules }) => (rules ? [] : namesReadBy(code))));
  const mayMatter = ({ node }: NodePath): boolean => nameOf(node) === '' || named.has(nameOf(node));
  return parts.flatMap(({ code, rules }) => rules?.filter(mayMatter) ?? [code]);
}

/** The `data` that `safeParse` gave, used whole, or the `...rest` of its fields. */
function takesAllFields({ code: { node }, partly }: Origin): boolean {
  const nodes = nodesIn(node);
  const readInto = new Set(nodes.filter(isMember).flatMap(({ object }) => nodesIn(object)));
  const isWhole = (part: t.Node): boolean => /^(data|output|value)$/.test(nameOf(part)) && !readInto.has(part);
  return nodes.some((part) => t.isRestElement(part) || (!partly && isWhole(part)));
}

/** The fields of `const Hive = z.object({ … })`. */
function rulesOf(code: NodePath): NodePath[] | undefined {
  const value = code.isVariableDeclarator() ? (code.get('init') as NodePath) : undefined;
  if (!value || !isCall(value.node) || methodOf(value.node) !== 'object') return undefined;
  const shape = value.get('arguments.0') as NodePath | undefined;
  const isSchema = /^(z|v|yup|joi)$/i.test(nameOf(receiverOf(value.node)));
  return isSchema && shape?.isObjectExpression() ? shape.get('properties') : undefined;
}

/** The `title` of `const { id, title } = form` is not read there. If it matters, other code names it. */
function namesReadBy({ node }: NodePath): string[] {
  const pattern = t.isVariableDeclarator(node) && t.isObjectPattern(node.id) ? node.id.properties : [];
  const isOnlyBound = (field: t.Node): boolean => t.isObjectProperty(field, { shorthand: true });
  const bound = new Set(pattern.filter(isOnlyBound).flatMap(nodesIn));
  return nodesIn(node).flatMap((part) => (bound.has(part) ? [] : nameOf(part)));
}
