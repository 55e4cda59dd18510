// Finds where a component's templates read a name. A template is a program of its own, so no binding lists these.
import type { Identifier } from '@babel/types';
import { groupBy } from '../base/collections.js';
import { memoise } from '../base/memo.js';
import { templateOf } from '../syntax/markup/template.js';
import type { NodePath } from '../syntax/traverse.js';
import { type Module, moduleOf } from './modules.js';

/** In the file that holds `from`, without the reads of a parameter or a local of the same name. */
export function templateReadsOf(name: string, from: NodePath): NodePath[] {
  return (namesInTemplates(moduleOf(from))?.get(name) ?? []).filter((read) => !read.scope.getBinding(name));
}

const namesInTemplates = memoise(({ programs }: Module) => {
  const names: NodePath<Identifier>[] = [];
  for (const program of programs.filter(({ node }) => templateOf(node)))
    program.traverse({ Identifier: (name) => void (name.isReferenced() && names.push(name)) });
  return groupBy(names, ({ node }) => node.name);
});
