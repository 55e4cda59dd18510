// Finds where a variable's name stands in the code. Unlike Babel's bindings, it knows `this`, globals and types too.
import * as t from '@babel/types';
import { groupBy } from '../../base/collections.js';
import { memoise } from '../../base/memo.js';
import { countWhile, rangeOf } from '../../syntax/code/lines.js';
import type { Range } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';

/** In source order. Another variable of the same name counts too. */
export function mentionsOf(name: string, near: NodePath, range: Range): NodePath[] {
  return within(indexOf(near.scope.getProgramParent().path)?.byName.get(name) ?? [], range);
}

/** Of any variable, in source order. */
export function mentionsIn(path: NodePath): NodePath[] {
  return within(indexOf(path.scope.getProgramParent().path)?.all ?? [], rangeOf(path.node));
}

export function nameAt({ node }: NodePath): string {
  return t.isIdentifier(node) || t.isJSXIdentifier(node) ? node.name : t.isSuper(node) ? 'super' : 'this';
}

const startOf = ({ node }: NodePath): number => rangeOf(node)[0];

function within(paths: readonly NodePath[], [start, end]: Range): NodePath[] {
  const countBefore = (offset: number): number => countWhile(paths, (path) => startOf(path) < offset);
  return paths.slice(countBefore(start), countBefore(end));
}

const indexOf = memoise((program: NodePath) => {
  const all: NodePath[] = [];
  program.traverse({
    'Identifier|JSXIdentifier|ThisExpression|Super'(path: NodePath) {
      if (!isLabel(path)) all.push(path);
    },
  });
  all.sort((a, b) => startOf(a) - startOf(b));
  return { all, byName: groupBy(all, nameAt) };
});

/** The name of a property or of an attribute. */
function isLabel({ key, parent }: NodePath): boolean {
  if (key === 'property' || key === 'key') return !('computed' in parent && parent.computed);
  return key === 'name' && t.isJSXAttribute(parent);
}
