// Finds what the branches of a view hold. A template's branches are ranges of its text, and no children of the condition.
import * as t from '@babel/types';
import { memoise } from '../../base/memo.js';
import { countWhile, rangeOf } from '../../syntax/code/lines.js';
import { nodesIn } from '../../syntax/code/syntax.js';
import { bindingOf } from '../../syntax/markup/template.js';
import type { NodePath } from '../../syntax/traverse.js';

/** The code that is rendered if the whole condition holds. */
export function shownBy(condition: NodePath): t.Node[] {
  const { node, parent, scope } = condition;
  const branch = bindingOf(node)?.branches?.yes;
  if (!branch) {
    const shown = t.isLogicalExpression(parent)
      ? parent.right
      : t.isConditional(parent)
        ? parent.consequent
        : undefined;
    return shown ? nodesIn(shown) : [];
  }
  const all = bindingsIn(scope.getProgramParent().block) ?? [];
  const [first, end] = branch.map((offset) => countWhile(all, (one) => rangeOf(one)[0] < offset));
  return all.slice(first, end).flatMap((one) => (one === node ? [] : nodesIn(one)));
}

const bindingsIn = memoise((template: t.Node) =>
  nodesIn(template)
    .filter((node) => bindingOf(node))
    .sort((a, b) => rangeOf(a)[0] - rangeOf(b)[0]),
);
