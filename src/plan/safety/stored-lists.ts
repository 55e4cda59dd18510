// Finds the code that stores a list by which a later request deletes, as a list for undoing is.
import * as t from '@babel/types';
import { memoise } from '../../base/memo.js';
import { rangeOf } from '../../syntax/code/lines.js';
import { argumentsOf, isCall, isMember, methodOf, nameOf, nodesIn, receiverOf } from '../../syntax/code/syntax.js';
import type { Call, Member } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';
import { isInView } from './stores.js';
import { changeThrough, conditionsOver } from './variables.js';

const READS_ITEMS = /^(map|flatMap|forEach|filter|slice|splice|pop|shift|get|keys|values)$/;
const IDS = /(Ids|_ids)$|^ids$/;
const SAVES = /^(create|insert|values|save|update|upsert|set|put|push|add)/;
const READS_KEY = /^(get|getItem|smembers|spop|lrange|[lr]pop)$/i;
const WRITES_KEY = /^(set|setex|setItem|sadd|[lr]push)$/i;

/**
 * What the file of the delete puts into the lists that `origins` read. A list is known by its field's name, or by its
 * key in a store. In a view, such a list is what the user has picked.
 */
export function storesBehind(origins: readonly NodePath[], deletion: NodePath): NodePath[] {
  if (isInView(deletion)) return [];
  const { reads, writes } = listsIn(deletion.scope.getProgramParent().path) ?? { reads: [], writes: [] };
  const isOrigin = ({ code }: ListUse): boolean => !!code.find((outer) => origins.includes(outer));
  const lists = new Set(reads.filter(isOrigin).map(({ list }) => list));
  return writes
    .filter(({ list }) => lists.has(list))
    .flatMap(({ code }) => [code, ...conditionsOver(code, code.getFunctionParent())]);
}

interface ListUse {
  readonly list: string;
  readonly code: NodePath;
}

const listsIn = memoise((program: NodePath) => {
  const [reads, writes]: [ListUse[], ListUse[]] = [[], []];
  program.traverse({
    enter(code) {
      reads.push(...listsReadBy(code).map((list) => ({ list, code })));
      writes.push(...writesAt(code));
    },
  });
  return { reads, writes };
});

/** A field of `this` is also known as `this.name`, under which it lasts without being saved. */
function listsReadBy(code: NodePath): string[] {
  const { node, scope } = code;
  if (isCall(node)) return READS_KEY.test(methodOf(node)) ? keyOf(node) : [];
  if (isMember(node) && nameOf(node) && isReadAsList(code))
    return t.isThisExpression(node.object) ? [nameOf(node), `this.${nameOf(node)}`] : [nameOf(node)];
  if (!t.isObjectProperty(node) || !t.isObjectPattern(code.parent)) return [];
  return scope.getBinding(nameOf(node.value))?.referencePaths.some(isReadAsList) ? [nameOf(node)] : [];
}

function writesAt(code: NodePath): ListUse[] {
  const { node } = code;
  if (isCall(node) && WRITES_KEY.test(methodOf(node))) {
    const values = argumentsOf(code as NodePath<Call>).slice(1);
    return keyOf(node).flatMap((list) => values.map((value) => ({ list, code: value })));
  }
  if (t.isObjectProperty(node)) return isSaved(code) ? [{ list: nameOf(node), code }] : [];
  if (!isMember(node)) return [];
  return changeThrough(code).flatMap((change) => {
    if (isKept(node, change)) return [{ list: nameOf(node), code: change }];
    return t.isThisExpression(node.object) ? [{ list: `this.${nameOf(node)}`, code: change }] : [];
  });
}

/** `undo:${token}` and `undo:${id}` are the same key. */
function keyOf({ arguments: [key] }: Call): string[] {
  if (t.isTemplateLiteral(key)) return [`'${key.quasis.map(({ value }) => value.raw).join('*')}'`];
  return t.isStringLiteral(key) ? [`'${key.value}'`] : [];
}

function isReadAsList({ node, key, parent, parentPath }: NodePath): boolean {
  if (key === 'object') return parentPath?.key === 'callee' && READS_ITEMS.test(nameOf(parent));
  return IDS.test(nameOf(node)) || t.isForOfStatement(parent) || /^(\$?in|inArray|whereIn)$/i.test(nameOf(parent));
}

/** It is named for ids, is in a session, or its owner is then saved. A relation that is only loaded into a row is not kept. */
function isKept(field: Member, change: NodePath): boolean {
  if (IDS.test(nameOf(field)) || nameOf(field.object) === 'session') return true;
  const later = nodesIn((change.getFunctionParent() ?? change).node)
    .filter(isCall)
    .filter((call) => rangeOf(call)[0] >= rangeOf(change.node)[1]);
  const takesOwner = (part: t.Node): boolean => t.isNodesEquivalent(part, field.object);
  return later.some(
    (call) =>
      SAVES.test(nameOf(call)) && [receiverOf(call) ?? call, ...call.arguments.flatMap(nodesIn)].some(takesOwner),
  );
}

/** It is a field of what a call such as `create({ data: { … } })` is given, and not of its condition. */
function isSaved(field: NodePath): boolean {
  const holder = field.findParent(
    (outer) =>
      !outer.isObjectExpression() &&
      !(outer.isObjectProperty() && /^(data|create|update|\$\w+)$/.test(nameOf(outer.node))),
  );
  return !!holder && (holder.isNewExpression() || (isCall(holder.node) && SAVES.test(nameOf(holder.node))));
}
