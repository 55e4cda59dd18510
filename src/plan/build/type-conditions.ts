// Asks the compiler whether an expression has the type that a break presumes.
import { type Checker, type Type, TypeFlags } from 'typescript/sync';
import type { Primitive, Range, TypeCondition } from '../../syntax/operator.js';
import type { Copy } from './copy.js';

export function holds({ typeOf, is, likely = false }: TypeCondition<Range>, file: Copy): boolean {
  const { checker } = file;
  const typeAt = (range: Range): Type =>
    checker.getBaseTypeOfLiteralType(file.typeOf(file.nodeAt(range)).getNonNullableType());
  const type = typeAt(typeOf);
  if (type.flags & (TypeFlags.Any | TypeFlags.Unknown | TypeFlags.Never)) return likely;
  return typeof is === 'string' ? kindOf(type, checker) === is : type.id === typeAt(is).id;
}

function kindOf(type: Type, checker: Checker): Primitive | undefined {
  if (type.flags & TypeFlags.String) return 'string';
  if (type.flags & TypeFlags.Number) return 'number';
  if (type.flags & TypeFlags.Boolean) return 'boolean';
  return checker.isArrayType(type) ? 'array' : undefined;
}
