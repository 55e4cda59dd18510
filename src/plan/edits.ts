// Says how close a break is to what the author changed on its line.
import { groupBy } from '../base/collections.js';
import type { Candidate } from '../candidates/candidates.js';
import { countWhile, rangeOf } from '../syntax/code/lines.js';
import { type DiffedWord, diffWords, sharedEnds } from '../syntax/code/word-diff.js';
import { bindingOf, markupOf } from '../syntax/markup/template.js';
import type { Range } from '../syntax/operator.js';
import { type ParsedSource, parseSource, UnreadableSource } from '../syntax/parse.js';

export interface Edits {
  /** Only its formatting or its types changed. */
  isUnchanged(line: number): boolean;
  /** The words that were added to an old line, if that is all that happened to it. */
  addedTo(line: number): Range[];
  /**
   * -1 for dropping a part that was added to a condition, 0 for another break of the changed words, 1 for one that takes
   * them in, and `MISSES` for any other.
   */
  distanceOf(candidate: Candidate): number;
}

export const MISSES = 2;

const ALL_NEW: Edits = { isUnchanged: () => false, addedTo: () => [], distanceOf: () => 0 };
/** With this share of added words, a line or a break counts as new: its other words match old ones by chance. */
const [NEW_LINE, NEW_BREAK] = [0.6, 0.8];

export function editsIn(parsed: ParsedSource, baseSource: string | undefined, lines: readonly number[]): Edits {
  const before = baseSource === undefined ? undefined : readable(parsed.path, baseSource);
  if (!before) return ALL_NEW;
  const all = diffWords(before, parsed, new Set(lines));
  const words = all.filter(({ isShape }) => !isShape);
  const changed = new Set(all.filter(({ change }) => change !== 'none').map(({ line }) => line));
  const byLine = groupBy(words, ({ line }) => line);
  const isNewLine = (own: DiffedWord[]): boolean => isNew(own, NEW_LINE) && !own.some((word) => word.isOfKeptLine);
  const newLines = new Set([...byLine].filter(([, own]) => isNewLine(own)).map(([line]) => line));
  const changedWords = all.filter(({ change }) => change !== 'none');

  const within = (list: readonly DiffedWord[], [start, end]: Range): DiffedWord[] =>
    list.slice(
      countWhile(list, ({ range }) => range[1] <= start),
      countWhile(list, ({ range }) => range[0] < end),
    );

  return {
    isUnchanged: (line) => byLine.has(line) && !changed.has(line),
    addedTo(line) {
      const own = newLines.has(line) ? [] : (byLine.get(line) ?? []);
      const isOnlyLoss = (word: DiffedWord, index: number): boolean =>
        word.change === 'beside' && ![own[index - 1], own[index + 1]].some((next) => next?.change === 'added');
      const added = own.some(isOnlyLoss) ? [] : own.filter(({ change }) => change === 'added');
      return added.filter(({ text }) => !/^[{}:]$/.test(text)).map(({ offset }) => [offset, offset + 1]);
    },
    distanceOf(candidate) {
      const { mutant, focus } = candidate;
      const { line } = mutant.location.start;
      if (newLines.has(line)) return 0;
      const rewritten = within(words, rewrittenBy(mutant));
      if (isNew(rewritten.length > 0 ? rewritten : within(words, focus), NEW_BREAK))
        return mutant.operator === 'drop-operand' ? -1 : 0;
      return within(changedWords, reachOf(candidate)).some((word) => word.line === line) ? 1 : MISSES;
    },
  };
}

function isNew(words: readonly DiffedWord[], share: number): boolean {
  // In a chain, a diff cannot tell which dot came with a new link.
  const telling = words.filter(({ text }) => text !== '.');
  return telling.length > 0 && telling.filter(({ change }) => change === 'added').length >= share * telling.length;
}

/** In a template, a break of an attribute's value takes in its modifiers and fixed parts, and a lost element takes in its tag. */
function reachOf({ nodePath, focus }: Candidate): Range {
  if (nodePath.isJSXElement() && markupOf(nodePath.node)) return rangeOf(nodePath.node.openingElement);
  const attribute = bindingOf(nodePath.node) && nodePath.findParent((outer) => outer.isJSXAttribute());
  return attribute ? rangeOf(attribute.node) : focus;
}

/** The mutant's range without the text at either end that it keeps. Empty if it only inserts. */
function rewrittenBy({ range: [start, end], original, replacement }: Candidate['mutant']): Range {
  const [head, tail] = sharedEnds(original, replacement);
  const isOperator = /[<>]$/.test(original.slice(0, head));
  return [start + head - (isOperator ? 1 : 0), end - tail];
}

function readable(path: string, source: string): ParsedSource | undefined {
  try {
    return parseSource(path, source);
  } catch (error) {
    if (error instanceof UnreadableSource) return undefined;
    throw error;
  }
}
