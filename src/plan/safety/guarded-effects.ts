// Finds the safety switches that stand before a delete, a mail or a charge.
import * as t from '@babel/types';
import { originOf } from '../../arid/bindings.js';
import { isCall, nameOf, nodesIn, wordsOfName } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { type Effect, effectOf } from './effects.js';
import { type Guard, guardsOver } from './guards.js';
import { modeOf } from './modes.js';
import { checksForm, isAuthorisation, missingValueOf, onlyPreventsCrash } from './ordinary-guards.js';
import { withOrigins } from './origins.js';
import { type ProtectedCode, protect, protectConditions } from './protected-code.js';

const CONSENT = /\b(force|confirm\w*|keep|preserve|protected|safe\w*|yes|allow\w*)\b/;

export function switchesBefore(call: NodePath): ProtectedCode[] {
  const effect = effectOf(call);
  if (!effect) return [];
  const taken = isCall(call.node) || call.isNewExpression() ? (call.get('arguments') as NodePath[]) : [call];
  const targets = effect === 'send' || effect === 'read' ? [] : withOrigins(taken.filter((part) => !part.isFunction()));
  const subjects = new Set(targets.flatMap(variablesIn));
  const switches = guardsOver(call).filter((guard, index) => isSwitch(guard, effect, subjects, index === 0));
  const tests = switches.map(({ test }) => test);
  const parts = [
    ...withOrigins(tests, 'flags'),
    ...switches.flatMap(({ exits }) => exits),
    // `join(root, 'drafts')` without its last part is the root.
    ...(effect === 'delete-files' || effect === 'wipe' ? targets : []),
  ];
  return [...protectConditions(tests, call), ...protect(parts, 'safety-switch', call)];
}

function isSwitch(guard: Guard, effect: Effect, subjects: ReadonlySet<string>, isNearest: boolean): boolean {
  const mode = modeOf(guard.test);
  if (mode === 'switch' || mode === 'environment') return true;
  if (effect === 'read' || isAuthorisation(guard, effect)) return false;
  if (mode || effect === 'send') return mode !== undefined;
  // A check that a row's id is there belongs to its filter, which `disposableData` sets free.
  if (effect === 'delete-rows' ? missingValueOf(guard) || checksForm(guard) : onlyPreventsCrash(guard)) return false;
  // The checks of a form, at the top of a handler that ends by removing its temporary file, protect no file.
  const asked = [guard.test, originOf(guard.test).definition ?? guard.test].flatMap(variablesIn);
  return effect === 'wipe' || isNearest || asked.some((name) => subjects.has(name) || CONSENT.test(wordsOfName(name)));
}

function variablesIn(code: NodePath): string[] {
  const names = nodesIn(code.node).flatMap((node) => (t.isIdentifier(node) ? [nameOf(node)] : []));
  return names.filter(
    (name) =>
      !/^(req|request|body|params|ctx)$/.test(name) &&
      (code.scope.hasBinding(name, true) || CONSENT.test(wordsOfName(name))),
  );
}
