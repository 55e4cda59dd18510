// 'paid' → ''
import * as t from '@babel/types';
import { isCall, nameOf, receiverOf } from '../src/syntax/code/syntax.js';
import { loadsModule } from '../src/syntax/code/values.js';
import { type Break, type Operator, replace } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

export const emptyString: Operator = {
  name: 'empty-string',
  tier: 'blunt',
  visitor: {
    StringLiteral: (path) => empty(path, path.node.value),
    TemplateLiteral(path) {
      const isPlain = path.node.expressions.length === 0 && !t.isTaggedTemplateExpression(path.parent);
      return isPlain ? empty(path, path.node.quasis[0]?.value.raw ?? '') : [];
    },
  },
};

function empty(path: NodePath, text: string): Break[] {
  const { parent } = path;
  // An encoding is the default spelt out, and a JSX attribute is dropped whole.
  if (/^\s*$|^utf-?8$/i.test(text) || t.isJSXAttribute(parent) || loadsModule(parent)) return [];
  // A symbol is itself, whatever its description.
  if (isCall(parent) && nameOf(receiverOf(parent) ?? parent) === 'Symbol') return [];
  if (t.isBinaryExpression(parent) && t.isUnaryExpression(parent.left, { operator: 'typeof' })) return [];
  return [replace(path, t.stringLiteral(''), 'empties the string')];
}
