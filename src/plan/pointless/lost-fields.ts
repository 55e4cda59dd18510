// Recognises the field of an object, or the relation of a query, that later code reads into.
import * as t from '@babel/types';
import { isQueryOption } from '../../syntax/code/queries.js';
import { methodOf, nameOf } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { objectWithout, throwsOn } from './value-flow.js';

/** The `author` of `const post = { author }`, before `post.author.name`. */
export function losesReadField(field: NodePath): boolean {
  if (!field.isObjectProperty() || field.getAllPrevSiblings().some((earlier) => earlier.isSpreadElement()))
    return false;
  return throwsOn(field.parentPath, objectWithout([nameOf(field.node)]));
}

/** The `author` of `include: { author: true }`, or the whole of that `include`, before `post.author.name`. */
export function losesReadColumn(field: NodePath | null): boolean {
  if (!field?.isObjectProperty()) return false;
  if (isColumnList(field)) return queryThrowsWithout(field, fieldNamesOf(field.node.value));
  const list = field.parentPath.parentPath;
  return !!list && isColumnList(list) && queryThrowsWithout(list, [nameOf(field.node)]);
}

function isColumnList(option: NodePath): boolean {
  if (!option.isObjectProperty() || option.parentPath.listKey !== 'arguments') return false;
  return /^(include|select|with|relations)$/.test(nameOf(option.node)) && isQueryOption(option);
}

function queryThrowsWithout(option: NodePath, names: readonly string[]): boolean {
  const query = option.parentPath?.parentPath as NodePath;
  const row = objectWithout(names);
  return throwsOn(query, /^find(Many|All)?$/.test(methodOf(query.node)) ? [row] : row);
}

function fieldNamesOf(value: t.Node): string[] {
  return t.isObjectExpression(value) ? value.properties.map(nameOf) : [];
}
