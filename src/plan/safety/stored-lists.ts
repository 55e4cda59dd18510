// Finds the code that stores a list by which a later request deletes, as a list for undoing is.
import * as t from '@babel/types';
import { memoise } from '../../base/memo.js';
import { argumentsOf, isCall, isMember, methodOf, nameOf } from '../../syntax/code/syntax.js';
import type { Call } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';
import { isInView } from './stores.js';
import { changeThrough, conditionsOver } from './variables.js';

const READS_ITEMS = /^(map|flatMap|forEach|filter|slice|splice|pop|shift|get|keys|values)$/;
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
      const list = nameOf(code.node);
      if (isCall(code.node)) {
        const [key, ...values] = argumentsOf(code as NodePath<Call>);
        const keyed = key && keyIn(key.node);
        if (keyed && READS_KEY.test(methodOf(code.node))) reads.push({ list: keyed, code });
        if (keyed && WRITES_KEY.test(methodOf(code.node)))
          writes.push(...values.map((code) => ({ list: keyed, code })));
      } else if (list && isMember(code.node)) {
        if (isReadAsList(code)) reads.push({ list, code });
        writes.push(...changeThrough(code).map((change) => ({ list, code: change })));
      } else if (list && code.isObjectProperty()) {
        if (code.parentPath.isObjectPattern()) {
          if (code.scope.getBinding(nameOf(code.node.value))?.referencePaths.some(isReadAsList))
            reads.push({ list, code });
        } else if (isSaved(code)) writes.push({ list, code });
      }
    },
  });
  return { reads, writes };
});

/** `undo:${token}` and `undo:${id}` are the same key. */
function keyIn(node: t.Node): string | undefined {
  if (t.isTemplateLiteral(node)) return `'${node.quasis.map(({ value }) => value.raw).join('*')}'`;
  return t.isStringLiteral(node) ? `'${node.value}'` : undefined;
}

function isReadAsList({ node, key, parent, parentPath }: NodePath): boolean {
  if (key === 'object') return parentPath?.key === 'callee' && READS_ITEMS.test(nameOf(parent));
  return (
    /(Ids|_ids)$|^ids$/.test(nameOf(node)) ||
    t.isForOfStatement(parent) ||
    /^(\$?in|inArray|whereIn)$/i.test(nameOf(parent))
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
