// Turns offsets into lines and columns.
import type { Node } from '@babel/types';
import type { Position } from '../../model/mutant.js';
import type { Range } from '../operator.js';

const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/g;

export class Lines {
  readonly #starts: readonly number[];

  constructor(private readonly source: string) {
    this.#starts = [0, ...[...source.matchAll(LINE_BREAK)].map((found) => found.index + found[0].length)];
  }

  /** The number of every line. */
  get all(): number[] {
    return this.#starts.map((_, index) => index + 1);
  }

  lineAt(offset: number): number {
    return countWhile(this.#starts, (start) => start <= offset);
  }

  positionAt(offset: number): Position {
    const line = this.lineAt(offset);
    return { line, column: offset - (this.#starts[line - 1] ?? 0) + 1 };
  }

  /** Git ends a line at LF alone, so one of its lines can hold several of JavaScript's. */
  fromGit(gitLines: readonly number[]): number[] {
    const wanted = new Set(gitLines);
    let gitLine = 1;
    return this.#starts.flatMap((start, index) => {
      if (this.source[start - 1] === '\n') gitLine++;
      return wanted.has(gitLine) && start < this.source.length ? [index + 1] : [];
    });
  }
}

export function rangeOf(node: Pick<Node, 'start' | 'end'>): Range {
  return [node.start ?? 0, node.end ?? 0];
}

export function contains(outer: Range, inner: Range): boolean {
  return outer[0] <= inner[0] && inner[1] <= outer[1];
}

export function overlaps(a: Range, b: Range): boolean {
  return a[0] < b[1] && b[0] < a[1];
}

export function isOnOneLine({ loc }: Node): boolean {
  return loc?.start.line === loc?.end.line;
}

export function isOneLine(text: string): boolean {
  return text.search(LINE_BREAK) < 0;
}

/** One of `lines`, which ascend, is between `first` and `last`, both included. */
export function hasLineIn(lines: readonly number[], first: number, last: number): boolean {
  return (lines[countWhile(lines, (line) => line < first)] ?? Number.POSITIVE_INFINITY) <= last;
}

/** How many items pass `test`, given that those which do all come first. A binary search. */
export function countWhile<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}
