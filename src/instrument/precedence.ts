// Whether an expression, written without brackets where another stood, is still read as one whole.
import type { Node } from '@babel/types';
import { type Cursor, isParenthesised } from './cursor.js';

/** Loosest first. Each entry is a node type or a binary operator. */
const LEVELS = [
  'SequenceExpression',
  'AssignmentExpression ArrowFunctionExpression YieldExpression',
  'ConditionalExpression',
  '??',
  '||',
  '&&',
  '|',
  '^',
  '&',
  '== != === !==',
  '< <= > >= in instanceof TSAsExpression TSSatisfiesExpression',
  '<< >> >>>',
  '+ -',
  '* / %',
  '**',
  'UnaryExpression AwaitExpression TSTypeAssertion',
  'UpdateExpression',
];
const LEVEL = new Map(LEVELS.flatMap((names, level) => names.split(' ').map((name) => [name, level] as const)));
const level = (name: string): number => LEVEL.get(name) ?? LEVELS.length;

function levelOf(node: Node): number {
  return level(node.type === 'BinaryExpression' || node.type === 'LogicalExpression' ? node.operator : node.type);
}

export function fitsWithoutBrackets(expression: Node, cursor: Cursor): boolean {
  return isParenthesised(expression) || levelOf(expression) >= loosestAllowed(cursor, expression);
}

function loosestAllowed({ parent, key }: Cursor, expression: Node): number {
  const node = parent?.node;
  switch (node?.type) {
    case 'BinaryExpression':
    case 'LogicalExpression':
      if (node.operator === '**') return level(key === 'left' ? 'UpdateExpression' : '**');
      // `??` does not mix with `||` or `&&`.
      if (node.operator === '??' && levelOf(expression) !== level('??')) return level('|');
      return levelOf(node) + (key === 'left' ? 0 : 1);
    case 'ConditionalExpression':
      return level(key === 'test' ? '??' : 'AssignmentExpression');
    case 'UnaryExpression':
    case 'AwaitExpression':
    case 'TSTypeAssertion':
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
      return levelOf(node);
    default:
      return ['object', 'superClass'].includes(key ?? '') || node?.type.startsWith('TS')
        ? LEVELS.length
        : level('AssignmentExpression');
  }
}
