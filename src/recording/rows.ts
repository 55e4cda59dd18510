// Finds the rows that changed between two readings of a slot's databases.
import type { RowChange } from './recording.js';

/** By table, each row as a JSON object whose first column is taken for its key. */
export type Tables = ReadonlyMap<string, readonly string[]>;

export function changedRows(before: Tables, after: Tables): RowChange[] {
  return [...new Set([...before.keys(), ...after.keys()])].sort().flatMap((table): RowChange[] => {
    const [old = [], now = []] = [before.get(table), after.get(table)];
    const [gone, come] = [without(old, now), without(now, old)];
    const [goneKeys, comeKeys] = [new Set(gone.map(keyOf)), new Set(come.map(keyOf))];
    return [
      ...come.map((row): RowChange => ({ table, change: goneKeys.has(keyOf(row)) ? 'updated' : 'added', row })),
      ...gone.flatMap((row): RowChange[] => (comeKeys.has(keyOf(row)) ? [] : [{ table, change: 'removed', row }])),
    ];
  });
}

/** Equal rows are counted. */
function without(rows: readonly string[], others: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const row of others) counts.set(row, (counts.get(row) ?? 0) + 1);
  return rows.filter((row) => {
    const count = counts.get(row) ?? 0;
    counts.set(row, count - 1);
    return count <= 0;
  });
}

function keyOf(row: string): string {
  return JSON.stringify(Object.values(JSON.parse(row))[0]);
}
