// 499 → 500
import * as t from '@babel/types';
import { isStatus } from '../src/syntax/code/http.js';
import { isCall, nameOf, receiverOf, wordsOfName } from '../src/syntax/code/syntax.js';
import { type Operator, ranked, replace } from '../src/syntax/operator.js';

/** The radix of `parseInt`, the indent of `JSON.stringify`, and where the app listens. */
const DECIDES_NOTHING = /^(parseInt|stringify|listen|exit)$/;
const LARGE_CAP = 100;

export const number: Operator = {
  name: 'number',
  tier: 'plain',
  visitor: {
    *NumericLiteral(path) {
      const { node, parent } = path;
      if (isStatus(path) || t.isUnaryExpression(parent, { operator: 'void' })) return;
      if (isCall(parent) && DECIDES_NOTHING.test(nameOf(parent))) return;
      // One more than a rate of 0.2 is no slip that anybody makes.
      const value = Number.isInteger(node.value) ? node.value + 1 : node.value * 2;
      if (value === node.value || !Number.isFinite(value)) return;
      const found = replace(path, t.numericLiteral(value), `${node.value} becomes ${value}`);
      const isNamed = t.isVariableDeclarator(parent) || t.isAssignmentPattern(parent);
      // No journey goes as far as a large cap, so none would notice one more.
      if (node.value >= LARGE_CAP && namesCap(parent)) {
        yield ranked('subtle', replace(path, t.numericLiteral(1), `${node.value} becomes 1`));
        yield found;
      } else yield isNamed ? ranked('subtle', found) : found;
    },
  },
};

function namesCap(holder: t.Node): boolean {
  // A schema's `string().max(500)`, and not `Math.max`.
  if (isCall(holder)) return nameOf(holder) === 'max' && isCall(receiverOf(holder));
  const name = wordsOfName(
    nameOf(t.isVariableDeclarator(holder) ? holder.id : t.isProperty(holder) ? holder : undefined),
  );
  return (
    /\b(max|limit|size|threshold|\w+ length|chars|take|per page)\b/.test(name) &&
    !/\b(price|fee|amount|total|cents|min|free|percent\w*)\b/.test(name)
  );
}
