// <form @submit="save"> → <form @submit="() => {}">
import * as t from '@babel/types';
import { bindingOf } from '../src/syntax/markup/template.js';
import { type Operator, ranked, replace } from '../src/syntax/operator.js';

export const emptyHandler: Operator = {
  name: 'empty-handler',
  tier: 'telling',
  sites: {
    *Binding(path) {
      const { node } = path;
      const { role, attribute, typescript } = bindingOf(node) ?? {};
      const isEmpty = t.isLiteral(node) || (t.isFunction(node) && t.isBlockStatement(node.body) && !node.body.body[0]);
      if ((role !== 'handler' && role !== 'action') || isEmpty) return;
      const nothing = role === 'handler' ? t.arrowFunctionExpression([], t.blockStatement([])) : t.nullLiteral();
      yield replace(path, nothing, `empties the ${attribute} handler`);
      if (!typescript) return;

      // A type checker can refuse a function that nothing uses. These still name it.
      const idle =
        role === 'handler'
          ? t.arrowFunctionExpression([], t.unaryExpression('void', node))
          : t.logicalExpression('&&', t.numericLiteral(0), node);
      yield ranked('plain', replace(path, idle, `never runs the ${attribute} handler`));
    },
  },
};
