// Asks the compiler whether a call changes what it knows in the code that follows.
import type { Range } from '../../syntax/operator.js';
import { nodeAt, ts } from './typescript.js';

/** True of `assert` and of `notFound`, under any name: the function asserts a type, or never returns. */
export function steersFlow(callee: Range, file: ts.SourceFile, checker: ts.TypeChecker): boolean {
  const node = nodeAt(file, callee);
  if (!isDottedName(node)) return false;
  const signatures = checker.getNonNullableType(checker.getTypeAtLocation(node)).getCallSignatures();
  return signatures.some((signature) => {
    const { declaration } = signature;
    const stated = declaration && (declaration.type ?? ts.getJSDocReturnType(declaration));
    if (!stated || !ts.isTypeNode(stated)) return false;
    if (ts.isTypePredicateNode(stated)) return stated.assertsModifier !== undefined;
    return Boolean(checker.getTypeFromTypeNode(stated).flags & ts.TypeFlags.Never);
  });
}

/** The compiler minds no other kind of callee. */
function isDottedName(node: ts.Node): boolean {
  if (ts.isPropertyAccessExpression(node) || ts.isParenthesizedExpression(node)) return isDottedName(node.expression);
  return ts.isIdentifier(node) || node.kind === ts.SyntaxKind.ThisKeyword || node.kind === ts.SyntaxKind.SuperKeyword;
}
