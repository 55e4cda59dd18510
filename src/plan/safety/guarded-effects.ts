// Finds the safety switches that stand before a delete, a mail or a charge.
import { isCall } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { directEffectOf, type EffectfulCall, effectOf, effectsIn, isDelete } from './effects.js';
import { type Guard, guardsOver } from './guards.js';
import { modeOf } from './modes.js';
import { checksForm, isAuthorisation, missingValueOf, onlyPreventsCrash } from './ordinary-guards.js';
import { withOrigins } from './origins.js';
import { argumentsReaching } from './parameters.js';
import { type ProtectedCode, protect, protectConditions, protectExits } from './protected-code.js';
import { choicesOfTransport, isTransport, sendsAnotherWay } from './transports.js';

export function switchesBefore(call: NodePath): ProtectedCode[] {
  const effect = effectOf(call);
  const paths = protect(withOrigins(pathArguments(call)), 'safety-switch', call);
  if (!effect) return paths;
  const targets = isDelete(effect) ? targetsOf(call) : [];
  const switches = guardsOver(call).filter((guard) => isSwitch(guard, { call, effect }, targets));
  const tests = switches.map(({ test }) => test);
  // In such a choice, one branch may not take the other's place either.
  const choices = switches
    .filter((guard) => guard.test.parentPath?.isConditionalExpression() && hasRival(guard, { call, effect }))
    .map(({ test }) => test.parentPath as NodePath);
  const parts = [
    ...withOrigins(tests, isDelete(effect) ? 'checks' : 'flags'),
    ...choices,
    ...withOrigins(effect === 'send' ? choicesOfTransport(call) : [], 'flags'),
    // `join(root, 'drafts')` without its last part is the root.
    ...(effect === 'delete-files' || effect === 'wipe' ? targets : []),
  ];
  const exits = switches.flatMap(({ exits }) => exits);
  return [
    ...paths,
    ...protectConditions(tests, call),
    ...protectExits(exits, call),
    ...protect(parts, 'safety-switch', call),
  ];
}

/** The code that says what is deleted. */
function targetsOf(call: NodePath): NodePath[] {
  const taken = isCall(call.node) || call.isNewExpression() ? (call.get('arguments') as NodePath[]) : [call];
  return withOrigins(taken.filter((part) => !part.isFunction()));
}

/** What a function of the project, whatever its name or length, makes into the path of a file that it deletes or overwrites. */
const pathArguments = argumentsReaching((definition) =>
  effectsIn(definition, directEffectOf).flatMap(({ call, effect }) =>
    effect === 'delete-files' ? targetsOf(call) : [],
  ),
);

function isSwitch(guard: Guard, { call, effect }: EffectfulCall, targets: readonly NodePath[]): boolean {
  const mode = modeOf(guard.test);
  if (mode === 'switch' || mode === 'environment') return true;
  if (guard.test.isStatement() || hasRival(guard, { call, effect })) return true;
  if (effect === 'read' || isAuthorisation(guard, effect)) return false;
  if (mode || effect === 'send') return mode !== undefined;
  // A check that a row's id is there belongs to its filter, which `disposableData` sets free.
  return !(effect === 'delete-rows' ? missingValueOf(guard) || checksForm(guard, targets) : onlyPreventsCrash(guard));
}

/** In `admin ? deleteAll() : deleteOwn()`, one answer does more harm than the other, whatever is asked. */
function hasRival({ test }: Guard, { call, effect }: EffectfulCall): boolean {
  const others = branchesOf(test.parentPath).filter((one) => one.node && one !== call && !one.isAncestor(call));
  if (isDelete(effect)) return others.flatMap((one) => effectsIn(one)).some((rival) => isDelete(rival.effect));
  // A second transport may also be a fallback, under a test of how the first one fared.
  return (
    isTransport(call) &&
    [...others, ...withOrigins([test], 'checks').filter((one) => one.isVariableDeclarator())].some((one) =>
      sendsAnotherWay(call, one),
    )
  );
}

function branchesOf(choice: NodePath | null): NodePath[] {
  if (choice?.isSwitchCase()) return branchesOf(choice.parentPath);
  if (choice?.isSwitchStatement()) return choice.get('cases');
  return choice?.isConditional()
    ? (['consequent', 'alternate'] as const).map((key) => choice.get(key) as NodePath)
    : [];
}
