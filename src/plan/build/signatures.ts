// Says which functions have a type that does not depend on what is in their body.
import * as t from '@babel/types';
import { nameOf } from '../../syntax/code/syntax.js';
import { childrenOf } from '../../syntax/parse.js';

/** A constructor gives the fields their types, and a function that only throws has the type `never`. */
export function returnsNothing(node: t.Function): boolean {
  if (!t.isBlockStatement(node.body) || node.generator || nameOf(node) === 'constructor') return false;
  return !t.isThrowStatement(node.body.body.at(-1)) && !returnsValue(node.body);
}

function returnsValue(node: t.Node): boolean {
  if (t.isReturnStatement(node)) return Boolean(node.argument);
  return !t.isExpression(node) && !t.isFunction(node) && childrenOf(node).some(returnsValue);
}

/** In TypeScript, only a field with neither a type nor a first value takes its type from the constructor. */
export function declaresItsFields({ body }: t.ClassBody): boolean {
  return body.every(
    (member) => !t.isProperty(member) || ('typeAnnotation' in member && member.typeAnnotation) || member.value,
  );
}
