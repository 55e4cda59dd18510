// Chooses the observer for a mutant by the form of its edit. Most forms have none.
import { booleanLiteral, type IfStatement, type Node } from '@babel/types';
import { endOf, startOf, textOf } from '../cursor.js';
import type { Place } from '../places/place.js';
import type { Observation } from './observation.js';
import { recomputed, sameValue } from './recompute.js';

const ARITHMETIC_ASSIGNMENT = /^([-+*/%]|\*\*)=$/;

/** Returns the function that observes places in this file. */
export function observerOf(source: string): (place: Place) => Observation | undefined {
  const builtInMath = !/\bMath\b(?!\.)/.test(source);
  return (place) => {
    const { kind, cursor, mutated } = place;
    const [node] = mutated.nodes;
    if (kind === 'expression' && node) {
      return (
        swappedAssignment(source, place, node) ??
        unguardedLink(source, place, node) ??
        recomputed(source, builtInMath, cursor, { source: mutated.source, node })
      );
    }
    if (cursor.node.type !== 'IfStatement') return undefined;
    const forced = forcedBranch(source, cursor.node, place);
    const test = { node: cursor.node.test, parent: cursor, key: 'test' };
    return forced === undefined
      ? undefined
      : recomputed(source, builtInMath, test, { source, node: booleanLiteral(forced) });
  };
}

/** An `if` that is removed, or replaced by one of its branches, is an `if` with its test forced. */
function forcedBranch(source: string, { consequent, alternate }: IfStatement, { mutated }: Place): boolean | undefined {
  const content = (text: string, statements: readonly Node[]): string =>
    statements
      .flatMap((node): Node[] =>
        node.type === 'BlockStatement' ? node.body : node.type === 'EmptyStatement' ? [] : [node],
      )
      .map((node) => textOf(text, node))
      .join('\n');
  const left = content(mutated.source, mutated.nodes);
  if (left === content(source, alternate ? [alternate] : [])) return false;
  return left === content(source, [consequent]) ? true : undefined;
}

/** `total += n` against `total -= n`. */
function swappedAssignment(source: string, { cursor, mutated }: Place, value: Node): Observation | undefined {
  const { node } = cursor;
  if (node.type !== 'AssignmentExpression' || value.type !== 'AssignmentExpression') return undefined;
  const unchanged = (side: 'left' | 'right'): boolean =>
    textOf(source, node[side]) === textOf(mutated.source, value[side]);
  if (!unchanged('left') || !unchanged('right') || !ARITHMETIC_ASSIGNMENT.test(node.operator)) return undefined;
  if (node.left.type === 'Identifier' && (value.operator === '=' || ARITHMETIC_ASSIGNMENT.test(value.operator))) {
    const result = (operator: string): string =>
      operator === '=' ? 'get(0)' : `primitive(get(-1))${operator.slice(0, -1)}primitive(get(0))`;
    const same = sameValue(result(node.operator), result(value.operator));
    return { cursor, kept: [node.right], overwritten: node.left.name, same };
  }
  // A property cannot be read again. Adding zero to get a number shows that it held no string; a result of 0 may hide a -0.
  if (node.operator !== '+=' || value.operator !== '-=') return undefined;
  return { cursor, kept: [node, node.right], same: 'get(1)===0&&typeof get(0)=="number"&&get(0)!==0' };
}

/** `a?.b` against `a.b`. */
function unguardedLink(source: string, { cursor, mutated }: Place, value: Node): Observation | undefined {
  const { node } = cursor;
  for (let link: Node | undefined = node; link; link = frontOf(link)) {
    const front = frontOf(link);
    if (!front || link.type !== 'OptionalMemberExpression' || !link.optional) continue;
    const rest = source.slice(endOf(front), endOf(node)).replace('?.', link.computed ? '' : '.');
    if (source.slice(startOf(node), endOf(front)) + rest === textOf(mutated.source, value)) {
      return { cursor, kept: [front], same: 'get(0)!=null' };
    }
  }
  return undefined;
}

function frontOf(link: Node): Node | undefined {
  if (link.type === 'TSNonNullExpression') return link.expression;
  if (link.type === 'OptionalCallExpression') return link.callee;
  return link.type === 'OptionalMemberExpression' ? link.object : undefined;
}
