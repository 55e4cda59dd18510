// Says how close a break is to what the author changed on its line.
import { groupBy } from '../base/collections.js';
import type { Candidate } from '../candidates/candidates.js';
import { contains, countWhile, rangeOf } from '../syntax/code/lines.js';
import { type DiffedWord, diffWords, sharedEnds } from '../syntax/code/word-diff.js';
import { bindingOf, markupOf } from '../syntax/markup/template.js';
import { type Range, replacementOf } from '../syntax/operator.js';
import { type ParsedSource, parseSource, UnreadableSource } from '../syntax/parse.js';

export interface Edits {
  /** Only its formatting or its types changed. */
  isUnchanged(line: number): boolean;
  /** The words that were added to an old line, if that is all that happened to it. */
  addedTo(line: number): Range[];
  distanceOf(candidate: Candidate): number;
  /** The break only takes out of old code what the edit has put there, or changed. */
  isTakenOutBy(candidate: Candidate): boolean;
}

export const Distance = {
  /** It takes out just what was added, or one added part of a condition. */
  undoes: -1,
  /** It rewrites changed words, and hardly any others. */
  hits: 0,
  /** It rewrites a small piece of code that holds them, such as the attribute whose value changed. */
  near: 1,
  /** It takes them in with much else. */
  around: 2,
  misses: 3,
} as const;

const ALL_NEW: Edits = {
  isUnchanged: () => false,
  addedTo: () => [],
  distanceOf: () => Distance.hits,
  isTakenOutBy: () => false,
};
/** With this share of added words, a line or a break counts as new: its other words match old ones by chance. */
const [NEW_LINE, NEW_BREAK] = [0.6, 0.8];
/** A break of more old words than this is of much else than the change. */
const MAX_OLD_WORDS = 7;

export function editsIn(parsed: ParsedSource, baseSource: string | undefined, lines: readonly number[]): Edits {
  const before = baseSource === undefined ? undefined : readable(parsed.path, baseSource);
  if (!before) return ALL_NEW;
  const all = diffWords(before, parsed, new Set(lines));
  const words = all.filter(({ isShape }) => !isShape);
  const changed = new Set(all.filter(({ change }) => change !== 'none').map(({ line }) => line));
  const byLine = groupBy(words, ({ line }) => line);
  const isNewLine = (own: DiffedWord[]): boolean => isNew(own, NEW_LINE) && !own.some((word) => word.isOfKeptLine);
  const newLines = new Set([...byLine].filter(([, own]) => isNewLine(own)).map(([line]) => line));
  const addedOn = new Map([...byLine].map(([line, own]) => [line, countAdded(own)]));
  const changedWords = all.filter(({ change, isBookkeeping }) => change !== 'none' && !isBookkeeping);

  const within = (list: readonly DiffedWord[], [start, end]: Range): DiffedWord[] =>
    list.slice(
      countWhile(list, ({ range }) => range[1] <= start),
      countWhile(list, ({ range }) => range[0] < end),
    );

  /** Undefined unless the mutant only takes words out, and leaves old code as it was. */
  function wordsLostBy({ mutant, found }: Candidate): DiffedWord[] | undefined {
    const kept = replacementOf(found);
    const isOld = (range: Range): boolean => within(words, range).every(({ change }) => change === 'none');
    if (kept?.loc && contains(mutant.range, rangeOf(kept)) && isOld(rangeOf(kept)))
      return within(words, mutant.range).filter(({ range }) => !contains(rangeOf(kept), range));
    const [head, tail] = sharedEnds(mutant.original, mutant.replacement);
    return !kept && head + tail === mutant.replacement.length ? within(words, rewrittenBy(mutant)) : undefined;
  }

  return {
    isUnchanged: (line) => byLine.has(line) && !changed.has(line),
    addedTo(line) {
      const own = newLines.has(line) ? [] : (byLine.get(line) ?? []);
      const isOnlyLoss = (word: DiffedWord, index: number): boolean =>
        word.change === 'beside' && ![own[index - 1], own[index + 1]].some((next) => next?.change === 'added');
      const added = own.some(isOnlyLoss) ? [] : own.filter(({ change }) => change === 'added');
      return added.filter(({ text }) => !/^[{}:]$/.test(text)).map(({ offset }) => [offset, offset + 1]);
    },
    isTakenOutBy(candidate) {
      const { mutant, nodePath } = candidate;
      const { line } = mutant.location.start;
      const lost = wordsLostBy(candidate) ?? [];
      const isInOldCode = (): boolean =>
        within(words, rangeOf(nodePath.parent)).some(({ change }) => change !== 'added');
      if (newLines.has(line) && !(countAdded(lost) >= (addedOn.get(line) ?? 0) && isInOldCode())) return false;
      // In `listActive(id)` for `listAll(id)`, the call itself is old.
      return mutant.replacement === '' ? countAdded(lost) > 0 : isOnlyAdded(lost);
    },
    distanceOf(candidate) {
      const { mutant, focus, found } = candidate;
      const { line } = mutant.location.start;
      if (newLines.has(line)) return Distance.hits;
      const lost = wordsLostBy(candidate);
      const rewritten = lost ?? within(words, rewrittenBy(mutant));
      if (isNew(rewritten.length > 0 ? rewritten : within(words, focus), NEW_BREAK)) {
        const undoes = lost && (found.onlyForEdit || isOnlyAdded(lost)) && countAdded(lost) >= (addedOn.get(line) ?? 0);
        return undoes || mutant.operator === 'drop-operand' ? Distance.undoes : Distance.hits;
      }
      if (!within(changedWords, reachOf(candidate)).some((word) => word.line === line)) return Distance.misses;
      const old = within(words, mutant.range).filter((word) => isTelling(word) && word.change !== 'added');
      const isLarge = old.length > MAX_OLD_WORDS || candidate.nodePath.isJSXElement();
      return isLarge ? Distance.around : Distance.near;
    },
  };
}

function isNew(words: readonly DiffedWord[], share: number): boolean {
  const count = words.filter(isTelling).length;
  return count > 0 && countAdded(words) >= share * count;
}

/** Without them, the code is as it was. */
function isOnlyAdded(words: readonly DiffedWord[]): boolean {
  return isNew(words, 1) && !words.some(({ replacesOld }) => replacesOld);
}

function countAdded(words: readonly DiffedWord[]): number {
  return words.filter((word) => isTelling(word) && word.change === 'added').length;
}

/** In a chain, a diff cannot tell which dot came with a new link. */
function isTelling({ text }: DiffedWord): boolean {
  return text !== '.';
}

/** In a template, a break of an attribute's value takes in its modifiers and fixed parts, and a lost element takes in its tag. */
function reachOf({ nodePath, focus, mutant }: Candidate): Range {
  const htmlTag = mutant.operator === 'drop-markup' && bindingOf(nodePath.node)?.htmlTag;
  if (htmlTag) return htmlTag;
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
