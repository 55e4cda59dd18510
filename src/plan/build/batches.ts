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

/** `sizeOf` gives the characters of code in an item's copy of the file. */
export function batches<File extends Copies<unknown>>(
  files: readonly File[],
  sizeOf: (item: File['items'][number], file: File) => number,
): File[][] {
  const all: File[][] = [];
  let room = 0;
  for (const file of files) {
    let items: unknown[] | undefined;
    for (const item of file.items) {
      if (room <= 0) {
        all.push([]);
        [room, items] = [MAX_CHARACTERS, undefined];
      }
      if (!items) {
        items = [];
        all.at(-1)?.push({ ...file, items });
      }
      items.push(item);
      room -= sizeOf(item, file) + file.source.length * file.importers.length;
    }
  }
  return all;
}
