// items.slice(0, n) → items.slice(0, n + 1), and items.length - 1 → items.length
import * as t from '@babel/types';
import { argumentsOf, methodOf } from '../src/syntax/code/syntax.js';
import { oneMore } from '../src/syntax/code/values.js';
import { type Operator, ranked, replace } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

const TAKES_POSITIONS = /^(slice|substring|substr|subarray|splice|at|charAt|repeat|padStart|padEnd)$/;

export const offByOne: Operator = {
  name: 'off-by-one',
  tier: 'subtle',
  visitor: {
    *Call(path) {
      const method = methodOf(path.node);
      if (!TAKES_POSITIONS.test(method)) return;
      const position = argumentsOf(path)
        .slice(0, /^s(lice|ub)/.test(method) ? 2 : 1)
        .at(-1);
      if (position?.isExpression() && !isStep(position.node)) yield oneMore(position, 'is off by one');
    },
    *BinaryExpression(path) {
      if (isStep(path.node) && !t.isLiteral(path.node.left)) yield replace(path, path.node.left, 'is off by one');
    },
    *Member(path) {
      const index = path.get('property') as NodePath;
      if (index.isNumericLiteral()) yield ranked('plain', oneMore(index, 'is off by one'));
    },
  },
};

function isStep(node: t.Node): boolean {
  return t.isBinaryExpression(node) && /^[+-]$/.test(node.operator) && t.isNumericLiteral(node.right, { value: 1 });
}
