// <button disabled={busy}> → <button disabled={!busy}>

import * as t from '@babel/types';
import { expressionOf, isSwitch } from '../src/plan/code/jsx.js';
import { nameOf, negated } from '../src/plan/code/syntax.js';
import { type Operator, remove, replace } from '../src/plan/operator.js';
import type { NodePath } from '../src/plan/traverse.js';

export const flipAttribute: Operator = {
  name: 'flip-attribute',
  tier: 'telling',
  sites: {
    *JSXAttribute(path) {
      if (!isSwitch(path.node)) return;
      const description = `flips ${nameOf(path.node)}`;
      const value = expressionOf(path.node);
      if (!value) yield remove(path, description);
      else if (!t.isLiteral(value))
        yield replace(path.get('value.expression') as NodePath, negated(value), description);
    },
  },
};
