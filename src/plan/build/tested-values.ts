// Finds the conditions that an edit below them can turn into errors. The compiler refuses `if (close)` of a function or a
// promise that is always there, unless the branch goes on to use it.
import * as t from '@babel/types';
import { namesInText } from '../../base/text.js';
import type { Mutant } from '../../model/mutant.js';
import { rangeOf } from '../../syntax/code/lines.js';
import { isMember, nameOf } from '../../syntax/code/syntax.js';
import type { Range } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';

export function conditionsAbove(edited: NodePath, { original, replacement }: Mutant): Range[] {
  const conditions = edited.getAncestry().flatMap(({ key, parent }) => {
    if (key === 'consequent' && t.isConditional(parent)) return [parent.test];
    return key === 'right' && t.isLogicalExpression(parent) ? [parent.left] : [];
  });
  const isLost = (name: string): boolean => countIn(replacement, name) < countIn(original, name);
  return conditions.filter((condition) => testedNames(condition).some(isLost)).map(rangeOf);
}

function testedNames(node: t.Node): string[] {
  if (t.isLogicalExpression(node)) return [node.left, node.right].flatMap(testedNames);
  return t.isIdentifier(node) || isMember(node) ? [nameOf(node)] : [];
}

function countIn(text: string, name: string): number {
  return namesInText(text).filter((word) => word === name).length;
}
