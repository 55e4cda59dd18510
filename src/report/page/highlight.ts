// Colours one line of code, and marks the part of it that a mutant changes.
import jsTokens, { type Token } from 'js-tokens';
import type { DiffLine } from '../diff.js';
import { type Content, type Html, html } from './html.js';

const keywords = new Set(
  `as async await break case catch class const continue default delete do else enum export extends finally for from
  function if implements import in instanceof interface let new of return satisfies static switch this throw try type
  typeof var void while yield`.split(/\s+/),
);
const constants = new Set(['true', 'false', 'null', 'undefined', 'NaN', 'Infinity']);

export function highlight([lead, changed, tail]: DiffLine['parts']): Html {
  const line = lead + changed + tail;
  const tokens = tokensOf(line);
  const between = (from: number, to: number): Content =>
    tokens.map(({ start, end, className }) => {
      const text = line.slice(Math.max(start, from), Math.max(start, Math.min(end, to)));
      return text && className ? html`<span class="${className}">${text}</span>` : text;
    });
  const [from, to] = [lead.length, lead.length + changed.length];
  return html`${between(0, from)}${changed && html`<mark>${between(from, to)}</mark>`}${between(to, line.length)}`;
}

function tokensOf(line: string): { start: number; end: number; className?: string }[] {
  // A line is coloured alone, so the inside of a block comment is known only by its star.
  if (/^\s*\*(\s|\/|$)/.test(line)) return [{ start: 0, end: line.length, className: 'comment' }];
  let end = 0;
  return [...jsTokens(line)].map((token, index, all) => {
    const start = end;
    end += token.value.length;
    return { start, end, className: classOf(token, all[index - 1], all[index + 1]) };
  });
}

function classOf({ type, value }: Token, previous?: Token, next?: Token): string | undefined {
  if (type.endsWith('Comment')) return 'comment';
  if (type === 'StringLiteral' || type.includes('Template')) return 'string';
  if (type === 'NumericLiteral' || constants.has(value)) return 'constant';
  if (type !== 'IdentifierName') return undefined;
  if (keywords.has(value) && !previous?.value.endsWith('.')) return 'keyword';
  return next?.value === '(' ? 'callee' : undefined;
}
