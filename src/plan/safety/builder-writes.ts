// Recognises an update or a delete that is made through an ORM or a query builder, or a function named for one.
import { originOf } from '../../arid/bindings.js';
import { isRoute } from '../../syntax/code/http.js';
import { rangeOf } from '../../syntax/code/lines.js';
import { chainOf, isFilterCall } from '../../syntax/code/queries.js';
import { argumentsOf, isCall, methodOf, nameOf, receiverOf } from '../../syntax/code/syntax.js';
import type { Call, Range } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';
import { isNamedForWrite, namedWrite } from './named-writes.js';
import { valuesIn } from './statements.js';
import { deletesByKey, isOnStore, mayLeadToStore, STORE_NAME } from './stores.js';
import { conditionsOver } from './variables.js';
import type { Write } from './write.js';
import { choosingParts, hasWhere, isCallback, namedFilters, unnamedFilters } from './write-arguments.js';

const DATABASE_ONLY =
  /^((update|delete|replace|remove)(One|Many)\w*|find(One|ById)And(Update|Delete|Remove|Replace)|upsert|onConflictDoUpdate|bulkWrite|(soft|native)Delete|nativeUpdate|unrelate|deleteFrom|updateTable|z[rR]em[rR]ange\w+|l[tT]rim)$/;
/** A Map, a hash or a DOM node has these too. */
const AMBIGUOUS = /^(update|delete|del|destroy|remove|patch|increment|decrement)$/;
/** These give the values, run the query, or take its result. */
const CHOOSES_NOTHING = /^(set|values|returning|select|exec(ute)?|lean|then|catch|finally|pipe|subscribe)$/;

export function builderWrite(path: NodePath): Write | undefined {
  if (!isCall(path.node) || isRoute(path.node)) return undefined;
  const call = path as NodePath<Call>;
  const name = nameOf(call.node);
  if (!DATABASE_ONLY.test(name) && !AMBIGUOUS.test(methodOf(call.node)))
    return isNamedForWrite(call) ? namedWrite(call) : undefined;

  const links = linksOf(call).filter(({ node }) => node !== call.node && !CHOOSES_NOTHING.test(methodOf(node)));
  const scope = scopeOf(call);
  // Firestore's `doc(id)` is a filter too.
  const hasFilter = scope.length > 0 || links.some((link) => isFilterCall(link) || methodOf(link.node) === 'doc');
  const isGivenWhere = hasWhere(call);
  if (!DATABASE_ONLY.test(name) && !hasFilter && !isGivenWhere && !isOnStore(call))
    return deletesByKey(call) || (namedFilters(call).length > 0 && mayLeadToStore(call)) ? namedWrite(call) : undefined;

  // What a builder's `delete` takes is the table.
  const isElsewhere = isGivenWhere || (hasFilter && !name.startsWith('delete'));
  const fields = argumentsOf(call).flatMap((part) => (part.isObjectExpression() ? part.get('properties') : []));
  const taken = [
    ...links.flatMap(argumentsOf),
    ...(isElsewhere ? [] : unnamedFilters(call)),
    ...(hasFilter ? [] : [...namedFilters(call), ...fields.filter((part) => part.isSpreadElement())]),
  ];
  const conditions = links.flatMap((link) =>
    conditionsOver(
      link,
      link.findParent((outer) => outer.isAncestor(call)),
    ),
  );
  const values =
    argumentsOf(call).length === 1 || name === 'bulkWrite' ? argumentsOf(call).slice(0, 1).flatMap(valuesIn) : [];
  return {
    values,
    whole: chainOf(call).at(-1) ?? call,
    clauses: links.map(({ node }) => afterReceiver(node)),
    inputs: [
      ...choosingParts(values, false),
      ...taken.filter((input) => !isCallback(input)),
      ...conditions,
      ...localBuilder(call),
      ...scope,
    ],
  };
}

/** The calls of the chain, and of the chains that share a builder with it through a variable. */
function linksOf(call: NodePath<Call>): NodePath<Call>[] {
  const chain = chainOf(call);
  const declarator = chain.at(-1)?.parentPath;
  const names = [...localBuilder(call), ...(declarator?.isVariableDeclarator() ? [declarator.get('id')] : [])];
  const others = names.flatMap((name) => {
    const binding = name.scope.getBinding(nameOf(name.node));
    const init = binding?.path.isVariableDeclarator() ? [binding.path.get('init') as NodePath] : [];
    return [...init, ...(binding?.referencePaths ?? [])].flatMap((use) => chainOf(use));
  });
  return [...new Set([...chain, ...others])];
}

/** The `query` of `query.del()`, if the function has built it. */
function localBuilder(call: NodePath<Call>): NodePath[] {
  const [first = call] = chainOf(call);
  const root = methodOf(first.node) ? (first.get('callee.object') as NodePath) : undefined;
  const binding = root?.isIdentifier() ? root.scope.getBinding(root.node.name) : undefined;
  const isBuilt =
    binding?.path.isVariableDeclarator() && isCall(binding.path.node.init) && !STORE_NAME.test(binding.identifier.name);
  return root && isBuilt ? [root] : [];
}

/** The app's own `owned` of `owned(userId).del()`, which has begun the query with a condition. */
function scopeOf(call: NodePath<Call>): NodePath[] {
  const [first = call] = chainOf(call);
  const isScoped = first.node !== call.node && originOf(first).names.some((name) => /\.where\w*\(\)/i.test(name));
  const helper = isScoped ? originOf(first.get('callee') as NodePath).definition : undefined;
  return helper ? [helper] : [];
}

function afterReceiver(call: Call): Range {
  return [rangeOf(receiverOf(call) ?? call.callee)[1], rangeOf(call)[1]];
}
