// <form @submit="save"> → <form @submit="() => {}">
import * as t from '@babel/types';
import { isRoute } from '../src/syntax/code/http.js';
import { expressionOf, isHandler } from '../src/syntax/code/jsx.js';
import { isCall, nameOf } from '../src/syntax/code/syntax.js';
import { namesFunction } from '../src/syntax/code/values.js';
import { bindingOf } from '../src/syntax/markup/template.js';
import { type Operator, ranked, replace } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

/** Later code reads what these get from their function. */
const USES_RESULT = /^(map|flatMap|reduce|from|then|use[A-Z]\w*|computed)$/;

export const emptyHandler: Operator = {
  name: 'empty-handler',
  tier: 'telling',
  visitor: {
    *Binding(path) {
      const { node } = path;
      const { role, attribute, typescript } = bindingOf(node) ?? {};
      if ((role !== 'handler' && role !== 'action') || isEmpty(node)) return;
      const nothing = role === 'handler' ? emptyFunction() : t.nullLiteral();
      yield replace(path, nothing, `empties the ${attribute} handler`);
      if (!typescript) return;

      // A type checker can refuse a function that nothing uses. These still name it.
      const idle =
        role === 'handler'
          ? t.arrowFunctionExpression([], t.unaryExpression('void', node))
          : t.logicalExpression('&&', t.numericLiteral(0), node);
      yield ranked('plain', replace(path, idle, `never runs the ${attribute} handler`));
    },
    // A function that is handed over by name would only crash if it were lost.
    *Identifier(path) {
      const { node, parent, listKey } = path;
      if (listKey !== 'arguments' || !/^[a-z]/.test(node.name) || !namesFunction(node, path.scope)) return;
      if (isCall(parent) && !isRoute(parent) && !USES_RESULT.test(nameOf(parent)))
        yield ranked('blunt', replace(path, emptyFunction(), 'passes a function that does nothing'));
    },
    // A component may require its callback, or call it unchecked.
    *JSXAttribute(path) {
      const value = expressionOf(path.node);
      if (!value || isEmpty(value) || !/^[A-Z]/.test(nameOf(path.parent))) return;
      const isSetter = t.isIdentifier(value) && /^set[A-Z]/.test(value.name);
      const isCallback = isSetter || (namesFunction(value, path.scope) && /^[a-z]/.test(nameOf(value)));
      if (!isHandler(path.node) && !isCallback) return;
      const nodePath = path.get('value.expression') as NodePath;
      yield ranked('plain', replace(nodePath, emptyFunction(), `empties the ${nameOf(path.node)} handler`));
    },
  },
};

const emptyFunction = (): t.Expression => t.arrowFunctionExpression([], t.blockStatement([]));

function isEmpty(node: t.Node): boolean {
  return t.isLiteral(node) || (t.isFunction(node) && t.isBlockStatement(node.body) && !node.body.body[0]);
}
