// Tells the lines whose code changed from those that were only reformatted.
import type { Node } from '@babel/types';
import { diffArrays } from 'diff';
import { childrenOf, type ParsedSource } from '../parse.js';
import { Lines, rangeOf } from './lines.js';
import { Tokens } from './tokens.js';
import { shapeOf, wordsOf } from './words.js';

/** The diff's cost is the square of this. Past it, a file counts as rewritten. */
const MAX_CHANGED_WORDS = 4000;

const CONDITIONS = new Set(['IfStatement', 'SwitchCase', 'CatchClause']);

interface Placed {
  readonly text: string;
  readonly line: number;
  /** How many conditions must hold for it to run. */
  readonly depth: number;
}

/**
 * The lines of `now` that hold code, all of which `before` has in the same order. Code that has been moved out of a
 * condition is not among them, since it now runs where it did not.
 */
export function reformattedLines(before: ParsedSource, now: ParsedSource): Set<number> {
  const [old, fresh] = [placedWords(before), placedWords(now)];
  const texts = (words: readonly Placed[]): string[] => words.map(({ text }) => text);
  const parts = diffArrays(texts(old), texts(fresh), { maxEditLength: MAX_CHANGED_WORDS });
  if (!parts) return new Set();

  const same = new Set(fresh.map(({ line }) => line));
  const differs = (word: Placed | undefined): boolean => word !== undefined && same.delete(word.line);
  let [inOld, inFresh] = [0, 0];
  for (const { added, removed, count } of parts) {
    const words = removed ? [] : fresh.slice(inFresh, inFresh + count);
    words.filter(({ depth }, index) => added || depth < (old[inOld + index]?.depth ?? 0)).forEach(differs);
    if (removed) {
      // Lost words change the line of a neighbour that they used to share a line with.
      if (old[inOld - 1]?.line === old[inOld]?.line) differs(fresh[inFresh - 1]);
      if (old[inOld + count]?.line === old[inOld + count - 1]?.line) differs(fresh[inFresh]);
    }
    if (!added) inOld += count;
    if (!removed) inFresh += count;
  }
  return same;
}

function placedWords(parsed: ParsedSource): Placed[] {
  const [tokens, lines] = [new Tokens(parsed), new Lines(parsed.source)];
  const depths = conditionDepths(parsed);
  return [...wordsOf(tokens), ...shapeOf(parsed, tokens)]
    .sort((a, b) => a.offset - b.offset)
    .map(({ text, offset }) => ({ text, line: lines.lineAt(offset), depth: depths[offset] ?? 0 }));
}

function conditionDepths({ scripts, source }: ParsedSource): Uint16Array {
  const depths = new Uint16Array(source.length);
  const visit = (node: Node, outer: number): void => {
    const depth = CONDITIONS.has(node.type) ? outer + 1 : outer;
    if (depth > outer) depths.fill(depth, ...rangeOf(node));
    for (const child of childrenOf(node)) visit(child, depth);
  };
  for (const { ast } of scripts) visit(ast.program, 0);
  return depths;
}
