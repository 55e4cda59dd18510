// return total → return 0, and () => save(order) → () => undefined
import * as t from '@babel/types';
import { goesThereAnyway } from '../src/syntax/code/jumps.js';
import { isNullish, nodesIn } from '../src/syntax/code/syntax.js';
import { emptied } from '../src/syntax/code/values.js';
import { type Operator, ranked, remove, replace } from '../src/syntax/operator.js';

export const returnValue: Operator = {
  name: 'return-value',
  tier: 'plain',
  visitor: {
    *ReturnStatement(path) {
      const value = path.get('argument');
      if (!value.isExpression()) return;
      const declared = path.getFunctionParent()?.node.returnType;
      if (declared && nodesIn(declared).some(admitsNull) && !isNullish(value.node))
        yield ranked('blunt', replace(value, t.nullLiteral(), 'returns null'));
      yield* emptied(value, 'the returned value');
      if (t.isObjectExpression(value.node) && value.node.properties.length > 0) {
        yield ranked('blunt', replace(value, t.objectExpression([]), 'returns an empty object'));
      }
      // At the end of a function, `return null` gives much the same as no return at all.
      if (isNullish(value.node) && goesThereAnyway(path)) return;
      const isEarly = !path.parentPath.parentPath?.isFunction();
      yield ranked(isEarly ? 'plain' : 'blunt', remove(path, 'removes the return'));
    },
    *ArrowFunctionExpression(path) {
      const body = path.get('body');
      if (body.isExpression()) yield* emptied(body, 'the result');
    },
  },
};

function admitsNull(type: t.Node): boolean {
  return t.isTSUnionType(type) && type.types.some((member) => t.isTSNullKeyword(member));
}
