// Recognises a `return`, `break` or `continue` that changes nothing.
import * as t from '@babel/types';
import type { NodePath } from '../traverse.js';

/** Nothing would run between the jump and the place that it jumps to. */
export function goesThereAnyway(jump: NodePath): boolean {
  if ('label' in jump.node && jump.node.label) return false;
  for (let path = jump; path.parentPath; path = path.parentPath) {
    const { parent } = path;
    if (path.inList && path.getSibling(Number(path.key) + 1).node) return false;
    if (t.isFunction(parent)) return true;
    if (t.isLoop(parent)) return jump.isContinueStatement();
    if (t.isSwitchStatement(parent) && jump.isBreakStatement()) return true;
  }
  return true;
}
