// Finds the smallest piece of code that can be switched so that the result is exactly the mutated program.
import { isFunction, isStatement } from '@babel/types';
import { contains, rangeOf } from '../syntax/code/lines.js';
import type { Edit } from '../syntax/edit/apply.js';
import { bindingOf } from '../syntax/markup/template.js';
import { type ParsedScript, type ParsedSource, scriptAt } from '../syntax/parse.js';
import { type Cursor, cursorAt, selfAndAncestors, startOf } from './cursor.js';
import { dropsDeclaredPart } from './declarations.js';
import { angularPlace } from './markup/angular.js';
import { changesRole, insideShorthand, type MarkupPlace, markupPlace } from './markup/placement.js';
import { decoratorPlace } from './places/decorator.js';
import { expressionPlace } from './places/expression.js';
import { itemPlace } from './places/item.js';
import type { Place, PlaceRequest } from './places/place.js';
import { statementPlace } from './places/statement.js';
import { changesPropDefault } from './prop-defaults.js';
import { changesReactivity } from './reactive-statements.js';
import { staticRegion, staticShape } from './static-code.js';

export type Placement =
  Place | MarkupPlace | { readonly kind: 'declaration' } | { readonly kind: 'unplaced'; readonly reason: string };

export function canSwitch(parsed: ParsedSource, edit: Edit): boolean {
  return place(parsed, edit).kind !== 'unplaced';
}

export function place(parsed: ParsedSource, edit: Edit): Placement {
  const script = scriptAt(parsed, edit.range);
  if (!script) return unplaced('it is outside the script');
  const innermost = cursorOfEdit(parsed.source, script, edit);
  if (script.template && !selfAndAncestors(innermost).some(({ node }) => bindingOf(node))) {
    const inner = insideShorthand(innermost, edit);
    return inner
      ? place(parsed, inner)
      : (markupPlace(innermost, script.template.language) ?? unplaced('no probe can go on this element'));
  }
  if (dropsDeclaredPart(parsed, innermost, edit) || changesPropDefault(innermost, edit)) return { kind: 'declaration' };
  const region = staticRegion(parsed, innermost);
  if (region) return unplaced(region);
  for (const cursor of cursorsToTry(innermost, edit)) {
    const found = placeAt({ source: parsed.source, script, cursor, edit });
    if (!found || changesRole(found)) continue;
    if (changesReactivity(found)) return unplaced('Svelte reads this reactive statement');
    // An item's switch turns its whole literal into one with a spread.
    const shape = staticShape(parsed, found.kind === 'item' ? (found.cursor.parent ?? cursor) : found.cursor);
    return shape ? unplaced(shape) : found;
  }
  return unplaced('no expression or statement round it can be switched');
}

function placeAt(request: PlaceRequest): Place | undefined {
  if (request.script.template?.language === 'angular') return angularPlace(request);
  if (isStatement(request.cursor.node)) return statementPlace(request);
  return decoratorPlace(request) ?? itemPlace(request) ?? expressionPlace(request);
}

const unplaced = (reason: string): Placement => ({ kind: 'unplaced', reason });

/** The innermost node that the edit lies in, not counting blanks at its ends or the node's own brackets. */
function cursorOfEdit(source: string, { ast }: ParsedScript, { range: [start, end] }: Edit): Cursor {
  const text = source.slice(start, end);
  const from = text.trim() ? end - text.trimStart().length : start;
  const to = text.trim() ? start + text.trimEnd().length : end;
  const cursor = cursorAt({ node: ast.program }, [from, to]);
  const inside = /^\(\s*([\s\S]*\S)\s*\)$/d.exec(source.slice(from, to))?.indices?.[1];
  const bracketed = inside && cursorAt(cursor, [from + inside[0], from + inside[1]]);
  return bracketed?.node.extra?.parenStart === from ? bracketed : cursor;
}

/**
 * From the edit up to its statement, and never out of a function or class: further up, a hit would no longer mean that
 * the edited code ran.
 */
function* cursorsToTry(innermost: Cursor, { range }: Edit): Generator<Cursor> {
  for (const cursor of selfAndAncestors(innermost)) {
    const { node, parent, key } = cursor;
    const whole = cursor === innermost && range[0] <= startOf(node) && contains(range, rangeOf(node));
    if ((isFunction(node) || node.type === 'ClassBody') && !whole) return;
    yield cursor;
    if (bindingOf(node) || node.type === 'Decorator') return;
    const partOfLoop = key === 'init' || key === 'left';
    const partOfParent = partOfLoop || parent?.node.type === 'LabeledStatement' || parent?.node.type === 'IfStatement';
    if (isStatement(node) && !partOfParent) return;
  }
}
