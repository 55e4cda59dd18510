// <td>{order.total}</td> → <td></td>
import * as t from '@babel/types';
import { isLayout } from '../src/syntax/code/jsx.js';
import { rangeOf } from '../src/syntax/code/lines.js';
import { nameOf } from '../src/syntax/code/syntax.js';
import { type Operator, ranked, remove, replace, retext } from '../src/syntax/operator.js';

export const dropContent: Operator = {
  name: 'drop-content',
  tier: 'plain',
  visitor: {
    *JSXExpressionContainer(path) {
      const { expression } = path.node;
      const isSpace = t.isStringLiteral(expression) && expression.value.trim() === '';
      if (path.listKey === 'children' && t.isExpression(expression) && !isSpace)
        yield remove(path, 'renders nothing here');
    },
    *JSXElement(path) {
      if (isLayout(path.node)) return;
      const description = `does not render <${nameOf(path.node.openingElement)}>`;
      if (path.listKey === 'children') yield remove(path, description);
      else if (!t.isJSXAttribute(path.parent)) yield replace(path, t.nullLiteral(), description);
    },
    *JSXText(path, source) {
      const [start, end] = rangeOf(path.node);
      const padded = source.slice(start, end);
      if (!/[\p{L}\p{N}]/u.test(path.node.value)) return;
      const from = start + padded.search(/\S/);
      yield ranked('blunt', retext(path, [from, from + padded.trim().length], '', 'drops the text'));
    },
  },
};
