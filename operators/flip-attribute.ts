// <button disabled={busy}> → <button disabled={!busy}>

import * as t from '@babel/types';
import { expressionOf, isSwitch } from '../src/syntax/code/jsx.js';
import { nameOf, negated } from '../src/syntax/code/syntax.js';
import { type Operator, remove, replace } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

export const flipAttribute: Operator = {
  name: 'flip-attribute',
  tier: 'telling',
  visitor: {
    *JSXAttribute(path) {
      if (!isSwitch(nameOf(path.node))) return;
      const description = `flips ${nameOf(path.node)}`;
      const value = expressionOf(path.node);
      if (!value) yield remove(path, description);
      else if (!t.isLiteral(value))
        yield replace(path.get('value.expression') as NodePath, negated(value), description);
    },
  },
};
