// user?.name → user.name

import { rangeOf } from '../src/syntax/code/lines.js';
import type { Call, Member } from '../src/syntax/operator.js';
import { type Break, type Operator, retext } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

/** Brackets, comments and space, up to the `?.` that follows them. */
const UP_TO_LINK = /(?:[\s)]|\/\/.*|\/\*[\s\S]*?\*\/)*(?=\?\.)/y;

export const optionalChain: Operator = {
  name: 'optional-chain',
  // Much `?.` is caution about a value that is always there, and then no journey can tell.
  tier: 'blunt',
  visitor: { Member: insist, Call: insist },
};

function insist(path: NodePath<Member | Call>, source: string): Break[] {
  const { node } = path;
  if (!node.optional) return [];
  UP_TO_LINK.lastIndex = rangeOf('object' in node ? node.object : node.callee)[1];
  if (!UP_TO_LINK.test(source)) return [];
  const start = UP_TO_LINK.lastIndex;
  const keepsDot = 'computed' in node && !node.computed;
  return [retext(path, [start, start + 2], keepsDot ? '.' : '', 'assumes that the value is there')];
}
