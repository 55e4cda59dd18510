// The header can add line breaks to the top of a file. This joins as many of the first lines, so that the rest keep their
// numbers.
import type MagicString from 'magic-string';
import type { Range } from '../syntax/operator.js';
import type { ParsedScript } from '../syntax/parse.js';
import { cursorAt, endOf, selfAndAncestors } from './cursor.js';
import { LINE_BREAK } from './one-line.js';
import { unterminated } from './semicolons.js';
import { semicolonAfter, type Wrap } from './wraps.js';

export interface Token {
  readonly start: number;
  readonly end: number;
  /** `CommentLine` or `CommentBlock` for a comment, and an object for code. */
  readonly type: unknown;
}

/** A line break that can go, with the comment or margin that must go with it. */
interface Join {
  readonly range: Range;
  /** The last token of code before it. */
  readonly after?: Token;
}

export const isCode = ({ type }: Token): boolean => typeof type !== 'string';

/** TypeScript reads such a comment only if it starts a line. */
export const isTypedJsDoc = (text: string): boolean => /^\/\*\*[\s\S]*@/.test(text);

export function* lineBreaks(source: string, from: number, to: number): Generator<Range> {
  for (const { index, 0: text } of source.slice(from, to).matchAll(new RegExp(LINE_BREAK, 'g'))) {
    yield [from + index, from + index + text.length];
  }
}

/** Removes the first `count` line breaks after `from` that mean nothing. Returns the semicolons that they stood for. */
export function joinLines(code: MagicString, script: ParsedScript, from: number, count: number): Wrap[] {
  const semicolons: Wrap[] = [];
  const joins = possibleJoins(code.original, script, from);
  for (let joined = 0; joined < count; joined++) {
    const join = joins.next();
    if (join.done) break;
    const { range, after } = join.value;
    code.update(...range, ' ');
    const above = after ? selfAndAncestors(cursorAt({ node: script.ast.program }, [after.start, after.end])) : [];
    const open = unterminated(
      code.original,
      above.map(({ node }) => node),
    );
    semicolons.push(...open.filter((node) => endOf(node) === after?.end).map(semicolonAfter));
  }
  return semicolons;
}

function* possibleJoins(source: string, { ast }: ParsedScript, from: number): Generator<Join> {
  const tokens: Token[] = (ast.tokens ?? []).filter(({ start }: Token) => start >= from);
  let after: Token | undefined;
  for (const [index, token] of tokens.entries()) {
    if (isCode(token)) after = token;
    for (const [start, end] of token.type === 'CommentBlock' ? lineBreaks(source, token.start, token.end) : []) {
      const margin = /^[ \t]*\*(?!\/)/.exec(source.slice(end, token.end))?.[0] ?? '';
      yield { range: [start, end + margin.length], after };
    }
    const next = tokens[index + 1] ?? token;
    const gap = [...lineBreaks(source, token.end, next.start)];
    if (isTypedJsDoc(source.slice(next.start, next.end))) gap.pop();
    for (const [start, end] of gap) {
      yield { range: [token.type === 'CommentLine' && start === token.end ? token.start : start, end], after };
    }
  }
}
