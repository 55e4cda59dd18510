// Decides where an expression needs brackets to keep its meaning.
import * as t from '@babel/types';
import { markupOf } from '../markup/template.js';

const LEVELS = [
  ['SequenceExpression'],
  ['AssignmentExpression', 'ArrowFunctionExpression', 'YieldExpression'],
  ['ConditionalExpression'],
  ['||', '??'],
  ['&&'],
  ['|'],
  ['^'],
  ['&'],
  ['==', '!=', '===', '!=='],
  ['<', '<=', '>', '>=', 'in', 'instanceof', 'TSAsExpression', 'TSSatisfiesExpression'],
  ['<<', '>>', '>>>'],
  ['+', '-'],
  ['*', '/', '%'],
  ['**'],
  ['UnaryExpression', 'AwaitExpression', 'TSTypeAssertion'],
  ['UpdateExpression'],
];
const PRECEDENCE = new Map(LEVELS.flatMap((kinds, level) => kinds.map((kind) => [kind, level] as const)));
const TIGHTEST = LEVELS.length;

function precedence(node: t.Node): number {
  if (markupOf(node)?.kind === 'pipe') return 0;
  return PRECEDENCE.get(t.isBinary(node) ? node.operator : node.type) ?? TIGHTEST;
}

/** Whether `child` needs brackets as the `key` of `parent`. */
export function needsBrackets(child: t.Node, parent: t.Node, key: string | number | null): boolean {
  if (
    key === 'object' ||
    key === 'callee' ||
    key === 'tag' ||
    key === 'superClass' ||
    t.isTSNonNullExpression(parent)
  ) {
    const endsChain = child.type.startsWith('Optional') && !parent.type.startsWith('Optional');
    return precedence(child) < TIGHTEST || t.isNumericLiteral(child) || endsChain;
  }
  if (t.isBinary(parent)) return operandNeedsBrackets(child, parent, key === 'left');
  if (t.isConditionalExpression(parent) && key === 'test') return precedence(child) <= precedence(parent);
  const isOperand = /^(Unary|Await|TSAs|TSSatisfies)Expression$|^TSTypeAssertion$/.test(parent.type);
  return isOperand ? precedence(child) < precedence(parent) : t.isSequenceExpression(child);
}

function operandNeedsBrackets(child: t.Node, parent: t.Binary, isLeft: boolean): boolean {
  const mixesNullish =
    t.isLogicalExpression(child) &&
    t.isLogicalExpression(parent) &&
    (child.operator === '??') !== (parent.operator === '??');
  if (mixesNullish) return true;
  const [inner, outer] = [precedence(child), precedence(parent)];
  // `**` groups to the right, and takes no unary expression on its left.
  if (parent.operator === '**') return isLeft ? inner <= outer + 1 : inner < outer;
  return isLeft ? inner < outer : inner <= outer;
}
