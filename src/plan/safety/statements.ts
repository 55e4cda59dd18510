// Finds the written values in a statement that is an object, as in `update({ where, data })` or `bulkWrite([…])`.
import * as t from '@babel/types';
import { returnedBy } from '../../arid/declarations.js';
import { argumentsOf, fieldValue, isTypeWrapper, methodOf, nameOf } from '../../syntax/code/syntax.js';
import type { Call } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';
import { fieldReadFrom } from './variables.js';

const OPERATION = /^(updateOne|updateMany|replaceOne)$/;
const VALUES = /^(data|update|create|replacement)$/;

/** The objects of values that stand beside a `where` or a `filter`, in a statement or in a list of them. */
export function valuesIn(statement: NodePath): NodePath[] {
  if (isTypeWrapper(statement.node)) return valuesIn(statement.get('expression') as NodePath);
  if (statement.isIdentifier()) return statementsIn(statement).flatMap(valuesIn);
  if (statement.isArrayExpression()) return (statement.get('elements') as NodePath[]).flatMap(valuesIn);
  if (methodOf(statement.node) === 'map') {
    const [callback] = argumentsOf(statement as NodePath<Call>);
    return callback?.isFunction() ? returnedBy(callback).flatMap(valuesIn) : [];
  }
  if (!statement.isObjectExpression()) return [];
  const hasFilter = ['where', 'filter'].some((name) => fieldValue(statement.node, name));
  return statement.get('properties').flatMap((field) => {
    const value = field.isObjectProperty({ computed: false }) ? (field.get('value') as NodePath) : undefined;
    if (value && OPERATION.test(nameOf(field.node))) return valuesIn(value);
    return hasFilter && VALUES.test(nameOf(field.node)) && value?.isObjectExpression() ? [value] : [];
  });
}

/** What a variable is made of. Nothing if it has another use, which might read the values into a filter. */
function statementsIn(variable: NodePath<t.Identifier>): NodePath[] {
  const binding = variable.scope.getBinding(variable.node.name);
  if (!binding?.constant || !binding.path.isVariableDeclarator() || !t.isIdentifier(binding.path.node.id)) return [];
  const others = binding.referencePaths.filter((use) => use.node !== variable.node);
  const pushes = others.filter(({ parent, parentPath }) => nameOf(parent) === 'push' && parentPath?.key === 'callee');
  const isSafe = (use: NodePath): boolean => pushes.includes(use) || /^(length|where|filter)$/.test(fieldReadFrom(use));
  if (!others.every(isSafe) || binding.path.isAncestor(variable)) return [];
  const pushed = pushes.flatMap((use) => argumentsOf(use.parentPath?.parentPath as NodePath<Call>));
  return [binding.path.get('init') as NodePath, ...pushed];
}

/** The code in pieces, none of which holds one of the values. */
export function withoutValues(code: NodePath, values: readonly NodePath[]): NodePath[] {
  if (values.includes(code)) return [];
  if (!values.some((value) => value.isDescendant(code))) return [code];
  const keys = code.type === 'ObjectProperty' ? ['value'] : (t.VISITOR_KEYS[code.type] ?? []);
  return keys
    .flatMap((key) => code.get(key) as NodePath | NodePath[])
    .flatMap((part) => (part.node ? withoutValues(part, values) : []));
}
