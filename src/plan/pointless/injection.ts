// Recognises a break after which Angular or NestJS cannot make what a class asks it for.
import { isOptionalProvider, isProviderList } from '../../syntax/code/providers.js';
import { nameOf } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';

/** What is left to break in `providers` is an optional entry and its settings, an interceptor, and the statements of a function. */
export function breaksInjection(part: NodePath): boolean {
  const list = part.find((outer) => isProviderList(outer) || outer.isStatement());
  if (!list?.isObjectProperty()) return false;
  if (part.listKey === 'elements' && nameOf(part.parentPath?.parent) === 'withInterceptors') return false;
  const entry = part.find(({ parent }) => parent === list.node.value);
  const isSetting = !!part.parentPath?.findParent(({ node }) => nameOf(node) === 'useValue');
  return !entry || !isOptionalProvider(entry.node) || (part !== entry && !isSetting);
}
