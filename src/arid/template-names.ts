// Links the names of a component's templates with those of its scripts. Each is a program of its own, so no binding does.
import type { Identifier } from '@babel/types';
import { groupBy } from '../base/collections.js';
import { memoise } from '../base/memo.js';
import { nameOf } from '../syntax/code/syntax.js';
import { templateOf } from '../syntax/markup/template.js';
import type { NodePath } from '../syntax/traverse.js';
import { originOf } from './bindings.js';
import { type Module, moduleOf } from './modules.js';
import { child } from './syntax.js';

/** In the file that holds `from`, without the reads of a parameter or a local of the same name. */
export function templateReadsOf(name: string, from: NodePath): NodePath[] {
  return (namesInTemplates(moduleOf(from))?.get(name) ?? []).filter((read) => !read.scope.getBinding(name));
}

/** What a name stands for, even if a template uses it and a script declares it. */
export function definitionOf(name: NodePath): NodePath | undefined {
  const isFromScript =
    name.isIdentifier() && templateOf(name.scope.getProgramParent().block) && !name.scope.getBinding(name.node.name);
  if (!isFromScript) return originOf(name).definition;
  // A loop or a slot of the template may declare a name of its own, but seldom that of a function.
  const binding = moduleOf(name)
    .programs.map(({ scope }) => scope.getBinding(nameOf(name.node)))
    .find(Boolean);
  if (!binding?.constant) return undefined;
  return binding.path.isFunction() ? binding.path : originOf(child(binding.path, 'init')).definition;
}

const namesInTemplates = memoise(({ programs }: Module) => {
  const names: NodePath<Identifier>[] = [];
  for (const program of programs.filter(({ node }) => templateOf(node)))
    program.traverse({ Identifier: (name) => void (name.isReferenced() && names.push(name)) });
  return groupBy(names, ({ node }) => node.name);
});
