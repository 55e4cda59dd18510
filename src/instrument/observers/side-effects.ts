// Whether evaluating an operand has no side effect, so that a mutant which skips it loses nothing.
import type { Node } from '@babel/types';
import { dottedName, withoutCasts } from '../cursor.js';
import { quoted } from './formula.js';

/** `Status.Open`. A `const enum` has no object to keep at run time. */
const ENUM_MEMBER = /^[A-Z]\w*\.[A-Z]\w*$/;
/** Paths that a compiler or bundler may replace by their spelling. */
const INLINED = /^([A-Z]|__|(process|globalThis|window|global|module|require|import)\b)|^\w+\.[A-Z]/;

/**
 * The run-time checks under which evaluating the operand had no side effect, or nothing if that cannot be told.
 * `keep` gives the index under which a part's value is kept.
 */
export function noSideEffectIf(operand: Node, keep: (part: Node) => number): string[] | undefined {
  const reads = propertyReads(operand);
  return reads?.map(({ object, key }) => {
    const owner = `w[${keep(object)}]`;
    const name = typeof key === 'string' ? quoted(key) : `primitive(w[${keep(key)}])`;
    return `(${owner}==null||!({}).__lookupGetter__.call(${owner},${name}))`;
  });
}

/** Each property that the operand reads, if it does nothing else. */
function propertyReads(expression: Node): { object: Node; key: string | Node }[] | undefined {
  const node = withoutCasts(expression);
  if (node.type === 'Identifier' || node.type === 'ThisExpression' || ENUM_MEMBER.test(dottedName(node))) return [];
  if (/^(Numeric|String)Literal$/.test(node.type)) return [];
  if (node.type === 'UnaryExpression' && node.operator === 'typeof') return propertyReads(node.argument);
  if (node.type !== 'MemberExpression' && node.type !== 'OptionalMemberExpression') return undefined;
  const { object, property, computed } = node;
  if (property.type === 'PrivateName' || INLINED.test(dottedName(node) || dottedName(object))) return undefined;
  const [front, key] = [propertyReads(object), computed ? propertyReads(property) : []];
  return front && key && [...front, ...key, { object, key: computed ? property : dottedName(property) }];
}
