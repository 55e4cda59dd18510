// Code that no mutant may touch.
import { moduleOf } from '../../arid/modules.js';
import type { Protection } from '../../model/mutant.js';
import { rangeOf } from '../../syntax/code/lines.js';
import type { Range } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';

export interface ProtectedCode {
  readonly protects: Protection;
  readonly file: string;
  readonly range: Range;
  /** The dangerous code itself, if it is in the same file. A mutant that removes all of it is harmless. */
  readonly danger?: Range;
  /** No mutant may start on this line either. */
  readonly line?: number;
}

export function protect(parts: readonly NodePath[], protects: Protection, danger?: NodePath): ProtectedCode[] {
  return parts.map((part) => {
    const file = moduleOf(part).path;
    const isHere = danger && moduleOf(danger).path === file;
    return { protects, file, range: rangeOf(part.node), danger: isHere ? rangeOf(danger.node) : undefined };
  });
}

/** The line of a switch's own condition gets no mutant at all, so that a reader need not work out why one is harmless. */
export function protectConditions(conditions: readonly NodePath[], danger?: NodePath): ProtectedCode[] {
  return protect(conditions, 'safety-switch', danger).map((part, index) => ({
    ...part,
    line: conditions[index]?.node.loc?.start.line,
  }));
}
