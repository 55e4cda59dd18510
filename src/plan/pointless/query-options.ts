// Recognises the options of a query that change how much is fetched, and not what the app then does.
import * as t from '@babel/types';
import { isQueryOption } from '../../syntax/code/queries.js';
import { isCall, methodOf, nameOf, receiverOf, wordsOfName } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';

/** `limiter.limit(key)` has the name of a query's clause, and is none. */
export function isRowCount(count: NodePath): boolean {
  const { node, parent } = count;
  const receiver = isCall(parent) ? receiverOf(parent) : undefined;
  const isOnLimiter = /limiter|rate ?limit|throttl/.test(wordsOfName(nameOf(receiver)));
  return (
    !isOnLimiter &&
    !t.isTemplateLiteral(node) &&
    !/\b(key|id|ip|identifier|token|email)$/.test(wordsOfName(nameOf(node)))
  );
}

/** Without its `select`, a query gives every column, the wanted ones among them. */
export function narrowsColumns(field: NodePath | null): boolean {
  if (!field?.isObjectProperty() || !/^(select|columns|attributes|projection)$/.test(nameOf(field.node))) return false;
  const { value } = field.node;
  const addsRelation =
    t.isObjectExpression(value) &&
    value.properties.some((one) => t.isObjectProperty(one) && t.isObjectExpression(one.value));
  const taker = field.findParent((outer) => !outer.isObjectExpression() && !outer.isObjectProperty());
  return !addsRelation && (isQueryOption(field) || /^(create|update|upsert|delete)/.test(methodOf(taker?.node)));
}

/** `select: { id: true }` in a query for one row, which mostly asks only whether the row is there. */
export function selectsOnlyId(field: NodePath): boolean {
  if (!field.isObjectProperty() || !t.isObjectExpression(field.node.value)) return false;
  const isForOneRow = /^find(First|Unique|One)/.test(nameOf(field.parentPath.parent));
  return isForOneRow && field.node.value.properties.map(nameOf).join() === 'id' && narrowsColumns(field);
}

/** Whoever asks for one row, or one value of a stream, reads only the first. */
export function asksForOneRow({ node, parent }: NodePath): boolean {
  return t.isNumericLiteral(node, { value: 1 }) && /^(limit|take)$/.test(nameOf(parent));
}

/** To invalidate every query refreshes the wanted one too. */
export function narrowsRefresh({ parentPath }: NodePath): boolean {
  return /^(invalidate|refetch|cancel)Queries$/.test(nameOf(parentPath?.parent));
}
