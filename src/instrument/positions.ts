// Says whether an expression can be wrapped in `?:` where it stands. A callee, an assignment's target or a name cannot.
import { isExpression, isFunction, type Node } from '@babel/types';
import { aboveCasts, type Cursor, isParenthesised, withoutCasts } from './cursor.js';

/** Babel calls these expressions, but they have no value of their own. */
const VALUELESS = new Set(['Super', 'Import', 'JSXEmptyExpression', 'TSInstantiationExpression']);
const NAMING_ASSIGNMENTS = new Set(['=', '||=', '&&=', '??=']);

/** Whether `value` means the same at this cursor when it is one arm of a conditional expression. */
export function takesPlainValue(cursor: Cursor, value: Node = cursor.node): boolean {
  const position = aboveCasts(cursor);
  const parent = position.parent?.node;
  if (!parent || !isExpression(value) || VALUELESS.has(value.type)) return false;
  const bare = withoutCasts(value);
  if (isName(position) || needsReference(position)) return false;
  if (parent.type === 'UnaryExpression' && parent.operator === 'typeof') return bare.type !== 'Identifier';
  if (parent.type === 'JSXAttribute') return bare.type !== 'StringLiteral';
  if (position.key === 'object' && continuesChain(parent, value)) return false;
  return !(isAnonymous(bare) && givesName(position));
}

/** Whether nothing but the truthiness of the value at this cursor matters. */
export function isCondition(cursor: Cursor): boolean {
  const { parent, key } = aboveCasts(cursor);
  switch (parent?.node.type) {
    case 'UnaryExpression':
      return parent.node.operator === '!';
    case 'LogicalExpression':
      return (parent.node.operator !== '??' || key === 'right') && isCondition(parent);
    default:
      return key === 'test' && parent?.node.type !== 'SwitchCase';
  }
}

/** A key, label or binding: spelled like an expression, but never evaluated. */
function isName({ parent, key = '' }: Cursor): boolean {
  const node = parent?.node;
  if (key === 'key' || key === 'property') return !(node && 'computed' in node && node.computed);
  if (node?.type === 'ObjectProperty') return node.shorthand || parent?.parent?.node.type === 'ObjectPattern';
  if (node?.type === 'ArrayPattern' || node?.type === 'RestElement' || node?.type === 'Decorator') return true;
  return ['id', 'params', 'param', 'label', 'meta', 'quasi', 'parameter'].includes(key);
}

function needsReference(cursor: Cursor): boolean {
  return cursor.key === 'callee' || cursor.key === 'tag' || isWritten(cursor);
}

/** A target, or the path to one: Svelte and the CommonJS lexer both go by the name at its root. */
function isWritten(cursor: Cursor): boolean {
  const { parent, key } = aboveCasts(cursor);
  switch (parent?.node.type) {
    case 'UpdateExpression':
      return true;
    case 'UnaryExpression':
      return parent.node.operator === 'delete';
    case 'AssignmentExpression':
    case 'AssignmentPattern':
    case 'ForInStatement':
    case 'ForOfStatement':
      return key === 'left';
    case 'MemberExpression':
      return key === 'object' && isWritten(parent);
    default:
      return false;
  }
}

/** Brackets round the front of an optional chain would end its short circuit. */
function continuesChain(link: Node, front: Node): boolean {
  if (isParenthesised(front) || ('optional' in link && link.optional)) return false;
  return front.type === 'TSNonNullExpression'
    ? continuesChain(link, front.expression)
    : front.type.startsWith('Optional');
}

function isAnonymous(node: Node): boolean {
  return (isFunction(node) || node.type === 'ClassExpression') && !('id' in node && node.id);
}

function givesName({ parent, key }: Cursor): boolean {
  const node = parent?.node;
  if (node?.type === 'AssignmentExpression') {
    return NAMING_ASSIGNMENTS.has(node.operator) && withoutCasts(node.left).type === 'Identifier';
  }
  if (node?.type === 'VariableDeclarator' || node?.type === 'AssignmentPattern') return true;
  return key === 'value' ? node?.type !== 'JSXAttribute' : node?.type === 'ExportDefaultDeclaration';
}
