// Recognises a write to a variable that nothing reads.
import * as t from '@babel/types';
import { isCall, nameOf } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';

/** `busy = true`, or `busy.value = true` for a ref that the function has made. */
export function writesUnread({ node, scope }: NodePath): boolean {
  const write = t.isExpressionStatement(node) ? node.expression : undefined;
  if (!t.isAssignmentExpression(write) || !t.isLiteral(write.right) || t.isTemplateLiteral(write.right)) return false;
  const isRef = t.isMemberExpression(write.left) && /^(value|current)$/.test(nameOf(write.left));
  const variable = isRef ? (write.left as t.MemberExpression).object : write.left;
  const binding = t.isIdentifier(variable) ? scope.getBinding(variable.name) : undefined;
  if (!binding?.path.isVariableDeclarator()) return false;
  // A template, or another script of a page, may read what stands at the top of a file.
  if (binding.scope.path.isProgram()) return false;
  const made = binding.path.node.init;
  if (isRef && !(isCall(made) && /^(ref|shallowRef|useRef)$/.test(nameOf(made)))) return false;
  return binding.referencePaths.every(({ parentPath }) => isRef && isWritten(parentPath));
}

function isWritten(member: NodePath | null): boolean {
  return member?.key === 'left' && t.isAssignmentExpression(member.parent, { operator: '=' });
}
