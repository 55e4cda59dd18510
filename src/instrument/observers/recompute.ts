// Observes an edit that only rearranges operators and literals, by working out both formulas over the same operands.
import type { Node } from '@babel/types';
import { type Cursor, textOf } from '../cursor.js';
import { isCondition } from '../positions.js';
import { formulaOf, isOperator } from './formula.js';
import type { Observation } from './observation.js';
import { noSideEffectIf } from './side-effects.js';

/** What stands in a node's place when the mutant is on. Offsets are into `source`. */
export interface Replacement {
  readonly source: string;
  readonly node: Node;
}

/** As `Object.is`, whose name the file may have taken. */
export const sameValue = (a: string, b: string): string => `((a,b)=>a===b?a!==0||1/a===1/b:a!==a&&b!==b)(${a},${b})`;

export function recomputed(
  source: string,
  builtInMath: boolean,
  at: Cursor,
  replacement: Replacement,
): Observation | undefined {
  // In `total > 100`, what counts is whether the comparison would change, and not the number.
  let cursor = at;
  while (cursor.parent && isOperator(cursor.parent.node)) cursor = cursor.parent;

  const kept: Node[] = [];
  const keep = (node: Node): number => kept.push(node) - 1;
  const original = formulaOf(cursor.node, { builtInMath, operand: (node) => `get(${keep(node)})` });
  const operands = [...kept];

  // The mutant may skip operands, but may not add one or change their order. `w.used` notes those that it reads.
  const matched: number[] = [];
  const match = (text: string): string => {
    const after = matched.at(-1) ?? -1;
    const index = operands.findIndex((operand, i) => i > after && textOf(source, operand) === text);
    matched.push(index);
    return `(w.used[${index}]=1,get(${index}))`;
  };
  const mutated = formulaOf(cursor.node, {
    builtInMath,
    operand: (node) => match(textOf(source, node)),
    substitute: (node) =>
      node === at.node
        ? formulaOf(replacement.node, { builtInMath, operand: (part) => match(textOf(replacement.source, part)) })
        : undefined,
  });
  if (operands.length === 0 || matched.includes(-1) || negates(original, mutated, cursor)) return undefined;

  // Skipping an operand makes no difference only if it has no side effect. `purityCheck` is JavaScript that tests that.
  const conditional = /&&|\|\||\?/.test(mutated);
  const mayBeSkipped = operands.flatMap((operand, index) => {
    if (matched.includes(index) && !conditional) return [];
    const checks = noSideEffectIf(operand, keep);
    return checks?.length === 0 ? [] : [{ index, purityCheck: checks?.join('&&') }];
  });
  if (mayBeSkipped.some(({ index, purityCheck }) => index === 0 && !purityCheck && !matched.includes(0)))
    return undefined;

  const values = sameOutcome(cursor, original, mutated);
  const effects = mayBeSkipped.map(
    ({ index, purityCheck }) => `&&(w.used[${index}]||!(${index} in w)||${purityCheck ?? false})`,
  );
  return { cursor, kept, same: `(w.used={},${values}${effects.join('')})` };
}

function sameOutcome(cursor: Cursor, original: string, mutated: string): string {
  if (isCondition(cursor)) return `!${original}===!${mutated}`;
  const parent = cursor.parent?.node;
  const operator = parent?.type === 'LogicalExpression' && cursor.key === 'left' ? parent.operator : undefined;
  // A left operand that does not short-circuit is thrown away.
  if (operator === '&&') return `(${original}&&${mutated}||${sameValue(original, mutated)})`;
  if (operator === '||') return `(!${original}&&!${mutated}||${sameValue(original, mutated)})`;
  return sameValue(original, mutated);
}

/** A plain negation differs every time, so there is nothing to observe. */
function negates(original: string, mutated: string, { node }: Cursor): boolean {
  const plain = mutated.replace(/\(w\.used\[\d+\]=1,(get\(\d+\))\)/g, '$1');
  const flipped = original.replace(/[!=](?==)/, (sign) => (sign === '!' ? '=' : '!'));
  const equality = node.type === 'BinaryExpression' && /^[!=]==?$/.test(node.operator);
  return plain === `(!${original})` || original === `(!${plain})` || (equality && plain === flipped);
}
