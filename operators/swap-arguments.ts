// transfer(fromId, toId) → transfer(toId, fromId)
import * as t from '@babel/types';
import { argumentsOf, isMember, nameOf } from '../src/syntax/code/syntax.js';
import { type Break, type Call, exchange, type Operator, ranked } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

const SYMMETRIC = /^(min|max|hypot|imul|is|eq|ne|and|or|add|sum|cn|clsx|\w*[eE]quals?|\w*[sS]ame\w*)$/;
const PAIRS = [
  'from to',
  'start end',
  'min max',
  'width height',
  'x y',
  'a b',
  'source target',
  'src dest',
  'lat lng',
  'row col',
  'email password',
  'username password',
  'limit offset',
];

export const swapArguments: Operator = {
  name: 'swap-arguments',
  tier: 'blunt',
  visitor: { Call: swapNeighbours, NewExpression: swapNeighbours },
};

function* swapNeighbours(call: NodePath<Call | t.NewExpression>): Iterable<Break> {
  if (SYMMETRIC.test(nameOf(call.node))) return;
  const all = argumentsOf(call);
  for (const [index, first] of all.entries()) {
    const second = all[index + 1];
    if (!second || !isSimple(first.node) || !isSimple(second.node) || t.isNodesEquivalent(first.node, second.node))
      continue;
    const found = exchange(first, second, 'swaps two arguments');
    if (areTwins(first.node, second.node)) yield ranked('telling', found);
    else if (t.isLiteral(first.node) && first.type === second.type) yield found;
    else if (!t.isLiteral(first.node) && !t.isLiteral(second.node))
      yield { ...found, typeCondition: { typeOf: first.node, is: second.node } };
  }
}

function isSimple(node: t.Node): boolean {
  return t.isIdentifier(node) || isMember(node) || t.isStringLiteral(node) || t.isNumericLiteral(node);
}

/** The names say that both are of one type, as `userId` and `order.id`, or `startDate` and `endDate`. */
function areTwins(a: t.Node, b: t.Node): boolean {
  if (t.isLiteral(a) || t.isLiteral(b)) return false;
  const [first = [], second = []] = [a, b].map((node) =>
    nameOf(isMember(node) && /^(value|current)$/.test(nameOf(node)) ? node.object : node)
      .split(/(?=[A-Z][a-z])|_/)
      .map((word) => word.toLowerCase()),
  );
  return (first.at(-1) !== '' && first.at(-1) === second.at(-1)) || PAIRS.includes(`${first[0]} ${second[0]}`);
}
