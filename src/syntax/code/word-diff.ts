// Finds the words that an author changed, within the lines that git lists.
import { diffArrays } from 'diff';
import { groupBy } from '../../base/collections.js';
import type { Range } from '../operator.js';
import type { ParsedSource } from '../parse.js';
import { type Branch, type PlacedWord, placedWords } from './placed-words.js';

export interface DiffedWord extends PlacedWord {
  /** `beside` is next to something that was taken out, or has been moved to another branch, function or element. */
  readonly change: 'added' | 'beside' | 'none';
  /** Where it stands. For a text that was edited, such as a query, only the part that is new. */
  readonly range: Range;
  /** It is of an old line that is all still there. */
  readonly isOfKeptLine: boolean;
  /** It is the first of some added words that stand where others were taken out. */
  readonly replacesOld: boolean;
}

/** The diff's cost is the square of this. Past it, a part of the file counts as rewritten. */
const MAX_CHANGED_WORDS = 2000;

/** The words of `now`, in order. `listed` holds the lines of it that git calls added. */
export function diffWords(before: ParsedSource, now: ParsedSource, listed: ReadonlySet<number>): DiffedWord[] {
  const [old, fresh] = [placedWords(before), placedWords(now)];
  const added = new Set<PlacedWord>();
  const beside = new Set<PlacedWord | undefined>();
  const formerly = new Map<PlacedWord, PlacedWord | undefined>();
  const replaced = new Map<PlacedWord | undefined, PlacedWord[]>();

  for (const [gone, come] of hunksOf(old, fresh, listed)) {
    const parts = diffArrays(textsOf(gone), textsOf(come), { maxEditLength: MAX_CHANGED_WORDS });
    let [inOld, inFresh] = [0, 0];
    for (const part of alignedToLines(parts ?? [{ added: true, removed: false, count: come.length }], come)) {
      const { count } = part;
      if (part.removed) {
        // Lost words change the line of a neighbour that they used to share a line with.
        if (gone[inOld - 1]?.line === gone[inOld]?.line) beside.add(come[inFresh - 1]);
        replaced.set(come[inFresh], gone.slice(inOld, inOld + count));
        if (gone[inOld + count]?.line === gone[inOld + count - 1]?.line) beside.add(come[inFresh]);
      } else {
        for (const [index, word] of come.slice(inFresh, inFresh + count).entries()) {
          if (part.added) added.add(word);
          else formerly.set(word, gone[inOld + index]);
        }
      }
      if (!part.added) inOld += count;
      if (!part.removed) inFresh += count;
    }
  }

  // Code that a new condition is wrapped round has not moved: the condition's own line has the mutant.
  const opened = new Set([...added].map(({ offset }) => offset));
  const depthOf = (branch: Branch | undefined, without?: ReadonlySet<number>): number =>
    branch ? depthOf(branch.outer, without) + (without?.has(branch.opening) ? 0 : 1) : 0;
  const hasMoved = (word: PlacedWord, was = formerly.get(word)): boolean =>
    !!was &&
    !word.isShape &&
    (word.owner !== was.owner ||
      depthOf(word.branch) < depthOf(was.branch) ||
      depthOf(word.branch, opened) > depthOf(was.branch));
  const changeOf = (word: PlacedWord): DiffedWord['change'] =>
    added.has(word) ? 'added' : beside.has(word) || hasMoved(word) ? 'beside' : 'none';
  const keptLines = linesKept(old, new Set(formerly.values()));
  // A copy of each word would cost more than the diff does.
  return fresh.map((word) => {
    const was = (added.has(word) && replaced.get(word)) || [];
    return Object.assign(word, {
      change: changeOf(word),
      range: newPartOf(word, was.length === 1 ? was[0]?.text : undefined, now.source),
      isOfKeptLine: keptLines.has(formerly.get(word)?.line),
      replacesOld: was.some(({ isShape }) => !isShape),
    });
  });
}

interface Part {
  readonly added: boolean;
  readonly removed: boolean;
  readonly count: number;
}

