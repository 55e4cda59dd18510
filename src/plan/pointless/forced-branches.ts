// Recognises a branch of a view that shows little or nothing more when it is always rendered.
import * as t from '@babel/types';
import type { Candidate } from '../../candidates/candidates.js';
import { kindOf } from '../../syntax/code/values.js';
import { bindingOf } from '../../syntax/markup/template.js';
import { replacementOf } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';
import { shownBy } from './branches.js';
import { checkOf, isSameValue } from './null-checks.js';

/** The branch is always rendered, and the page mostly looks as it did. */
export function showsNoMore(condition: NodePath, { found }: Candidate): boolean {
  const isForced = t.isBooleanLiteral(replacementOf(found), { value: true });
  return isForced && (showsItsCondition(condition) || isLastCase(condition));
}

/** `note && <p>{note}</p>`: with no note, the branch shows little or nothing even if it is rendered. */
function showsItsCondition(condition: NodePath): boolean {
  const { subject, asks, passesAs } = checkOf(condition.node);
  if (asks === 'type' || !passesAs || t.isBinary(subject) || kindOf(subject) === 'boolean') return false;
  const isInView = !t.isIfStatement(condition.parent);
  return isInView && shownBy(condition).some((part) => isSameValue(part, subject));
}

/** `v-else-if="mode === 'edit'"` with no `else` after it is mostly the only case that is left. */
function isLastCase({ node }: NodePath): boolean {
  return bindingOf(node)?.isElseIf === true && t.isBinaryExpression(node) && /^===?$/.test(node.operator);
}
