// Recognises an update or a delete that is made through an ORM, a query builder or a function named for it.
import { isRoute } from '../../syntax/code/http.js';
import { rangeOf } from '../../syntax/code/lines.js';
import { chainOf, isFilterCall } from '../../syntax/code/queries.js';
import { argumentsOf, isCall, methodOf, nameOf, receiverOf } from '../../syntax/code/syntax.js';
import type { Call, Range } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';
import { makesUpdateAction, onlyShortensList } from './in-memory.js';
import { isOnStore, mayLeadToStore, STORE_NAME } from './stores.js';
import type { Write } from './write.js';

const DATABASE_ONLY =
  /^((update|delete|replace|remove)(One|Many)\w*|find(One|ById)And(Update|Delete|Remove|Replace)|upsert|bulkWrite|softDelete|deleteFrom|updateTable)$/;
/** A Map, a hash or a DOM node has these too. */
const AMBIGUOUS = /^(update|delete|del|destroy|remove|patch|increment|decrement)$/;
/** The app's own `deleteNote({ id, userId })`, whose query is in another file. */
const NAMED_FOR_IT =
  /^(delete|destroy|purge|remove|update|archive|deactivate|refund|revoke|cancel(?!Animation|Idle))[A-Z]/;
/** Any argument of `deleteNotesBefore(day, state)` may narrow what it deletes. */
const DELETES_MANY = /^(delete|destroy|purge|remove)\w*(By|For|Where|Old|Older|Before|Expired|All|Many)([A-Z]|$)/;
const CHOOSES = /^(where|filter|limit|deleteMany|delete)$/;
const ID = /^(ids?|\w+(Ids?|_ids?))$/;
/** What these hold is only written. */
const HOLDS_VALUES =
  /^(\$set\w*|set|create|connect|\w*(data|dto|values|changes|patch|input|body|payload|updates?|fields))$/i;
/** Even beside the row's own `id`, one of these may be a part of its key. */
const SCOPE_ID = /^(id|(tenant|org\w*|team|workspace|account|company|project|user|owner)_?id)$/i;
const GIVES_VALUES = /^(set|values|returning|then|catch|finally)$/;

export function builderWrite(path: NodePath): Write | undefined {
  if (!isCall(path.node) || isRoute(path.node)) return undefined;
  const call = path as NodePath<Call>;
  const name = nameOf(call.node);
  const whole = chainOf(call).at(-1) ?? call;
  // `update(filter, values)` and `update(values, { where })`: an id among the values chooses nothing.
  const takesValues = /update|upsert|replace|patch/i.test(name);
  const hasWhere = choosingParts(argumentsOf(call), false).some(({ node }) => nameOf(node) === 'where');
  const named = argumentsOf(call).flatMap((part) =>
    choosingParts([part], !hasWhere && !(takesValues && part.key !== 0 && part.isObjectExpression())),
  );
  if (!DATABASE_ONLY.test(name) && !AMBIGUOUS.test(methodOf(call.node)))
    return NAMED_FOR_IT.test(name) && !onlyShortensList(call) ? namedWrite(call, whole, named) : undefined;

  const links = linksOf(call).filter(({ node }) => node !== call.node && !GIVES_VALUES.test(methodOf(node)));
  const hasFilter = links.some(isFilterCall);
  if (!DATABASE_ONLY.test(name) && !hasFilter && !hasWhere && !isOnStore(call))
    return named.length > 0 && mayLeadToStore(call) ? namedWrite(call, whole, named) : undefined;

  // With no `where` in sight, the condition comes first, or is among options that are made elsewhere.
  // What a builder's `delete` takes is the table.
  const isElsewhere = hasWhere || (hasFilter && !name.startsWith('delete'));
  const isValues = (part: NodePath): boolean =>
    part.isObjectExpression() || /^(in|de)crement$/.test(name) || (takesValues && HOLDS_VALUES.test(nameOf(part.node)));
  const unnamed = isElsewhere ? [] : argumentsOf(call).filter((part) => part.key === 0 || !isValues(part));
  const spreads = argumentsOf(call).flatMap((part) => (part.isObjectExpression() ? part.get('properties') : []));
  const inputs = [
    ...links.flatMap(argumentsOf),
    ...unnamed.flatMap((part) => (takesValues && call.node.arguments.length === 1 ? withoutValues(part) : [part])),
    ...(hasFilter ? [] : [...named, ...spreads.filter((part) => part.isSpreadElement())]),
  ];
  return {
    whole,
    clauses: links.map(({ node }) => afterReceiver(node)),
    inputs: [...inputs.filter((input) => !isCallback(input)), ...localBuilder(call)],
  };
}

/** A function of the app's own. Of what it is given, only `named` may choose rows. */
function namedWrite(call: NodePath<Call>, whole: NodePath, named: readonly NodePath[]): Write {
  if (DELETES_MANY.test(nameOf(call.node)))
    return { whole, clauses: [], inputs: argumentsOf(call).filter((part) => !isCallback(part)), byNameOnly: true };
  const isId = ({ node }: NodePath): boolean => nameOf(node) === 'id';
  const isWritten = (part: NodePath): boolean =>
    nameOf(call.node).startsWith('update') &&
    part.isObjectProperty() &&
    ID.test(nameOf(part.node)) &&
    !SCOPE_ID.test(nameOf(part.node)) &&
    named.some((other) => isId(other) && other.parent === part.parent);
  // An effect may pass an action on to the server, where any id but the item's own could choose many rows.
  const inputs = named.filter((part) => !(makesUpdateAction(call) ? isId(part) : isWritten(part)));
  return { whole, clauses: [], inputs, byNameOnly: true };
}

/** The `{ id, data }` of a write that takes one argument. */
function withoutValues(argument: NodePath): NodePath[] {
  return argument.isObjectExpression()
    ? argument.get('properties').filter(({ node }) => !HOLDS_VALUES.test(nameOf(node)))
    : [argument];
}

/** The arguments, and the fields in them at any depth, whose names say that they choose rows. */
function choosingParts(parts: readonly NodePath[], idsChoose: boolean): NodePath[] {
  return parts.flatMap((part) => {
    if (!part.node) return [];
    const name = nameOf(part.node);
    if (CHOOSES.test(name) || (idsChoose && ID.test(name))) return [part];
    if (part.isObjectExpression()) return choosingParts(part.get('properties'), idsChoose);
    if (part.isArrayExpression()) return choosingParts(part.get('elements') as NodePath[], idsChoose);
    const value = part.isObjectProperty() ? part.get('value') : undefined;
    const isNested = value?.isObjectExpression() || value?.isArrayExpression();
    return value && isNested ? choosingParts([value], idsChoose && !HOLDS_VALUES.test(name)) : [];
  });
}

/** A Node-style callback comes last, after the condition. Knex's `where((query) => …)` comes first. */
function isCallback(input: NodePath): boolean {
  return input.isFunction() && input.key !== 0;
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

function afterReceiver(call: Call): Range {
  return [rangeOf(receiverOf(call) ?? call.callee)[1], rangeOf(call)[1]];
}
