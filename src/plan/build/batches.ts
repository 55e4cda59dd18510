// Splits copies of files over several programs, to bound memory.

/** Each item takes one copy of the file, and one of each of its importers. `path` is absolute. */
export interface Copies<Item> {
  readonly path: string;
  readonly source: string;
  readonly importers: readonly string[];
  readonly items: readonly Item[];
}

/** How much source one program holds in copies. */
const MAX_CHARACTERS = 3_000_000;

export function batches<Item>(files: readonly Copies<Item>[]): Copies<Item>[][] {
  const all: Copies<Item>[][] = [];
  let room = 0;
  for (const file of files) {
    const size = Math.max(file.source.length, 1) * (1 + file.importers.length);
    const most = Math.ceil(MAX_CHARACTERS / size);
    for (let first = 0; first < file.items.length; first += most) {
      const items = file.items.slice(first, first + most);
      if (room < size * items.length) {
        all.push([]);
        room = MAX_CHARACTERS;
      }
      all.at(-1)?.push({ ...file, items });
      room -= size * items.length;
    }
  }
  return all;
}
