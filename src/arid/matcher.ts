// Finds the rule that matches a node, and the parts of that node which still matter.

import { isFunction } from '@babel/types';
import { memoise } from '../base/memo.js';
import { nodesIn } from '../syntax/code/syntax.js';
import type { NodePath } from '../syntax/traverse.js';
import { originOf } from './bindings.js';
import { doesWork, isHandler } from './callbacks.js';
import { effectsIn, hasEffects } from './effects.js';
import { decides, guardOf } from './guards.js';
import { type Module, moduleOf, textOf } from './modules.js';
import { capturesOf, isNamed, matchesPattern, patternsByNode } from './patterns.js';
import type { Pattern, Rule } from './rule.js';
import { allChildren, calleeOf, child, children, isMember } from './syntax.js';

/** The rule, and the pattern of it, that make some code arid. */
export interface Cause {
  readonly rule: Rule;
  readonly pattern: Pattern;
  /** With `covers: line`: the match, or the call of a function that holds nothing else. */
  readonly onlyAt?: NodePath;
}

export interface Match extends Cause {
  /** Parts of the match that are not arid: side effects, wrapped app code and decisions that the pattern keeps. */
  readonly live: readonly NodePath[];
}

const wrappedBy: Record<NonNullable<Pattern['wraps']>, (taken: NodePath[]) => NodePath[]> = {
  first: (taken) => taken.slice(0, 1),
  last: (taken) => taken.slice(-1),
  callbacks: (taken) => taken.flatMap(functionsIn).filter(works),
  functions: (taken) => taken.flatMap(functionsIn),
};

/** Also those among options, as in `ask({ onYes: () => remove(id) })`. */
function functionsIn(value: NodePath): NodePath[] {
  if (value.isObjectExpression())
    return children(value, 'properties').flatMap((field) => functionsIn(child(field, 'value') ?? field));
  return value.isFunction() ? [value] : [];
}

function works(callback: NodePath): boolean {
  return doesWork(callback) || hasEffects(callback.get('body') as NodePath, { assumeWorst: false });
}

/** What a chain has built before this call, as `db.where(…)` has before `.comment(…)`, if the result is used or awaited. */
function earlierSteps(call: NodePath): NodePath[] {
  const callee = calleeOf(call);
  const receiver = callee && child(callee, 'object');
  const isBuilt = receiver && children(receiver, 'arguments').length > 0 && !call.parentPath?.isExpressionStatement();
  return isBuilt ? [receiver] : [];
}

/** A placeholder stands for a plain value. A chain with a callback in its place, such as `rows.filter(…)`, is more. */
function workInPlaceholders(path: NodePath, pattern: Pattern): NodePath[] {
  return capturesOf(pattern, path).filter(({ node }) => nodesIn(node).some((part) => isFunction(part)));
}

export function createMatcher(
  rulesOf: (module: Module) => readonly Rule[],
  causeOf: (path: NodePath) => Cause | undefined,
): (path: NodePath) => Match | undefined {
  const patternsOf = memoise((module: Module) => {
    const all = rulesOf(module).flatMap((rule) => rule.pattern.map((pattern): Cause => ({ rule, pattern })));
    const having = (...keys: (keyof Pattern)[]) => all.filter(({ pattern }) => keys.some((key) => pattern[key]));
    return {
      guards: having('guard'),
      forCalls: patternsByNode(having('call', 'argument', 'code', 'read')),
      forOthers: patternsByNode(
        having(
          'property',
          'variable',
          'attribute',
          'element',
          'argument',
          'code',
          'type',
          'read',
          'text',
          'content',
          'function',
        ),
      ),
    };
  });
  const isArid = (path: NodePath) => causeOf(path) !== undefined;

  function switchOf(path: NodePath): Cause | undefined {
    const { names } = originOf(path);
    return patternsOf(moduleOf(path))?.guards.find(({ pattern }) => isNamed(pattern.guard, pattern, names));
  }

  function liveParts(path: NodePath, pattern: Pattern): NodePath[] {
    const taken = children(path, path.isObjectProperty() ? 'value' : 'arguments');
    const wrapped = [
      ...(pattern.wraps ? wrappedBy[pattern.wraps](taken) : []),
      ...(pattern.wraps === 'callbacks' ? [...earlierSteps(path), ...workInPlaceholders(path, pattern)] : []),
    ].filter((part) => (part.isFunction() || part.isIdentifier() || isMember(part) || calleeOf(part)) && !isArid(part));
    // A shape or a type spells out the code that it means, effects and all.
    if (pattern.code || pattern.type) return wrapped;
    const parts = calleeOf(path) || path.isAssignmentExpression() ? allChildren(path) : [path];
    const inputs = parts.filter((part) => part.key !== 'callee' && !part.isFunction());
    return [
      ...wrapped,
      ...inputs.flatMap((part) => effectsIn(part, { assumeWorst: false, isArid })),
      ...keptIn(path, pattern),
    ];
  }

  return memoise((path: NodePath): Match | undefined => {
    const patterns = patternsOf(moduleOf(path));
    const candidates = calleeOf(path) || isHandler(path) ? patterns?.forCalls : patterns?.forOthers;
    const found = candidates?.(path).find(({ pattern }) => matchesPattern(pattern, path));
    // A setting that decides something is a switch.
    const maySwitch = (!found || found.pattern.read) && path.isExpression() && decides(path);
    const cause = (maySwitch ? guardOf(path, switchOf) : undefined) ?? found;
    const onlyAt = cause?.pattern.covers === 'line' ? path : undefined;
    return cause && { ...cause, onlyAt, live: liveParts(path, cause.pattern) };
  });
}

/** The decisions in `path` that the pattern's `keep` protects. */
export function keptIn(path: NodePath, pattern: Pattern): NodePath[] {
  if (!pattern.keep) return [];
  const keep = new RegExp(pattern.keep);
  const visit = (part: NodePath): NodePath[] => {
    if (!keep.test(textOf(part))) return [];
    if (part.isConditionalExpression() || part.isLogicalExpression()) return [part];
    const inner = allChildren(part).flatMap(visit);
    const chooses =
      part.isObjectProperty() &&
      inner.length === 0 &&
      !/Literal$|^(Object|Array)Expression$/.test(part.node.value.type);
    return chooses ? [part] : inner;
  };
  return visit(path);
}
