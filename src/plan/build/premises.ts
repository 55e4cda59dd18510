// Asks the compiler whether an expression has the type that a break presumes.
import type { Premise, Primitive, Range } from '../operator.js';
import { ts } from './typescript.js';

export function holds({ typeOf, is }: Premise<Range>, file: ts.SourceFile, checker: ts.TypeChecker): boolean {
  const typeAt = (range: Range): ts.Type =>
    checker.getBaseTypeOfLiteralType(checker.getNonNullableType(checker.getTypeAtLocation(nodeAt(file, range))));
  const type = typeAt(typeOf);
  if (type.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown | ts.TypeFlags.Never)) return false;
  return typeof is === 'string' ? kindOf(type, checker) === is : type === typeAt(is);
}

function kindOf(type: ts.Type, checker: ts.TypeChecker): Primitive | undefined {
  if (type.flags & ts.TypeFlags.String) return 'string';
  if (type.flags & ts.TypeFlags.Number) return 'number';
  if (type.flags & ts.TypeFlags.Boolean) return 'boolean';
  return checker.isArrayType(type) ? 'array' : undefined;
}

function nodeAt(node: ts.Node, range: Range): ts.Node {
  const inner = node.forEachChild((child) => (child.pos <= range[0] && range[1] <= child.end ? child : undefined));
  return inner ? nodeAt(inner, range) : node;
}
