// A place is the node that a switch replaces, with what stands there when the mutant is on.

import type { Edit } from '../../syntax/edit/apply.js';
import type { Range } from '../../syntax/operator.js';
import type { ParsedScript } from '../../syntax/parse.js';
import type { Cursor } from '../cursor.js';
import type { Fragment } from '../fragment.js';

export interface Place {
  /** An item is one element of an array literal, or one property of an object literal. */
  readonly kind: 'expression' | 'decorator' | 'item' | 'statement';
  readonly script: ParsedScript;
  readonly cursor: Cursor;
  /** One expression, or any number of items or statements. */
  readonly mutated: Fragment;
}

export interface PlacedSite {
  readonly site: number;
  readonly place: Place;
}

/** Asks whether an edit can be switched at one node. */
export interface PlaceRequest {
  readonly source: string;
  readonly script: ParsedScript;
  readonly cursor: Cursor;
  readonly edit: Edit;
}

/** The text of the range with the edit made. The edit may reach beyond the range. */
export function edited(source: string, [start, end]: Range, { range, replacement }: Edit): string {
  return source.slice(start, Math.max(start, range[0])) + replacement + source.slice(Math.min(end, range[1]), end);
}
