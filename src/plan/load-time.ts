// Recognises the code that may run while the app starts.
import * as t from '@babel/types';
import { nameOf, wordsOfName } from '../syntax/code/syntax.js';
import type { NodePath } from '../syntax/traverse.js';

const STARTS_APP =
  /^(main|bootstrap|constructor|(start|init|initiali[sz]e|set ?up|configure|register|load|connect|boot)\b.*|(create|build|make) (app|server|router|program|cli)|on (module init|application bootstrap)|use factory|for root( async)?)$/;
const CALLS_BACK_AT_ONCE = /^(map|forEach|filter|reduce|then|listen|register)$/;
const MAX_CALLS = 3;

/** It is outside any function, or in one that such code calls or that is named for starting up. */
export function mayRunAtLoad(code: NodePath, calls = 0): boolean {
  const owner = code.getFunctionParent();
  if (!owner) return true;
  const { node, parent, parentPath } = owner;
  if (owner.key === 'callee' || (owner.listKey === 'arguments' && CALLS_BACK_AT_ONCE.test(nameOf(parent)))) {
    return mayRunAtLoad(parentPath, calls);
  }
  const id = t.isFunctionDeclaration(node) ? node.id : t.isVariableDeclarator(parent) ? parent.id : undefined;
  const name = nameOf(id ?? (t.isProperty(parent) ? parent : node));
  if (STARTS_APP.test(wordsOfName(name))) return true;
  const uses = id && calls < MAX_CALLS ? parentPath.scope.getBinding(name)?.referencePaths : undefined;
  return !!uses?.some((use) => use.key === 'callee' && mayRunAtLoad(use, calls + 1));
}
