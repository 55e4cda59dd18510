// Asks the compiler whether a call changes what it knows in the code that follows.
import {
  isIdentifier,
  isParenthesizedExpression,
  isPropertyAccessExpression,
  type Node,
  SyntaxKind,
} from 'typescript/ast';
import { type Checker, type Signature, type Type, TypeFlags, TypePredicateKind } from 'typescript/sync';
import type { Range } from '../../syntax/operator.js';
import type { Copy } from './copy.js';

/** Each question is a round trip to the compiler's process, and most calls of a file are of a few functions. */
const answers = new WeakMap<Type, boolean>();

/** True of `assert` and of `notFound`, under any name: the function asserts a type, or never returns. */
export function steersFlow(callee: Range, file: Copy): boolean {
  const node = file.nodeAt(callee);
  if (!isDottedName(node)) return false;
  const type = file.typeOf(node);
  const answer =
    answers.get(type) ??
    type
      .getNonNullableType()
      .getCallSignatures()
      .some((one) => steers(one, file.checker));
  answers.set(type, answer);
  return answer;
}

function steers(signature: Signature, checker: Checker): boolean {
  const kind = checker.getTypePredicateOfSignature(signature)?.kind;
  if (kind === TypePredicateKind.AssertsIdentifier || kind === TypePredicateKind.AssertsThis) return true;
  return Boolean(signature.getReturnType().flags & TypeFlags.Never);
}

/** The compiler minds no other kind of callee. */
function isDottedName(node: Node): boolean {
  if (isPropertyAccessExpression(node) || isParenthesizedExpression(node)) return isDottedName(node.expression);
  return isIdentifier(node) || node.kind === SyntaxKind.ThisKeyword || node.kind === SyntaxKind.SuperKeyword;
}
