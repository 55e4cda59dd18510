// The rows of a slot's copy of a store, for a recording.

export interface Table {
  readonly name: string;
  readonly rows: readonly object[];
}

/** A table with more rows is left out. */
export const maxRowsRead = 2000;
