// save(order); → nothing
import * as t from '@babel/types';
import { goesThereAnyway } from '../src/syntax/code/jumps.js';
import { isCall, leaves, unwrapped } from '../src/syntax/code/syntax.js';
import { type Break, type Operator, ranked, remove } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

export const removeStatement: Operator = {
  name: 'remove-statement',
  tier: 'plain',
  visitor: {
    *ExpressionStatement(path) {
      const effect = unwrapped(path.node.expression);
      if (isCall(effect) && t.isSuper(effect.callee)) return;
      if (t.isLiteral(effect) || t.isIdentifier(path.node.expression)) return;
      yield remove(path, isCall(effect) ? 'removes the call' : 'removes the statement');
    },
    *IfStatement(path) {
      const { test, consequent, alternate } = path.node;
      // It is as if the condition never held, which types allow even where they forbid negating it.
      if (!alternate && !leaves(consequent)) yield { ...remove(path, 'never takes the branch'), about: test };
    },
    ThrowStatement: (path) => [remove(path, 'removes the throw')],
    ContinueStatement: (path) => jump(path, 'continue'),
    BreakStatement: (path) => jump(path, 'break'),
    ReturnStatement: (path) => (path.node.argument ? [] : jump(path, 'return')),
    *SwitchStatement(path) {
      if (!t.isLabeledStatement(path.parent))
        yield { ...ranked('blunt', remove(path, 'takes no case')), about: path.node.discriminant };
    },
    ForStatement: loop,
    ForOfStatement: loop,
    ForInStatement: loop,
    WhileStatement: loop,
  },
};

function loop(path: NodePath): Break[] {
  return t.isLabeledStatement(path.parent) ? [] : [remove(path, 'removes the loop')];
}

function jump(path: NodePath, keyword: string): Break[] {
  return goesThereAnyway(path) ? [] : [ranked('subtle', remove(path, `removes the ${keyword}`))];
}
