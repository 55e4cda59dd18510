// Finds the code that gives a variable its value, or changes it.
import * as t from '@babel/types';
import { groupBy } from '../../base/collections.js';
import { memoise } from '../../base/memo.js';
import { isCall, isJsx, isMember, isNullish, leaves, nameOf, nodesIn } from '../../syntax/code/syntax.js';
import type { Call } from '../../syntax/operator.js';
import type { Binding, NodePath } from '../../syntax/traverse.js';
import { onlyShortens } from './in-memory.js';

/** The `dryRun` of `config.dryRun`. A method may read any field, so it counts as none. */
export function fieldReadFrom({ key, parent, parentPath }: NodePath): string {
  return key === 'object' && parentPath?.key !== 'callee' ? nameOf(parent) : '';
}

/** An item of a list, which matters as a whole however little of each item is read. */
export function isItem({ path, kind, scope }: Binding): boolean {
  return kind === 'param' ? scope.path.listKey === 'arguments' : path.parentPath?.key === 'left';
}

export function originsOf(binding: Binding, field: string): NodePath[] {
  const uses = binding.referencePaths.filter((use) => !field || [field, ''].includes(fieldReadFrom(use)));
  const changes = [...binding.constantViolations, ...uses.flatMap(changeThrough)];
  const definitions = definitionOf(binding).flatMap((definition) => partsFor(field, definition));
  return [...definitions, ...changes, ...changes.flatMap((change) => conditionsOver(change, binding.scope.path))];
}

/** The code that changes the variables of a declarator after they have their first values. */
export function changesTo(definition: NodePath): NodePath[] {
  const names = definition.isVariableDeclarator() ? Object.keys(t.getBindingIdentifiers(definition.node.id)) : [];
  return names.flatMap((name) => definition.scope.getBinding(name) ?? []).flatMap((binding) => originsOf(binding, ''));
}

/** What is done, inside `around`, to the `hives` of `this.hives`, as by `this.hives.sort(…)`. */
export function changesToField(use: NodePath, around: NodePath | null): NodePath[] {
  const field = fieldReadFrom(use);
  const changes = field && around ? (fieldChangesIn(around)?.get(field) ?? []).map(({ change }) => change) : [];
  return [...changes, ...changes.flatMap((change) => conditionsOver(change, around))];
}

const fieldChangesIn = memoise((code: NodePath) => {
  const found: { field: string; change: NodePath }[] = [];
  code.traverse({
    ThisExpression: (use) =>
      void found.push(...changeThrough(use).map((change) => ({ field: fieldReadFrom(use), change }))),
    ClassProperty: (first) => void found.push({ field: nameOf(first.node), change: first }),
  });
  return groupBy(found, ({ field }) => field);
});

/** Of an object that is spelt out, only the properties that can give the field. */
export function partsFor(field: string, definition: NodePath): NodePath[] {
  const value = definition.isVariableDeclarator() ? (definition.get('init') as NodePath) : definition;
  if (!field || !value.node || !value.isObjectExpression()) return [definition];
  return value
    .get('properties')
    .filter(({ node }) => ('computed' in node && node.computed) || [field, ''].includes(nameOf(node)));
}

export function definitionOf({ path, kind, scope, identifier }: Binding): NodePath[] {
  if (kind === 'param') {
    const fields = path.isObjectPattern() ? path.node.properties : [];
    const field = nameOf(fields.find((one) => t.isObjectProperty(one) && !one.computed && one.value === identifier));
    const passed = passedTo(scope.path, Number(path.key));
    return [path, ...passed.flatMap((argument) => partsFor(field, argument))];
  }
  if (path.isCatchClause()) return [path.get('param') as NodePath];
  const loop = path.parentPath?.key === 'left' ? path.parentPath.parentPath : undefined;
  return [loop?.isForXStatement() ? loop.get('right') : path];
}

/** A parameter comes from the calls of its function, or from the list or the promise whose method calls it. */
function passedTo(owner: NodePath, index: number): NodePath[] {
  const { node, parent, parentPath } = owner;
  if (isCall(parent) && isMember(parent.callee) && /^(map|forEach|flatMap|filter|then)$/.test(nameOf(parent))) {
    // Of a list that is shown, the user picks the row.
    return nodesIn(node).some(isJsx) ? [] : [parentPath?.get('callee.object') as NodePath];
  }
  const name = t.isFunctionDeclaration(node) ? node.id : t.isVariableDeclarator(parent) ? parent.id : undefined;
  const uses = parentPath?.scope.getBinding(nameOf(name))?.referencePaths ?? [];
  return uses.flatMap(
    (use) => (use.key === 'callee' && (use.parentPath?.get('arguments') as NodePath[] | undefined)?.[index]) || [],
  );
}

export const CHANGES =
  /^(push|pop|(un)?shift|splice|sort|reverse|delete|add|subtract|set|append|assign|((and|or)W|w)here\w*|set(UTC)?(Date|Month|FullYear|Hours|Minutes|Seconds|Time))$/;

/** `filter.owner = id`, `conditions.push(…)`, `cutoff.setDate(…)`, `removeFrom(ids, kept)` or `Object.assign(filter, …)`. */
export function changeThrough(use: NodePath): NodePath[] {
  const outer = use.find((path) => path.key !== 'object');
  const holder = outer?.parentPath;
  if (!outer || !holder) return [];
  if (holder.isAssignmentExpression()) return outer.key === 'left' ? [holder] : [];
  if (outer.listKey === 'arguments' && isCall(holder.node) && onlyShortens(holder as NodePath<Call>)) return [holder];
  const isSubject = outer.key === 'callee' ? outer !== use : outer.key === 0 && nameOf(holder.node) === 'assign';
  return isSubject && CHANGES.test(nameOf(holder.node)) ? [holder] : [];
}

/** What decides, inside `around`, whether the change is made. */
export function conditionsOver(change: NodePath, around: NodePath | null): NodePath[] {
  return change
    .getAncestry()
    .filter((outer) => !!around && outer.isDescendant(around))
    .flatMap((outer) => {
      if (outer.isConditional()) return [outer.get('test') as NodePath];
      if (outer.isForXStatement()) return [outer.get('right')];
      return outer.isLogicalExpression() ? [outer.get('left')] : [];
    });
}

/** `if (!id) return`: to Prisma and Mongoose, a condition on `undefined` is no condition. */
export function presenceCheck(use: NodePath): NodePath[] {
  const check = use.parentPath;
  const asksIfMissing =
    check?.isUnaryExpression({ operator: '!' }) || (check?.isBinaryExpression() && isNullish(check.node.right));
  const guard = use.getStatementParent();
  // Without the guard, reading a field of the missing value would throw before anything is written.
  const isReadInto = use.scope
    .getBinding(nameOf(use.node))
    ?.referencePaths.some(({ key, parentPath }) => key === 'object' && parentPath?.isMemberExpression());
  return asksIfMissing && !isReadInto && guard?.isIfStatement() && leaves(guard.node.consequent) ? [guard] : [];
}
