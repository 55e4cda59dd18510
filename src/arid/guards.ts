// Recognises a condition that is made only of switches, such as flags and environment variables.
import type { NodePath } from '../syntax/traverse.js';
import { originOf } from './bindings.js';
import { calleeOf, child, children, isMember, keyOf, unwrap } from './syntax.js';

const equality = /^[=!]==?$/;
const textMethods = /^(includes|startsWith|endsWith|toLowerCase|toUpperCase|trim)$/;
const maxAliases = 8;

/** What `switchOf` says of the first switch in the condition, if it holds nothing but switches and literals. */
export function guardOf<T>(
  condition: NodePath,
  switchOf: (path: NodePath) => T | undefined,
  aliases = 0,
): T | undefined {
  const path = unwrap(condition);
  const allOf = (parts: readonly NodePath[]): T | undefined => {
    let first: T | undefined;
    for (const part of parts.filter((operand) => !isFixed(operand))) {
      const found = guardOf(part, switchOf, aliases);
      if (!found) return undefined;
      first ??= found;
    }
    return first;
  };

  if (path.isUnaryExpression())
    return /^(!|typeof)$/.test(path.node.operator) ? allOf([path.get('argument')]) : undefined;
  if (path.isLogicalExpression() || (path.isBinaryExpression() && equality.test(path.node.operator))) {
    return allOf([...children(path, 'left'), ...children(path, 'right')]);
  }
  const callee = calleeOf(path);
  if (!callee && !path.isIdentifier() && !isMember(path)) return undefined;
  const direct = switchOf(path);
  if (direct) return direct;
  if (callee?.isIdentifier({ name: 'Boolean' })) return allOf(children(path, 'arguments'));
  if (callee && isMember(callee) && textMethods.test(keyOf(callee.node) ?? '')) {
    return allOf([...children(callee, 'object'), ...children(path, 'arguments')]);
  }
  const { definition } = originOf(path);
  return definition && aliases < maxAliases ? guardOf(definition, switchOf, aliases + 1) : undefined;
}

/** A bare value, such as `process.env.SECRET`, is a switch only where it decides something. */
export function decides(path: NodePath): boolean {
  const parent = path.parentPath;
  if (!path.isIdentifier() && !isMember(path)) return true;
  if (parent?.isLogicalExpression()) return path.key === 'left' || parent.key === 'test';
  return path.key === 'test' || path.key === 'discriminant';
}

/** Breaking the whole of a choice, or the label of a `case`, comes to breaking this condition. */
export function conditionOf(path: NodePath): NodePath | undefined {
  const choice = unwrap(path);
  if (path.key === 'test' && path.parentPath?.isSwitchCase()) return child(path.parentPath.parentPath, 'discriminant');
  if (choice.isIfStatement() || choice.isConditionalExpression()) return child(choice, 'test');
  return choice.isLogicalExpression() && choice.get('right').isJSX() ? choice.get('left') : undefined;
}

/** Numbers are left out: `process.env.LIMIT ?? 10` is a limit and no switch. */
function isFixed(path: NodePath): boolean {
  if (path.isArrayExpression()) return children(path, 'elements').every(isFixed);
  return (
    path.isStringLiteral() ||
    path.isBooleanLiteral() ||
    path.isNullLiteral() ||
    path.isIdentifier({ name: 'undefined' })
  );
}