/**
 * Of `this.open();` added above `this.save();`, a diff takes the first `this.` for the old one and the second for new.
 * Where that would do as well, added words are moved back to be whole lines.
 */
function alignedToLines(parts: readonly Part[], words: readonly PlacedWord[]): Part[] {
  const startsLine = (index: number): boolean => words[index]?.line !== words[index - 1]?.line;
  const aligned: Part[] = [];
  let end = 0;
  for (const part of parts) {
    const [start, previous] = [end, aligned.at(-1)];
    if (!part.removed) end += part.count;
    const room = part.added && previous && !previous.added && !previous.removed ? previous.count : 0;
    let shift = 0;
    const fits = (): boolean => startsLine(start - shift) && startsLine(end - shift);
    while (!fits() && shift < room && words[start - shift - 1]?.text === words[end - shift - 1]?.text) shift++;
    const kept = (count: number): Part => ({ added: false, removed: false, count });
    if (shift > 0 && fits()) aligned.splice(-1, 1, kept(room - shift), part, kept(shift));
    else aligned.push(part);
  }
  return aligned;
}

/** A shorter line, such as `return;`, can be found in a new one by chance. */
function linesKept(old: readonly PlacedWord[], kept: ReadonlySet<PlacedWord | undefined>): Set<number | undefined> {
  const byLine = groupBy(
    old.filter(({ isShape }) => !isShape),
    ({ line }) => line,
  );
  const isKept = (words: PlacedWord[]): boolean => words.length > 1 && words.every((word) => kept.has(word));
  return new Set([...byLine].filter(([, words]) => isKept(words)).map(([line]) => line));
}

function newPartOf({ offset, text, isShape }: PlacedWord, was: string | undefined, source: string): Range {
  const whole: Range = [offset, offset + (isShape ? 1 : text.length)];
  // A string starts after its quote. In one with an escape, places in the value are not places in the file.
  const start = [offset, offset + 1].find((at) => was !== undefined && source.startsWith(text, at));
  if (start === undefined) return whole;
  const [head, tail] = sharedEnds(was ?? '', text);
  return head + tail < text.length ? [start + head, start + text.length - tail] : whole;
}

/** How many characters two texts have in common at their start, and then at their end. */
export function sharedEnds(one: string, other: string): [head: number, tail: number] {
  const most = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < most && one[head] === other[head]) head++;
  while (tail < most - head && one.at(-1 - tail) === other.at(-1 - tail)) tail++;
  return [head, tail];
}

/**
 * The old and new words between the lines that git calls unchanged. A diff of the whole file could take a copied or
 * moved line for the old one, and the old one for the change.
 */
function hunksOf(old: PlacedWord[], fresh: PlacedWord[], listed: ReadonlySet<number>): [PlacedWord[], PlacedWord[]][] {
  const linesOf = (words: PlacedWord[]): PlacedWord[][] => [...groupBy(words, ({ line }) => line).values()];
  const textOf = (line: PlacedWord[]): string => textsOf(line.filter(({ isShape }) => !isShape)).join(' ');
  const oldLines = linesOf(old);
  const oldTexts = oldLines.map(textOf);
  const hunks: [PlacedWord[], PlacedWord[]][] = [];
  let [from, pending] = [0, [] as PlacedWord[][]];
  for (const line of linesOf(fresh)) {
    // A lone bracket is too common to say where it was.
    const isAnchor = !listed.has(line[0]?.line ?? 0) && /\w/.test(textOf(line));
    const at = isAnchor ? oldTexts.indexOf(textOf(line), from) : -1;
    if (at < 0) {
      pending.push(line);
      continue;
    }
    hunks.push([oldLines.slice(from, at).flat(), pending.flat()]);
    [from, pending] = [at + 1, []];
  }
  return [...hunks, [oldLines.slice(from).flat(), pending.flat()]];
}

function textsOf(words: readonly PlacedWord[]): string[] {
  return words.map(({ text }) => text);
}
