// Names the values that an observer keeps, so that a report can say what they were.
import type { Node } from '@babel/types';
import { textOf } from '../cursor.js';
import type { Place } from '../places/place.js';
import type { Observation } from './observation.js';

export interface Operands {
  /** The code of each, under the index by which it is kept. */
  readonly codes: readonly string[];
  /** The number at which alone the mutant differs, if it moves the boundary of a comparison of one operand. */
  readonly bound?: string;
}

const isOrdering = (node: Node | undefined): node is Node & { type: 'BinaryExpression' } =>
  node?.type === 'BinaryExpression' && /^[<>]=?$/.test(node.operator);

export function operandsOf(
  source: string,
  { kept, cursor: observed }: Observation,
  { cursor, mutated }: Place,
): Operands {
  const codes = kept.map((node) => textOf(source, node));
  const [{ node }, [changed]] = [cursor, mutated.nodes];
  if (node !== observed.node || !isOrdering(node) || !isOrdering(changed) || kept.length !== 1) return { codes };
  const bound = kept[0] === node.left ? node.right : kept[0] === node.right ? node.left : undefined;
  const movesBoundary = node.operator !== changed.operator && node.operator[0] === changed.operator[0];
  return { codes, bound: movesBoundary && bound?.type === 'NumericLiteral' ? textOf(source, bound) : undefined };
}
