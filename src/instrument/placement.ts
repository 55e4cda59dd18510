// Finds the smallest piece of code that can be switched so that the result is exactly the mutated program.
import { isFunction, isStatement } from '@babel/types';
import type { ParsedScript, ParsedSource } from '../plan/parse.js';
import { expressionPlace } from './places/expression.js';
import { itemPlace } from './places/item.js';
import type { Edit, Place } from './places/place.js';
import { statementPlace } from './places/statement.js';
import { covers, lineage, rangeOf, type Spot, spotAt, startOf } from './spot.js';
import { staticRegion, staticShape } from './static-code.js';

export type Placement = Place | { readonly kind: 'unplaced'; readonly reason: string };

export function canSwitch(parsed: ParsedSource, edit: Edit): boolean {
  return place(parsed, edit).kind !== 'unplaced';
}

export function place(parsed: ParsedSource, edit: Edit): Placement {
  const script = parsed.scripts.find(({ ast }) => covers(rangeOf(ast.program), edit.range));
  if (!script) return unplaced('it is outside the script');
  const innermost = spotOfEdit(parsed.source, script, edit);
  const region = staticRegion(parsed, innermost);
  if (region) return unplaced(region);
  for (const spot of candidates(innermost, edit)) {
    const candidate = { source: parsed.source, script, spot, edit };
    const found = isStatement(spot.node)
      ? statementPlace(candidate)
      : (itemPlace(candidate) ?? expressionPlace(candidate));
    if (!found) continue;
    // An item's switch turns its whole literal into one with a spread.
    const shape = staticShape(parsed, found.kind === 'item' ? (found.spot.parent ?? spot) : found.spot);
    return shape ? unplaced(shape) : found;
  }
  return unplaced('no expression or statement round it can be switched');
}

const unplaced = (reason: string): Placement => ({ kind: 'unplaced', reason });

/** The innermost node that the edit lies in, not counting blanks at its ends or the node's own brackets. */
function spotOfEdit(source: string, { ast }: ParsedScript, { range: [start, end] }: Edit): Spot {
  const text = source.slice(start, end);
  const from = text.trim() ? end - text.trimStart().length : start;
  const to = text.trim() ? start + text.trimEnd().length : end;
  const spot = spotAt({ node: ast.program }, [from, to]);
  const inside = /^\(\s*([\s\S]*\S)\s*\)$/d.exec(source.slice(from, to))?.indices?.[1];
  const bracketed = inside && spotAt(spot, [from + inside[0], from + inside[1]]);
  return bracketed?.node.extra?.parenStart === from ? bracketed : spot;
}

/**
 * From the edit up to its statement, and never out of a function or class: further up, a hit would no longer mean that
 * the edited code ran.
 */
function* candidates(innermost: Spot, { range }: Edit): Generator<Spot> {
  for (const spot of lineage(innermost)) {
    const { node, parent, key } = spot;
    const whole = spot === innermost && range[0] <= startOf(node) && covers(range, rangeOf(node));
    if ((isFunction(node) || node.type === 'ClassBody') && !whole) return;
    yield spot;
    const partOfLoop = key === 'init' || key === 'left';
    const partOfParent = partOfLoop || parent?.node.type === 'LabeledStatement' || parent?.node.type === 'IfStatement';
    if (isStatement(node) && !partOfParent) return;
  }
}
