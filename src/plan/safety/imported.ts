// Follows an import, or a member of `this`, to its definition.
import * as t from '@babel/types';
import { originOf } from '../../arid/bindings.js';
import { exportedAs, importOf } from '../../arid/declarations.js';
import { moduleOf } from '../../arid/modules.js';
import { nameOf } from '../../syntax/code/syntax.js';
import { loadsModule } from '../../syntax/code/values.js';
import type { Binding, NodePath } from '../../syntax/traverse.js';

/** The function or the constant that an import or `this` leads to, as in `this.notes.findExpired`. */
export function definitionBehind(use: NodePath): NodePath | undefined {
  let found = exportBehind(use);
  for (let link: NodePath | null = use; link; link = link.key === 'object' ? link.parentPath : null) {
    const { definition } = originOf(link);
    if (definition && (link !== use || !found)) found = definition;
  }
  const isHolder = found?.isClass() || found?.isProgram() || found?.isTypeScript();
  const isOnlyOwner = use.key === 'object' && (found?.isObjectExpression() || found?.isVariableDeclarator());
  return isHolder || isOnlyOwner ? undefined : found;
}

export function isImport({ kind, path: { node } }: Binding): boolean {
  return kind === 'module' || (t.isVariableDeclarator(node) && !!node.init && loadsModule(node.init));
}

/** The declaration of an imported name, unless its module only passes it on. */
function exportBehind(use: NodePath): NodePath | undefined {
  const binding = use.scope.getBinding(nameOf(use.node));
  const { specifier, name } = (binding && importOf(binding.path)) ?? {};
  const program = specifier === undefined ? undefined : moduleOf(use).follow(specifier);
  const [exported] = program && name ? exportedAs(program, name) : [];
  const local = exported?.isExportSpecifier() ? exported.node.local : exported?.node;
  const declared = t.isIdentifier(local) ? program?.scope.getBinding(local.name) : undefined;
  return declared && !isImport(declared) ? declared.path : undefined;
}
