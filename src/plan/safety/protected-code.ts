// Code that no mutant may touch.
import * as t from '@babel/types';
import { moduleOf } from '../../arid/modules.js';
import type { Protection } from '../../model/mutant.js';
import { rangeOf } from '../../syntax/code/lines.js';
import type { Range } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';
import { exitsIn } from './guards.js';

export interface ProtectedCode {
  readonly protects: Protection;
  readonly file: string;
  readonly range: Range;
  /** The dangerous code itself, or the call that leads to it, if it is in the same file. A mutant that removes all of it is harmless. */
  readonly danger?: Range;
  /** No mutant may start on this line either. */
  readonly line?: number;
}

/** Of an `if` statement, only what makes it a guard: its condition and its exits. */
export function protect(parts: readonly NodePath[], protects: Protection, danger?: NodePath): ProtectedCode[] {
  return parts.flatMap((part) => {
    if (part.isIfStatement())
      return [
        ...protect([part.get('test')], protects, danger),
        ...protect(exitsIn(part), protects, danger).map(firstWord),
      ];
    const file = moduleOf(part).path;
    const isHere = danger && moduleOf(danger).path === file;
    return {
      protects,
      file,
      range: rangeOf(part.node),
      danger: isHere ? rangeOf((callLeadingTo(danger, part) ?? danger).node) : undefined,
    };
  });
}

/** The call that hands `part` to the function that holds the dangerous code. Without that call, the code does not run. */
function callLeadingTo(danger: NodePath, part: NodePath): NodePath | undefined {
  const argument = part.isObjectMember() || part.isSpreadElement() ? part.parentPath : part;
  const call = argument?.listKey === 'arguments' ? argument.parentPath : undefined;
  if (!call?.isCallExpression() || !t.isIdentifier(call.node.callee)) return undefined;
  const callee = call.scope.getBinding(call.node.callee.name)?.path;
  return callee?.isAncestor(danger) && !callee.isAncestor(call) ? call : undefined;
}

/** The line of a switch's own condition gets no mutant at all, so that a reader need not work out why one is harmless. */
export function protectConditions(conditions: readonly NodePath[], danger?: NodePath): ProtectedCode[] {
  return protect(conditions, 'safety-switch', danger).map((part, index) => ({
    ...part,
    line: conditions[index]?.node.loc?.start.line,
  }));
}

export function protectExits(exits: readonly NodePath[], danger: NodePath): ProtectedCode[] {
  return protect(exits, 'safety-switch', danger).map(firstWord);
}

/** An exit must stay, but what it throws or answers may change. So only its first word is protected. */
function firstWord(exit: ProtectedCode): ProtectedCode {
  return { ...exit, range: [exit.range[0], exit.range[0] + 1] };
}
