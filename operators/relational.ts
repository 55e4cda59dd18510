// a < b → a <= b, and a === b → a !== b
import * as t from '@babel/types';
import { isMember, nameOf } from '../src/syntax/code/syntax.js';
import { type Operator, ranked, swapOperator } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

const BOUNDARIES = new Map(Object.entries({ '<': '<=', '<=': '<', '>': '>=', '>=': '>' }));
const EQUALITIES = new Map(Object.entries({ '===': '!==', '!==': '===', '==': '!=', '!=': '==' }));
const PIXELS = /^((client|page|screen|offset|scroll)[XY]|scroll(Top|Left))$/;

export const relational: Operator = {
  name: 'relational',
  tier: 'subtle',
  visitor: {
    *BinaryExpression(path) {
      const boundary = BOUNDARIES.get(path.node.operator);
      if (boundary && !boundaryIsMoot(path)) yield swapOperator(path, boundary);
      const opposite = EQUALITIES.get(path.node.operator);
      if (!opposite) return;
      yield path.parentPath.isLoop() ? ranked('blunt', swapOperator(path, opposite)) : swapOperator(path, opposite);
    },
  },
};

/** No journey can stand on the boundary, or both sides give the same there. */
function boundaryIsMoot({ node, parent }: NodePath<t.BinaryExpression>): boolean {
  const sides = [node.left, node.right];
  if (sides.some(isBeyondControl)) return true;
  if (!t.isConditionalExpression(parent) || parent.test !== node) return false;
  return [parent.consequent, parent.alternate].every((arm) => sides.some((side) => t.isNodesEquivalent(arm, side)));
}

/** The clock, chance, or a position on the screen. */
function isBeyondControl(node: t.Node): boolean {
  if (PIXELS.test(nameOf(node)) || (isMember(node) && /rect$/i.test(nameOf(node.object)))) return true;
  if (t.isBinaryExpression(node)) return isBeyondControl(node.left) || isBeyondControl(node.right);
  if (t.isNewExpression(node)) return t.isIdentifier(node.callee, { name: 'Date' }) && node.arguments.length === 0;
  return (
    t.isCallExpression(node) &&
    ['Date.now', 'performance.now', 'Math.random'].some((name) => t.matchesPattern(node.callee, name))
  );
}
