// Follows a value back to the code that decides it.
import * as t from '@babel/types';
import { moduleOf } from '../../arid/modules.js';
import { isDependencyList } from '../../syntax/code/jsx.js';
import { nameOf } from '../../syntax/code/syntax.js';
import type { Binding, NodePath } from '../../syntax/traverse.js';
import { type FieldOrigin, originsOfField } from './columns.js';
import { definitionBehind, isImport } from './imported.js';
import { withoutOtherRules } from './schemas.js';
import { withoutValues } from './statements.js';
import { changesTo, changesToField, fieldReadFrom, isItem, originsOf, presenceCheck } from './variables.js';

interface Step {
  readonly code: NodePath;
  /** Only one field of its value matters, as with the `getSession()` behind `session.userId`. */
  readonly partly: boolean;
  /** How many functions were entered on the way here. */
  readonly calls: number;
}

/** Further in, a function is the app's general machinery, and following it would hold back most of the app. */
export const MAX_CALLS = 2;

/**
 * The expressions themselves, and all that flows into them, up to one import away. With `flags`, they are conditions,
 * and the data whose fields they read are not followed. With `checks`, such data are followed within their function.
 * What is `written` is left out.
 */
export function withOrigins(
  expressions: readonly NodePath[],
  what: 'values' | 'checks' | 'flags' = 'values',
  written: readonly NodePath[] = [],
): NodePath[] {
  const home = expressions[0] && moduleOf(expressions[0]).path;
  const steps = new Map(
    expressions
      .flatMap((code) => withoutValues(code, written))
      .map((code): [NodePath, Step] => [code, { code, partly: false, calls: 0 }]),
  );
  const add = (code: NodePath, partly: boolean, from: Step): void => {
    const calls = from.calls + (holdsFunction(code) ? 1 : 0);
    const isFollowed = what === 'values' || (what === 'checks' && !holdsFunction(code) && isBeside(code, expressions));
    const isData = partly && !isFollowed && (code.isVariableDeclarator() || holdsFunction(code));
    const isLeftOut = isData || checksRights(code) || calls > MAX_CALLS || (partly && moduleOf(code).path !== home);
    for (const piece of isLeftOut ? [] : withoutValues(code, written))
      if (!steps.has(piece)) steps.set(piece, { code: piece, partly, calls });
  };
  const followed = new Map<Binding, Set<string>>();
  const relays: NodePath[] = [];

  for (const step of steps.values()) {
    for (const use of usesIn(step.code)) {
      if (use.isThisExpression()) {
        // A flag is set once, wherever. The fields of a view change all the time, and a user chooses their values.
        const around = what === 'flags' ? use.findParent((outer) => outer.isClassBody()) : use.getFunctionParent();
        for (const change of changesToField(use, around)) add(change, step.partly, step);
      }
      const binding = use.isIdentifier() ? use.scope.getBinding(use.node.name) : undefined;
      if (!binding || isImport(binding) || binding.path.isClass()) {
        const definition = moduleOf(use).path === home && !step.partly ? definitionBehind(use) : undefined;
        for (const origin of definition ? [definition, ...changesTo(definition)] : []) add(origin, false, step);
        continue;
      }
      // What is declared inside the code is part of it already, and so are the arguments that it was called with.
      if (binding.path.isDescendant(step.code)) continue;
      const field = fieldReadFrom(use);
      const fields = followed.get(binding) ?? new Set();
      if (fields.has(field)) continue;
      followed.set(binding, fields.add(field));
      const isPart = field !== '' || (binding.path.isVariableDeclarator() && t.isObjectPattern(binding.path.node.id));
      const origins: FieldOrigin[] =
        what === 'values' ? originsOfField(binding, field) : originsOf(binding, field).map((code) => ({ code }));
      for (const { code, isRelay } of origins) {
        if (isRelay) relays.push(code);
        else add(code, !isItem(binding) && (step.partly || isPart), step);
      }
    }
  }
  const uses = [...followed.keys()].flatMap(({ referencePaths }) => referencePaths);
  const checks = what === 'values' ? uses.flatMap(presenceCheck) : [];
  // A hook that loses a dependency goes on with an old value of it.
  const dependencies = uses.filter((use) => use.find(isDependencyList));
  return [...withoutOtherRules([...steps.values()]), ...relays, ...checks, ...dependencies];
}

/** It is declared in a function that holds one of the expressions. */
function isBeside(code: NodePath, expressions: readonly NodePath[]): boolean {
  const owner = code.getFunctionParent();
  return !!owner && expressions.some((one) => one.isDescendant(owner));
}

/** Authorisation keeps its mutants, even where its answer goes on to name what is deleted. */
function checksRights(code: NodePath): boolean {
  return holdsFunction(code) && 'id' in code.node && /permission|authori[sz]/i.test(nameOf(code.node.id));
}

function holdsFunction(code: NodePath): boolean {
  return code.isFunction() || (code.isVariableDeclarator() && t.isFunction(code.node.init));
}

/** The variables that the code reads, and the members of `this`. */
function usesIn(code: NodePath): NodePath[] {
  const uses: NodePath[] = code.isIdentifier() && code.listKey !== 'params' ? [code] : [];
  code.traverse({
    ReferencedIdentifier: (use) => void uses.push(use),
    ThisExpression: (use) => void uses.push(use),
  });
  return uses;
}
