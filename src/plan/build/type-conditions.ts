// Asks the compiler whether an expression has the type that a break presumes.
import type { Primitive, Range, TypeCondition } from '../../syntax/operator.js';
import { nodeAt, ts } from './typescript.js';

export function holds(
  { typeOf, is, likely = false }: TypeCondition<Range>,
  file: ts.SourceFile,
  checker: ts.TypeChecker,
): boolean {
  const typeAt = (range: Range): ts.Type =>
    checker.getBaseTypeOfLiteralType(checker.getNonNullableType(checker.getTypeAtLocation(nodeAt(file, range))));
  const type = typeAt(typeOf);
  if (type.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown | ts.TypeFlags.Never)) return likely;
  return typeof is === 'string' ? kindOf(type, checker) === is : type === typeAt(is);
}

function kindOf(type: ts.Type, checker: ts.TypeChecker): Primitive | undefined {
  if (type.flags & ts.TypeFlags.String) return 'string';
  if (type.flags & ts.TypeFlags.Number) return 'number';
  if (type.flags & ts.TypeFlags.Boolean) return 'boolean';
  return checker.isArrayType(type) ? 'array' : undefined;
}
