// Prints a new node in the author's formatting.
import * as t from '@babel/types';
import { rangeOf } from '../code/lines.js';
import type { Tokens } from '../code/tokens.js';
import { needsBrackets } from './brackets.js';

/** The parts that come from the source keep their text. Of new nodes, it knows the kinds that operators make. */
export function print(node: t.Node, tokens: Tokens): string {
  if (typeof node.start === 'number') return tokens.text(rangeOf(node));
  const part = (child: t.Node, key: string): string =>
    needsBrackets(child, node, key) ? `(${print(child, tokens)})` : print(child, tokens);

  switch (node.type) {
    case 'Identifier':
      return node.name;
    case 'BooleanLiteral':
    case 'NumericLiteral':
      return String(node.value);
    case 'NullLiteral':
      return 'null';
    case 'StringLiteral':
      return tokens.quote === 'double'
        ? JSON.stringify(node.value)
        : swapQuotes(JSON.stringify(swapQuotes(node.value)));
    case 'RegExpLiteral':
      return `/${node.pattern}/${node.flags}`;
    case 'UnaryExpression':
      return node.operator + (/^[a-z]/.test(node.operator) ? ' ' : '') + part(node.argument, 'argument');
    case 'BinaryExpression':
    case 'LogicalExpression':
      return `${part(node.left, 'left')} ${node.operator} ${part(node.right, 'right')}`;
    case 'ConditionalExpression':
      return `${part(node.test, 'test')} ? ${part(node.consequent, 'consequent')} : ${part(node.alternate, 'alternate')}`;
    case 'CallExpression':
      return `${part(node.callee, 'callee')}(${node.arguments.map((one) => part(one, 'arguments')).join(', ')})`;
    case 'TSAsExpression':
      return `${part(node.expression, 'expression')} as ${print(node.typeAnnotation, tokens)}`;
    case 'TSNeverKeyword':
      return 'never';
    case 'ReturnStatement':
      return node.argument ? `return ${part(node.argument, 'argument')};` : 'return;';
    case 'ExpressionStatement':
      return `${part(node.expression, 'expression')};`;
  }
  if (t.isMemberExpression(node, { computed: false }))
    return `${part(node.object, 'object')}.${print(node.property, tokens)}`;
  if (t.isArrowFunctionExpression(node) && node.params.length === 0) return `() => ${part(node.body, 'body')}`;
  if (t.isNewExpression(node) && node.arguments.length === 0) return `new ${part(node.callee, 'callee')}()`;
  if (t.isArrayExpression(node) && node.elements.length === 0) return '[]';
  if (t.isObjectExpression(node) && node.properties.length === 0) return '{}';
  if (t.isBlockStatement(node) && node.body.length === 0) return '{}';
  throw new Error(`An operator made a ${node.type} that src/syntax/edit/print.ts cannot print.`);
}

function swapQuotes(text: string): string {
  return text.replace(/['"]/g, (quote) => (quote === '"' ? "'" : '"'));
}
