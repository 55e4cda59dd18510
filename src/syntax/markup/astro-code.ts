// Reads an Astro expression that has markup inside it, such as `user && <Menu />`.
import * as t from '@babel/types';
import { contains, Lines, overlaps, rangeOf } from '../code/lines.js';
import { isCall, methodOf, receiverOf } from '../code/syntax.js';
import type { Range } from '../operator.js';
import { readExpression } from './code.js';
import type { BindingFacts, Child, TemplateTree } from './tree.js';

/**
 * Finds the conditions and lists that choose the markup. `texts` are the parts that are code. If markup comes last,
 * `end` is an offset near its end.
 */
export function readAroundMarkup(tree: TemplateTree, texts: readonly Range[], end?: number): Child[] {
  const { source } = tree;
  const gaps = texts.map(([, from], index): Range => [from, texts[index + 1]?.[0] ?? end ?? from]);
  const masked = texts.map((text, index) => source.slice(...text) + '_'.repeat(lengthOf(gaps[index]))).join('');
  const start = texts[0]?.[0] ?? 0;
  const file = { source, lines: new Lines(source), typescript: true };
  const [root] = readExpression(file, [start, start + masked.length], masked)?.expressions ?? [];

  const holdsMarkup = (node: t.Node): boolean => gaps.some((gap) => lengthOf(gap) > 0 && overlaps(gap, rangeOf(node)));
  const found: Child[] = [];
  const add = (node: t.Node | undefined, facts: BindingFacts): void => {
    const isCode = node && texts.some((text) => contains(text, rangeOf(node)));
    if (isCode) found.push(...tree.binding(rangeOf(node), facts));
  };
  t.traverseFast(root, (node) => {
    if (!holdsMarkup(node)) return;
    if (t.isLogicalExpression(node, { operator: '&&' }))
      add(node.left, { role: 'condition', isOperand: true, branches: { yes: rangeOf(node.right) } });
    if (t.isConditional(node)) {
      const no = node.alternate ? rangeOf(node.alternate) : undefined;
      add(node.test, { role: 'condition', isOperand: true, branches: { yes: rangeOf(node.consequent), no } });
    }
    if (isCall(node) && methodOf(node) === 'map') add(receiverOf(node), { role: 'list', isOperand: true });
  });
  return found;
}

const lengthOf = ([start, end]: Range = [0, 0]): number => Math.max(0, end - start);
