// function save() { … } → function save() {}
import * as t from '@babel/types';
import { rangeOf } from '../src/syntax/code/lines.js';
import { isCall, nameOf, nodesIn } from '../src/syntax/code/syntax.js';
import { type Operator, replace, retext } from '../src/syntax/operator.js';

const EMPTY_OF_TYPE = new Map(
  Object.entries({
    TSStringKeyword: "''",
    TSNumberKeyword: '0',
    TSBooleanKeyword: 'false',
    TSTypePredicate: 'false',
    TSArrayType: '[]',
    TSNullKeyword: 'null',
    TSUndefinedKeyword: 'undefined',
  }),
);

export const emptyBlock: Operator = {
  name: 'empty-block',
  tier: 'blunt',
  visitor: {
    *BlockStatement(path) {
      const { node, parent, key } = path;
      if (!t.isFunction(parent)) {
        // Any other block has a condition or a loop on its first line, and a lone statement has its own mutant.
        const standsAlone = t.isCatchClause(parent) || key === 'alternate' || key === 'finalizer';
        if (standsAlone && node.body.length > 1) yield replace(path, t.blockStatement([]), 'empties the block');
        return;
      }
      const [first] = node.body;
      if (!first || (t.isReturnStatement(first) && t.isLiteral(first.argument) && !t.isTemplateLiteral(first.argument)))
        return;
      if (nameOf(parent) === 'constructor' && nodesIn(node).some((part) => isCall(part) && t.isSuper(part.callee)))
        return;
      const result =
        t.isTSTypeAnnotation(parent.returnType) && emptyOf(parent.returnType.typeAnnotation, !!parent.async);
      yield retext(path, rangeOf(node), result ? `{ return ${result}; }` : '{}', 'empties the function');
    },
  },
};

/** A function with a declared result has to give one. */
function emptyOf(type: t.TSType, isAsync: boolean): string | undefined {
  if (t.isTSUnionType(type)) return type.types.map((member) => emptyOf(member, false)).findLast(Boolean);
  const awaited = isAsync && t.isTSTypeReference(type) ? type.typeParameters?.params[0] : undefined;
  if (t.isTSTypePredicate(type) && type.asserts) return undefined;
  return awaited ? emptyOf(awaited, false) : EMPTY_OF_TYPE.get(type.type);
}
