// Finds the variables whose types a condition can narrow.
import * as t from '@babel/types';
import { isCall, isMember } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { mentionsIn, nameAt } from './mentions.js';

export function narrowedBy(condition: NodePath): Set<string> {
  const names = new Set<string>();
  const tested = new Set([condition]);
  for (const path of tested) {
    for (const mention of mentionsIn(path).filter(canBeNarrowed)) {
      names.add(nameAt(mention));
      // After `const ok = user !== null`, a test of `ok` narrows `user`. After `const { kind, body } = event`, a test of
      // `kind` narrows `body` and `event`.
      const declaration = isOnlyReadFrom(mention) ? undefined : mention.scope.getBinding(nameAt(mention))?.path;
      if (declaration?.isVariableDeclarator() || declaration?.listKey === 'params') tested.add(declaration);
    }
  }
  return names;
}

function canBeNarrowed(mention: NodePath): boolean {
  return nameAt(mention) !== 'undefined' && !(mention.key === 'callee' && t.isCallExpression(mention.parent));
}

/** The `list` of `list.length`, but not the `name` of `name.trim()`, which a mutant can leave on its own. */
function isOnlyReadFrom({ key, parent, parentPath }: NodePath): boolean {
  return key === 'object' && isMember(parent) && !(parentPath?.key === 'callee' && isCall(parentPath.parent));
}
