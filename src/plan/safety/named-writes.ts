// Recognises the app's own `deleteNote({ id, userId })` by its name, for where its query is out of sight.
import { chainOf } from '../../syntax/code/queries.js';
import { argumentsOf, isMember, nameOf } from '../../syntax/code/syntax.js';
import type { Call } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';
import { makesUpdateAction, onlyShortens } from './in-memory.js';
import { deletesByKey, isAwaited, mayLeadToStore } from './stores.js';
import { isItem } from './variables.js';
import type { Write } from './write.js';
import { ID, isCallback, namedFilters } from './write-arguments.js';

const NAMED_FOR_IT =
  /^(delete|destroy|purge|remove|trash|update|unassign|archive|deactivate|refund|revoke|cancel(?!Animation|Idle))[A-Z]|^(bulk|batch|soft|hard|force)(Delete|Remove|Update)/;
/** A timer or an animation has a `cancel` too, but nobody waits for it. */
const BARE_VERB = /^(purge|trash|unassign|archive|deactivate|refund|revoke|cancel)$/;
/** Any argument of `deleteNotesBefore(day, state)` may narrow what it deletes. */
const DELETES_MANY =
  /^(delete|destroy|purge|remove|trash)\w*(By|For|Where|Old|Older|Before|Expired|All|Many)([A-Z]|$)|^(bulk|batch)(Delete|Remove)/;
/** Even beside the row's own `id`, one of these may be a part of its key. */
const SCOPE_ID = /^(id|(tenant|org\w*|team|workspace|account|company|project|user|owner)_?id)$/i;

export function isNamedForWrite(call: NodePath<Call>): boolean {
  const name = nameOf(call.node);
  return NAMED_FOR_IT.test(name) ? !onlyShortens(call) : BARE_VERB.test(name) && mayLeadToStore(call);
}

export function namedWrite(call: NodePath<Call>): Write {
  const inputs =
    DELETES_MANY.test(nameOf(call.node)) || deletesByKey(call)
      ? argumentsOf(call).filter((part) => !isCallback(part))
      : [...choosingIds(call), ...itemsGivenTo(call)];
  return { whole: chainOf(call).at(-1) ?? call, clauses: [], inputs, byNameOnly: true };
}

/** The `job` of `await job.cancel()` or `await cancelJob(job.name)`, in a loop over a list that so chooses the rows. */
function itemsGivenTo(call: NodePath<Call>): NodePath[] {
  if (!isAwaited(call) || /update/i.test(nameOf(call.node))) return [];
  const receiver = isMember(call.node.callee) ? [call.get('callee.object') as NodePath] : [];
  return [...receiver, ...argumentsOf(call).slice(0, 1)].filter((part) => {
    const binding = part.scope.getBinding(nameOf(isMember(part.node) ? part.node.object : part.node));
    return !!binding && isItem(binding);
  });
}

function choosingIds(call: NodePath<Call>): NodePath[] {
  const named = namedFilters(call);
  const isId = ({ node }: NodePath): boolean => nameOf(node) === 'id';
  // An effect may pass an action on to the server, where any id but the item's own could choose many rows.
  if (makesUpdateAction(call)) return named.filter((part) => !isId(part));
  const isWritten = (part: NodePath): boolean =>
    part.isObjectProperty() &&
    ID.test(nameOf(part.node)) &&
    !SCOPE_ID.test(nameOf(part.node)) &&
    named.some((other) => isId(other) && (other.parent === part.parent || isIdOfSubject(other, call)));
  return nameOf(call.node).startsWith('update') ? named.filter((part) => !isWritten(part)) : named;
}

/** The `page.id` of `updatePage(values, page.id)`. */
function isIdOfSubject({ node, listKey }: NodePath, call: NodePath<Call>): boolean {
  const owner = isMember(node) ? nameOf(node.object) : undefined;
  return listKey === 'arguments' && nameOf(call.node).toLowerCase() === `update${owner}`.toLowerCase();
}
