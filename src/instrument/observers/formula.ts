// Reads an expression as a formula: operators that can be worked out again without side effects, over opaque operands.
import type { Node } from '@babel/types';
import { dottedName, withoutCasts } from '../cursor.js';

export interface FormulaReader {
  /** The code that stands for an operand. Called in the order in which operands are evaluated. */
  operand(node: Node): string;
  /** A formula to use in place of this node. */
  substitute?(node: Node): string | undefined;
  /** False if the file may have a `Math` of its own. */
  readonly builtInMath: boolean;
}

const MATH = /^Math\.(min|max|abs|floor|ceil|round|trunc)$/;
const STRING_METHOD = /^(trim(Start|End)?|to(Lower|Upper)Case|startsWith|endsWith)$/;

export function formulaOf(expression: Node, reader: FormulaReader): string {
  const node = withoutCasts(expression);
  const substitute = reader.substitute?.(expression) ?? reader.substitute?.(node);
  if (substitute) return substitute;
  const any = (part: Node): string => formulaOf(part, reader);
  // Coercing an object would call its valueOf a second time.
  const primitive = (part: Node): string => `primitive(${any(part)})`;
  switch (node.type) {
    case 'NullLiteral':
      return 'null';
    case 'BooleanLiteral':
    case 'NumericLiteral':
      return `(${node.value})`;
    case 'StringLiteral':
      return quoted(node.value);
    case 'LogicalExpression':
      return `(${any(node.left)}${node.operator}${any(node.right)})`;
    case 'ConditionalExpression':
      return `(${any(node.test)}?${any(node.consequent)}:${any(node.alternate)})`;
    case 'UnaryExpression':
      if (!isOperator(node)) break;
      return `(${node.operator}${node.operator === '!' ? any(node.argument) : primitive(node.argument)})`;
    case 'BinaryExpression': {
      if (!isOperator(node)) break;
      const coerces =
        !/^[!=]==$/.test(node.operator) && !(/^[!=]=$/.test(node.operator) && node.right.type === 'NullLiteral');
      const side = coerces ? primitive : any;
      return `(${side(node.left)}${node.operator}${side(node.right)})`;
    }
    case 'CallExpression': {
      const { callee, arguments: parts } = node;
      if (parts.some(({ type }) => type === 'SpreadElement') || callee.type !== 'MemberExpression') break;
      if (reader.builtInMath && MATH.test(dottedName(callee))) return `${dottedName(callee)}(${parts.map(primitive)})`;
      const method = callee.computed ? '' : dottedName(callee.property);
      if (STRING_METHOD.test(method)) return `${primitive(callee.object)}.${method}(${parts.map(primitive)})`;
    }
  }
  return reader.operand(node);
}

/** An operator that evaluates all its operands, and runs no code of the app's if they are primitive. */
export function isOperator(node: Node): boolean {
  if (node.type === 'UnaryExpression') return /^[!+~-]$/.test(node.operator);
  return node.type === 'BinaryExpression' && !node.operator.startsWith('in');
}

/** A string literal that is safe on one line of a `<script>` block. */
export function quoted(text: string): string {
  return JSON.stringify(text).replace(/[<\u2028\u2029]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
