// A place is the node that a switch replaces, with what stands there when the mutant is on.
import type { ParsedScript } from '../../plan/parse.js';
import type { Fragment } from '../fragment.js';
import type { Range, Spot } from '../spot.js';

export interface Edit {
  readonly range: Range;
  readonly replacement: string;
}

export interface Place {
  /** An item is one element of an array literal, or one property of an object literal. */
  readonly kind: 'expression' | 'item' | 'statement';
  readonly script: ParsedScript;
  readonly spot: Spot;
  /** One expression, or any number of items or statements. */
  readonly mutated: Fragment;
}

/** A spot to try for an edit. */
export interface Candidate {
  readonly source: string;
  readonly script: ParsedScript;
  readonly spot: Spot;
  readonly edit: Edit;
}

/** The text of the range with the edit made. The edit may overhang it. */
export function edited(source: string, [start, end]: Range, { range, replacement }: Edit): string {
  return source.slice(start, Math.max(start, range[0])) + replacement + source.slice(Math.min(end, range[1]), end);
}
