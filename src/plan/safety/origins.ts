// Follows a value back to the code in the same file that decides it.
import * as t from '@babel/types';
import { isCall, isMember, isNullish, leaves, nameOf } from '../code/syntax.js';
import type { Binding, NodePath } from '../traverse.js';

/** The expressions themselves, and all that flows into them. */
export function withOrigins(expressions: readonly NodePath[]): NodePath[] {
  const found = new Set(expressions);
  const followed = new Set<Binding>();
  for (const expression of found) {
    for (const binding of bindingsIn(expression)) {
      if (followed.has(binding)) continue;
      followed.add(binding);
      for (const origin of originsOf(binding)) found.add(origin);
    }
  }
  return [...found, ...[...followed].flatMap(({ referencePaths }) => referencePaths.flatMap(presenceCheck))];
}

function bindingsIn(path: NodePath): Binding[] {
  const uses: NodePath[] = path.isIdentifier() && path.listKey !== 'params' ? [path] : [];
  path.traverse({ ReferencedIdentifier: (use) => void uses.push(use) });
  return uses.flatMap((use) => use.scope.getBinding(nameOf(use.node)) ?? []);
}

function originsOf(binding: Binding): NodePath[] {
  const changes = [...binding.constantViolations, ...binding.referencePaths.flatMap(changeThrough)];
  return [...definitionOf(binding), ...changes, ...changes.flatMap((change) => conditionsOver(change, binding))];
}

function definitionOf({ path, kind, scope }: Binding): NodePath[] {
  if (kind === 'module') return [];
  if (kind === 'param') return [path, ...passedTo(scope.path, Number(path.key))];
  const loop = path.parentPath?.key === 'left' ? path.parentPath.parentPath : undefined;
  return [loop?.isForXStatement() ? loop.get('right') : path];
}

/** A parameter comes from the calls of its function, or from the list whose method calls it. */
function passedTo(owner: NodePath, index: number): NodePath[] {
  const { node, parent, parentPath } = owner;
  if (isCall(parent) && isMember(parent.callee) && /^(map|forEach|flatMap)$/.test(nameOf(parent))) {
    return [parentPath?.get('callee.object') as NodePath];
  }
  const name = t.isFunctionDeclaration(node) ? node.id : t.isVariableDeclarator(parent) ? parent.id : undefined;
  const uses = parentPath?.scope.getBinding(nameOf(name))?.referencePaths ?? [];
  return uses.flatMap(
    (use) => (use.key === 'callee' && (use.parentPath?.get('arguments') as NodePath[] | undefined)?.[index]) || [],
  );
}

const ADDS = /^(push|unshift|splice|add|set|append|assign|((and|or)W|w)here\w*)$/;

/** `filter.owner = id`, `conditions.push(…)` or `Object.assign(filter, …)`. */
function changeThrough(use: NodePath): NodePath[] {
  const outer = use.find((path) => path.key !== 'object');
  const holder = outer?.parentPath;
  if (!outer || !holder) return [];
  if (holder.isAssignmentExpression()) return outer.key === 'left' ? [holder] : [];
  const isSubject = outer.key === 'callee' ? outer !== use : outer.key === 0 && nameOf(holder.node) === 'assign';
  return isSubject && ADDS.test(nameOf(holder.node)) ? [holder] : [];
}

function conditionsOver(change: NodePath, { scope }: Binding): NodePath[] {
  return change
    .getAncestry()
    .filter((outer) => outer.isDescendant(scope.path))
    .flatMap((outer) => {
      if (outer.isConditional()) return [outer.get('test') as NodePath];
      if (outer.isForXStatement()) return [outer.get('right')];
      return outer.isLogicalExpression() ? [outer.get('left')] : [];
    });
}

/** `if (!id) return`: to Prisma and Mongoose, a condition on `undefined` is no condition. */
function presenceCheck(use: NodePath): NodePath[] {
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
