// Recognises the parts of a query in Prisma, Drizzle, Knex, Mongo and builders like them.
import * as t from '@babel/types';
import type { Call } from '../operator.js';
import type { NodePath } from '../traverse.js';
import { isCall, isMember, isTypeWrapper, methodOf, nameOf, receiverOf } from './syntax.js';

export const WHERE_METHOD = /^((and|or)(Where|Having)|where|having)([A-Z]\w*)?$/;
/** Supabase's names for the same, which count only in a chain that has `from`. */
const FILTER_METHOD = /^(eq|neq|gte?|lte?|i?like|is|in|match|contains|not|or|filter)$/;
const MONGO_READ = /^(find|findOne|findOneBy|findBy|countDocuments|exists)$/;

/** The calls of the chain that `part` is in, first to last. */
export function chainOf(part: NodePath): NodePath<Call>[] {
  let last = part;
  while ((last.key === 'object' || last.key === 'callee' || isTypeWrapper(last.parent)) && last.parentPath)
    last = last.parentPath;
  const links: NodePath<Call>[] = [];
  for (let link = last; ; ) {
    if (isCall(link.node)) links.unshift(link as NodePath<Call>);
    const inner = isCall(link.node)
      ? 'callee'
      : isMember(link.node)
        ? 'object'
        : isTypeWrapper(link.node) && 'expression';
    if (!inner) return links;
    link = link.get(inner) as NodePath;
  }
}

export function isFilterCall(call: NodePath<Call>): boolean {
  const method = methodOf(call.node);
  if (WHERE_METHOD.test(method)) return true;
  if (!FILTER_METHOD.test(method) || (!t.isStringLiteral(call.node.arguments[0]) && method !== 'match')) return false;
  return chainOf(call).some(({ node }) => methodOf(node) === 'from' && nameOf(receiverOf(node)) !== 'Array');
}

/** The node is a query's condition, or a part of one. */
export function isInFilter(path: NodePath): boolean {
  const holder = path.find((part) => part.isStatement() || isFilter(part));
  return holder !== null && !holder.isStatement();
}

function isFilter(path: NodePath): boolean {
  const { node, parent, parentPath, key } = path;
  if (key === 'value' || key === 'init')
    return /^(where|\$match)$/.test(nameOf(t.isVariableDeclarator(parent) ? parent.id : parent));
  if (path.listKey !== 'arguments' || !isCall(parent)) return false;
  return (
    isFilterCall(parentPath as NodePath<Call>) ||
    (key === 0 && t.isObjectExpression(node) && MONGO_READ.test(methodOf(parent)))
  );
}

const QUERY_METHOD = /^(find\w*|aggregate|groupBy|count|paginate)$/;

/** The property is an option of a call such as `findMany`, at any depth. */
export function isQueryOption(property: NodePath<t.ObjectProperty>): boolean {
  const holder = property.findParent(
    (path) => !path.isObjectExpression() && !path.isObjectProperty() && !path.isArrayExpression(),
  );
  return property.parentPath.isObjectExpression() && QUERY_METHOD.test(methodOf(holder?.node));
}
