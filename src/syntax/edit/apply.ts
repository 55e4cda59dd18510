// A text edit. It is apart from how edits are made, so that applying one loads no printer.
import type { Range } from '../operator.js';

export interface Edit {
  readonly range: Range;
  readonly replacement: string;
}

export function applyEdit(source: string, { range, replacement }: Edit): string {
  return source.slice(0, range[0]) + replacement + source.slice(range[1]);
}
