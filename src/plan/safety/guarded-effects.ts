// Finds the safety switches that stand before a delete, a mail or a charge.
import * as t from '@babel/types';
import { originOf } from '../../arid/bindings.js';
import { isCall, nameOf, nodesIn, wordsOfName } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { type Effect, effectOf, isDelete } from './effects.js';
import { type Guard, guardsOver } from './guards.js';
import { modeOf } from './modes.js';
import { checksForm, isAuthorisation, missingValueOf, onlyPreventsCrash } from './ordinary-guards.js';
import { withOrigins } from './origins.js';
import { type ProtectedCode, protect, protectConditions, protectExits } from './protected-code.js';

const CONSENT = /\b(force|confirm\w*|keep|preserve|protected|safe\w*|yes|allow\w*)\b/;

interface Guarded {
  readonly call: NodePath;
  readonly effect: Effect;
  /** The code that says what is deleted. */
  readonly targets: readonly NodePath[];
  /** The variables in that code. */
  readonly subjects: ReadonlySet<string>;
}

export function switchesBefore(call: NodePath): ProtectedCode[] {
  const effect = effectOf(call);
  if (!effect) return [];
  const taken = isCall(call.node) || call.isNewExpression() ? (call.get('arguments') as NodePath[]) : [call];
  const targets = isDelete(effect) ? withOrigins(taken.filter((part) => !part.isFunction())) : [];
  const guarded = { call, effect, targets, subjects: new Set(targets.flatMap(variablesIn)) };
  const switches = guardsOver(call).filter((guard, index) => isSwitch(guard, guarded, index === 0));
  const tests = switches.map(({ test }) => test);
  // In a choice between deletes, one branch may not take the other's place either.
  const choices = switches
    .filter((guard) => guard.test.parentPath?.isConditionalExpression() && choosesAmongDeletes(guard, call))
    .map(({ test }) => test.parentPath as NodePath);
  const parts = [
    ...withOrigins(tests, isDelete(effect) ? 'checks' : 'flags'),
    ...choices,
    // `join(root, 'drafts')` without its last part is the root.
    ...(effect === 'delete-files' || effect === 'wipe' ? targets : []),
  ];
  const exits = switches.flatMap(({ exits }) => exits);
  return [...protectConditions(tests, call), ...protectExits(exits, call), ...protect(parts, 'safety-switch', call)];
}

function isSwitch(guard: Guard, { call, effect, targets, subjects }: Guarded, isNearest: boolean): boolean {
  const mode = modeOf(guard.test);
  if (mode === 'switch' || mode === 'environment') return true;
  if (guard.test.isStatement() || (isDelete(effect) && choosesAmongDeletes(guard, call))) return true;
  if (effect === 'read' || isAuthorisation(guard, effect)) return false;
  if (mode || effect === 'send') return mode !== undefined;
  // A check that a row's id is there belongs to its filter, which `disposableData` sets free.
  if (effect === 'delete-rows' ? missingValueOf(guard) || checksForm(guard, targets) : onlyPreventsCrash(guard))
    return false;
  if (effect === 'wipe' || isNearest || guard.test.parentPath?.isAncestor(call)) return true;
  // The checks of a form, at the top of a handler that ends by removing its temporary file, protect no file.
  const asked = [guard.test, originOf(guard.test).definition ?? guard.test].flatMap(variablesIn);
  return asked.some((name) => subjects.has(name) || CONSENT.test(wordsOfName(name)));
}

/** In `admin ? deleteAll() : deleteOwn()`, one answer deletes more than the other, whatever is asked. */
function choosesAmongDeletes({ test }: Guard, call: NodePath): boolean {
  const choice = test.parentPath;
  const branches = choice?.isConditional()
    ? (['consequent', 'alternate'] as const).map((key) => choice.get(key) as NodePath)
    : [];
  return branches.some((branch) => branch.node && branch !== call && !branch.isAncestor(call) && deletesIn(branch));
}

function deletesIn(code: NodePath): boolean {
  const effects = [effectOf(code)];
  code.traverse({ enter: (part) => void effects.push(effectOf(part)) });
  return effects.some(isDelete);
}

function variablesIn(code: NodePath): string[] {
  const names = nodesIn(code.node).flatMap((node) => (t.isIdentifier(node) ? [nameOf(node)] : []));
  return names.filter(
    (name) =>
      !/^(req|request|body|params|ctx)$/.test(name) &&
      (code.scope.hasBinding(name, true) || CONSENT.test(wordsOfName(name))),
  );
}
