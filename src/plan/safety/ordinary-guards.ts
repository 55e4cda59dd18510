// Tells the guards that journeys exist to test from those that keep a run from doing harm.
import * as t from '@babel/types';
import { originOf } from '../../arid/bindings.js';
import { returnedBy } from '../../arid/declarations.js';
import { isBoolean, isCall, isMember, isNullish, nameOf, nodesIn, wordsOfName } from '../../syntax/code/syntax.js';
import type { Binding, NodePath } from '../../syntax/traverse.js';
import type { Effect } from './effects.js';
import type { Guard } from './guards.js';

const RIGHTS =
  /\b(roles?|admin|staff|moderator|permissions?|auth|authori[sz]\w+|authenticat\w+|owner|owns|owned|ownership|author|member(ship)?|session|logged ?in|signed in|login|access|rights|abilit(y|ies)|csrf|password)\b|^(can|may)$|^(require|assert|ensure) user\b/;
const CALLER = /^(current )?(user|viewer|actor|me)( id)?$/;
const REFUSAL = /forbidden|unauthori[sz]ed|not authori[sz]ed|unauthenticated|denied|not found/;
const PATH = /\b(path|dir|directory|folder|root|file ?name)$/;

/** It asks who the caller is, or whether the thing asked for exists, and refuses the request. */
export function isAuthorisation({ test, exits }: Guard, effect: Effect): boolean {
  // Skipping an item of a list refuses nobody.
  if (exits.some((exit) => exit.isContinueStatement() || exit.isBreakStatement())) return false;
  const { definition = test } = originOf(test.isUnaryExpression() ? test.get('argument') : test);
  const code = definition.isFunction() ? [test] : [test, definition];
  const names = code
    .flatMap(({ node }) => nodesIn(node))
    .flatMap((node) => (t.isIdentifier(node) ? [wordsOfName(node.name)] : []));
  const checksPath =
    names.some((name) => PATH.test(name)) &&
    names.some((name) => /^(starts|ends) with|^includes|^test$|inside|within/.test(name));
  if (checksPath) return false;
  const refuses = exits.flatMap(({ node }) => nodesIn(node)).some(isRefusal) && !nodesIn(test.node).some(asksIfInUse);
  const asksAboutFile = effect === 'delete-files' && exits.length === 0 && readsProfile(test.node);
  const asksWho = !asksAboutFile && names.some((name) => CALLER.test(name));
  return refuses || asksWho || names.some((name) => RIGHTS.test(name));
}

/** `if (isStored(user.avatar)) unlink(…)` asks about a file, and not who the user is. */
function readsProfile(test: t.Node): boolean {
  return nodesIn(test).some(
    (node) => isMember(node) && CALLER.test(wordsOfName(nameOf(node.object))) && !/^_?u?id$/.test(nameOf(node)),
  );
}

/** `if (yard.hives.length > 0) throw new Forbidden()` refuses for the hives' sake, whoever asks. */
function asksIfInUse(node: t.Node): boolean {
  return (
    t.isBinaryExpression(node) &&
    /^(>|>=|!==?)$/.test(node.operator) &&
    t.isNumericLiteral(node.right) &&
    node.right.value <= 1
  );
}

function isRefusal(node: t.Node): boolean {
  return t.isNumericLiteral(node) ? [401, 403, 404].includes(node.value) : REFUSAL.test(wordsOfName(nameOf(node)));
}

/** The `id` of `if (!id) return` or `if (id == null) throw …`. */
export function missingValueOf({ test, exits }: Guard): string | undefined {
  const { node } = test;
  const asksIfNull = t.isBinaryExpression(node) && isNullish(node.right);
  const subject = t.isUnaryExpression(node, { operator: '!' }) ? node.argument : asksIfNull ? node.left : undefined;
  const isValue = t.isIdentifier(subject) && !/^(is|has|should)[A-Z]|ed$|^(force|safe|ok)$/.test(subject.name);
  return isValue && exits.length > 0 && !holdsVerdict(test.scope.getBinding(subject.name)) ? subject.name : undefined;
}

/** `goOn = await ask()` is a yes or a no, and not a thing that may be missing. */
function holdsVerdict(variable: Binding | undefined): boolean {
  const init = variable?.path.isVariableDeclarator() ? (variable.path.get('init') as NodePath) : undefined;
  const value = init?.isAwaitExpression() ? init.get('argument') : init;
  if (!value?.node) return false;
  if (!isCall(value.node)) return isBoolean(value.node);
  const { definition } = originOf(value.get('callee') as NodePath);
  const results = definition?.isFunction() ? returnedBy(definition) : [];
  return /confirm/i.test(nameOf(value.node)) || (results.length > 0 && results.every(({ node }) => isBoolean(node)));
}

/** `if (!note) return`, before `note.file` is read: without the guard, the read throws before anything is deleted. */
export function onlyPreventsCrash(guard: Guard): boolean {
  const uses = guard.test.scope.getBinding(missingValueOf(guard) ?? '')?.referencePaths ?? [];
  return uses.some(({ key, parent }) => key === 'object' && isMember(parent) && !parent.optional);
}

/** It checks that a request is well formed, or that the list of what to delete has anything in it. */
export function checksForm({ test, exits }: Guard, targets: readonly NodePath[]): boolean {
  const isTarget = (list: t.Node): boolean =>
    targets.some((target) => nodesIn(target.node).some((part) => t.isNodesEquivalent(part, list)));
  const isCheck = (node: t.Node): boolean =>
    t.isUnaryExpression(node, { operator: 'typeof' }) ||
    /^(isArray|success|valid\w*|isValid\w*|errors?)$/.test(nameOf(node)) ||
    (isMember(node) && /^(length|size)$/.test(nameOf(node)) && isTarget(node.object));
  const isBadRequest = (node: t.Node): boolean => t.isNumericLiteral(node) && [400, 422].includes(node.value);
  return nodesIn(test.node).some(isCheck) || exits.some(({ node }) => nodesIn(node).some(isBadRequest));
}
