// Recognises a break after which something that is made on its first use is never made.
import * as t from '@babel/types';
import type { Candidate } from '../../candidates/candidates.js';
import { fillsOnFirstUse, makesOnFirstUse } from '../../syntax/code/first-use.js';
import { replacementOf } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';

export function skipsSetUp(candidate: Candidate): boolean {
  const statement = candidate.nodePath.find((outer) => outer.isStatement());
  return (!!statement && makesOnFirstUse(statement)) || losesContainer(candidate);
}

/** In `if (!byYard[id]) byYard[id] = []`, a list is left only if it is made anew each time, or if just its items change. */
function losesContainer({ nodePath, found }: Candidate): boolean {
  const check = nodePath.find((outer) => outer.isIfStatement());
  const isAlwaysTaken = t.isLogicalExpression(replacementOf(found), { operator: '||' });
  return fillsOnFirstUse(check?.node) && !isAlwaysTaken && !isInContainer(nodePath);
}

function isInContainer(part: NodePath): boolean {
  const holder = part.findParent(
    (outer) => outer.isStatement() || outer.isObjectExpression() || outer.isArrayExpression(),
  );
  return !holder?.isStatement();
}
