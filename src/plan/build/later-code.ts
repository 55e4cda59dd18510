// Finds the part of a function that can run after an edit. The compiler's knowledge of a value only flows forwards.
import * as t from '@babel/types';
import { contains, overlaps, rangeOf } from '../../syntax/code/lines.js';
import { nodesIn } from '../../syntax/code/syntax.js';
import type { Range } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';

/**
 * From the edited statement to the `return` or `throw` that all paths from there come to. Undefined if the edit could
 * matter to other code of `owner`, a function whose own type does not depend on its body.
 */
export function laterCode(edited: NodePath, edit: Range, owner: NodePath<t.Function>): Range | undefined {
  const ancestry = edited.getAncestry();
  const around = ancestry.slice(0, ancestry.indexOf(owner));
  // The statements of a callback can give it another type.
  const own = around.slice(around.findLastIndex((path) => path.isFunction() || path.isClass()) + 1);
  let first: NodePath | undefined;
  for (const [index, path] of own.entries()) {
    if (path.isLoop() || path.isSwitchStatement()) first = undefined;
    if (!t.isBlockStatement(path.parent) || path.listKey !== 'body') continue;
    first ??= path;
    const range: Range = [rangeOf(first.node)[0], rangeOf(path.parent)[1] - 1];
    const isClosed =
      path.parent === owner.node.body
        ? endsInExit(path.parent, edit) || mayEndWithoutValue(owner.node)
        : endsInExit(path.parent, edit) && !hasWayOut(path.parent, own.slice(index));
    if (isClosed) return isSeenOutside(range, edit, own) ? undefined : range;
  }
  return undefined;
}

function endsInExit({ body }: t.BlockStatement, edit: Range): boolean {
  const last = body.at(-1);
  return (t.isReturnStatement(last) || t.isThrowStatement(last)) && !overlaps(edit, startOf(last));
}

function mayEndWithoutValue({ returnType }: t.Function): boolean {
  if (!t.isTSTypeAnnotation(returnType)) return !returnType;
  const type = returnType.typeAnnotation;
  const isPromise = t.isTSTypeReference(type) && t.isIdentifier(type.typeName, { name: 'Promise' });
  return t.isTSVoidKeyword(isPromise ? type.typeParameters?.params[0] : type);
}

/** To a `catch` or a `finally`, or by a jump. */
function hasWayOut(block: t.BlockStatement, around: readonly NodePath[]): boolean {
  return (
    around.some((path) => path.isTryStatement()) ||
    nodesIn(block).some((node) => t.isBreakStatement(node) || t.isContinueStatement(node))
  );
}

/** A name can be used above its declaration, and a variable that is never assigned is narrowed as a constant is. */
function isSeenOutside(range: Range, edit: Range, around: readonly NodePath[]): boolean {
  const isInside = (node: t.Node): boolean => contains(range, rangeOf(node));
  const statements = around.flatMap(({ node }) => (t.isBlockStatement(node) ? node.body : []));
  // Babel does not say where a type is used.
  if (statements.some((node) => t.isTypeScript(node) && isInside(node))) return true;
  return [...new Set(around.map(({ scope }) => scope))]
    .flatMap(({ bindings }) => Object.values(bindings))
    .some(({ identifier, referencePaths, constantViolations }) =>
      isInside(identifier)
        ? [...referencePaths, ...constantViolations].some(({ node }) => !isInside(node))
        : constantViolations.some(({ node }) => overlaps(edit, startOf(node))),
    );
}

function startOf(node: t.Node): Range {
  const [start] = rangeOf(node);
  return [start, start + 1];
}
