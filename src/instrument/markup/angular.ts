// Switches in an Angular template, which the compiler type-checks and no comment can exempt.
// A switched condition no longer narrows the types of what it tests, so those values are cast with `$any`. The compiler
// takes the casts out again.
import MagicString from 'magic-string';
import { contains, rangeOf } from '../../syntax/code/lines.js';
import { escapedFor } from '../../syntax/edit/in-template.js';
import { parseAngular, typedValuesIn } from '../../syntax/markup/angular-code.js';
import { bindingOf, type TypedValue } from '../../syntax/markup/template.js';
import { selfAndAncestors } from '../cursor.js';
import { edited, type Place, type PlacedSite, type PlaceRequest } from '../places/place.js';
import { takesPlainValue } from '../positions.js';
import { isOnInTemplate } from '../probe-calls.js';
import { applyWraps, type Wrap } from '../wraps.js';

/** Babel cannot read a pipe, so the place holds the mutated text and no nodes. */
export function angularPlace({ source, script, cursor, edit }: PlaceRequest): Place | undefined {
  if (!takesPlainValue(cursor) || !contains(rangeOf(cursor.node), edit.range)) return undefined;
  const text = edited(source, rangeOf(cursor.node), edit)
    .replace(/\\(?=['"`])/g, '')
    .replace(/\s*\n\s*/g, ' ');
  return (
    parseAngular(text) && { kind: 'expression', script, cursor, mutated: { source: text, comments: [], nodes: [] } }
  );
}

/** `sites` are those of one template. */
export function angularWraps(sites: readonly PlacedSite[]): Wrap[] {
  const { values = [], delimiter } = sites[0]?.place.script.template ?? {};
  const switched = sites.flatMap(({ place }) => selfAndAncestors(place.cursor).filter(({ node }) => bindingOf(node)));
  const names = new Set(
    values.filter(({ range }) => switched.some(({ node }) => contains(rangeOf(node), range))).map(({ name }) => name),
  );
  // A generic pipe makes `unknown` of an `any`, so every pipe is cast.
  const casts = (among: readonly TypedValue[]): Wrap[] =>
    among.filter(({ name }) => !name || names.has(name)).map(cast);
  const switches = sites.map(({ site, place: { cursor, mutated } }): Wrap => {
    const arm = new MagicString(mutated.source);
    applyWraps(arm, casts(typedValuesIn(parseAngular(mutated.source) ?? {}, mutated.source)));
    const open = `(${isOnInTemplate('angular', site)}?$any(${escapedFor(delimiter, arm.toString())}):(`;
    return { node: cursor.node, layer: 'switch', open, close: '))' };
  });
  return [...switches, ...casts(values)];
}

function cast({ range: [start, end], name, isShort }: TypedValue): Wrap {
  return { node: { start, end }, layer: 'capture', open: `${isShort ? `${name}:` : ''}$any(`, close: ')' };
}
