// Recognises a choice between two ways to send a mail. The twin may catch only the one that the app takes unbroken.
import * as t from '@babel/types';
import { originOf } from '../../arid/bindings.js';
import { returnedBy } from '../../arid/declarations.js';
import { isCall, isMember, isNullish, nameOf, wordsOfName } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { effectsIn, OUTSIDE_SERVICE } from './effects.js';
import { guardsOver } from './guards.js';
import { isImport } from './imported.js';
import { changesToField } from './variables.js';

/** `sendWelcomeEmail` is named for its occasion, and says nothing of the way that the mail takes. */
const SENDS_ANY_MAIL = /^(send|deliver)( raw)?( e?mail| message)?$|^(send|deliver)( e?mail)? (via|with|through|using) /;
const NAMES_CARRIER = /^(send|deliver) (smtp|ses|sendgrid|mailgun|postmark|resend)( e?mail)?$/;

export function isTransport(call: NodePath): boolean {
  return transportOf(call) !== undefined;
}

/** The other code sends too, but through another client or function. */
export function sendsAnotherWay(call: NodePath, other: NodePath): boolean {
  const own = transportOf(call);
  return effectsIn(other).some(({ call: rival, effect }) => {
    const way = effect === 'send' ? transportOf(rival) : undefined;
    return way !== undefined && way !== own && (sendsMail(call) || sendsMail(rival));
  });
}

/** If the `transport` of `transport.sendMail(…)` has several values: those, and the conditions that choose among them. */
export function choicesOfTransport(call: NodePath): NodePath[] {
  return sendsMail(call) ? choicesOf(call.get('callee') as NodePath, new Set()) : [];
}

function sendsMail({ node }: NodePath): boolean {
  return [SENDS_ANY_MAIL, NAMES_CARRIER].some((pattern) => pattern.test(wordsOfName(nameOf(node))));
}

/** The client that the call is made on, or the function if it has none. */
function transportOf(call: NodePath): string | undefined {
  if (!isCall(call.node)) return undefined;
  const { callee } = call.node;
  const client = isMember(callee) ? nameOf(callee.object) : '';
  if (sendsMail(call)) return `${client}.${nameOf(callee)}`;
  const isRequest =
    nameOf(callee) === 'fetch' || (nameOf(callee) === 'post' && OUTSIDE_SERVICE.test(wordsOfName(client)));
  return isRequest ? client || 'fetch' : undefined;
}

function choicesOf(value: NodePath, seen: Set<NodePath>): NodePath[] {
  if (!value.node || seen.has(value)) return [];
  seen.add(value);
  if (value.isConditionalExpression() || value.isLogicalExpression()) return [value];
  const sources = sourcesOf(value);
  const given = sources.flatMap((source) =>
    source.isExpression() && !source.isAssignmentExpression() ? [source] : partsOf(source),
  );
  const [first, ...others] = given.filter(({ node }) => !isNullish(node));
  const differ = others.some(({ node }) => !t.isNodesEquivalent(node, first?.node));
  const choice = differ ? [...sources, ...sources.flatMap(guardsOver).map(({ test }) => test)] : [];
  return [...choice, ...[...given, ...partsOf(value)].flatMap((part) => choicesOf(part, seen))];
}

/** The values that a variable or a field of `this` is given, or that a function returns. */
function sourcesOf(value: NodePath): NodePath[] {
  if (isCall(value.node)) {
    const { definition } = originOf(value.get('callee') as NodePath);
    return definition?.isFunction() ? returnedBy(definition) : [];
  }
  if (value.isMemberExpression() && value.get('object').isThisExpression()) {
    const owner = value.findParent((outer) => outer.isClassBody());
    return changesToField(value.get('object'), owner).filter(
      (one) => one.isAssignmentExpression() || one.isClassProperty(),
    );
  }
  const binding = value.isIdentifier() ? value.scope.getBinding(value.node.name) : undefined;
  if (!binding) return [];
  const declared = isImport(binding) ? originOf(value).definition : binding.path;
  return [...(declared ? [declared] : []), ...binding.constantViolations];
}

/** What gives the value, in a declaration, an assignment, an `await` or the reading of a member. */
function partsOf(value: NodePath): NodePath[] {
  return ['init', 'right', 'value', 'argument', 'object']
    .filter((key) => t.isExpression(Reflect.get(value.node, key)))
    .map((key) => value.get(key) as NodePath);
}
