// Math.min(a, b) → Math.max(a, b), and items.some(f) → items.every(f)
import * as t from '@babel/types';
import { methodOf, nameOf, receiverOf } from '../src/syntax/code/syntax.js';
import { type Operator, replace } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

const bothWays = (pairs: Record<string, string>): [string, string][] =>
  Object.entries(pairs).flatMap(([a, b]): [string, string][] => [
    [a, b],
    [b, a],
  ]);

const OF_MATH = new Map([...bothWays({ min: 'max', floor: 'ceil' }), ['round', 'floor'], ['trunc', 'ceil']]);
const OF_ANY = new Map(
  bothWays({
    some: 'every',
    startsWith: 'endsWith',
    toLowerCase: 'toUpperCase',
    toLocaleLowerCase: 'toLocaleUpperCase',
    trimStart: 'trimEnd',
    padStart: 'padEnd',
    shift: 'pop',
    isBefore: 'isAfter',
  }),
);
const OF_CLASS_LIST = new Map(bothWays({ add: 'remove' }));

export const swapMethod: Operator = {
  name: 'swap-method',
  tier: 'subtle',
  visitor: {
    *Call(path) {
      const method = methodOf(path.node);
      const owner = nameOf(receiverOf(path.node));
      const other = (owner === 'Math' ? OF_MATH : owner === 'classList' ? OF_CLASS_LIST : OF_ANY).get(method);
      if (!other) return;
      const name = path.get('callee.property') as NodePath;
      if (name.isIdentifier()) yield replace(name, t.identifier(other), `${method} becomes ${other}`);
    },
  },
};
